"""How a sheet's numbers have moved, in words."""

from rules.core.sheet import Sheet


def _numbers(sheet: Sheet) -> dict[str, int]:
    return {it.label: it.value for it in sheet.tracks()} | {it.label: it.value for it in sheet.figures()}


def what_came_back(before: Sheet, after: Sheet) -> list[str]:
    """Return one line with each number that an undo has moved, or none."""
    old, new = _numbers(before), _numbers(after)
    moved = [f"{it} {old.get(it, 0)} → {new.get(it, 0)}" for it in new | old if old.get(it, 0) != new.get(it, 0)]
    return [" · ".join(moved)] if moved else []
