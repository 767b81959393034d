"""How a sheet's numbers have moved, in words."""

from rules.core.sheet import Sheet


def _numbers(sheet: Sheet) -> dict[str, int]:
    numbers = {track.label: track.value for track in sheet.tracks()}
    numbers |= {f"Max {track.label}": track.maximum for track in sheet.tracks()}
    return numbers | {figure.label: figure.value for figure in sheet.figures() if not figure.is_derived}


def what_came_back(before: Sheet, after: Sheet) -> list[str]:
    """Return the lines that say which numbers an undo has moved, and whether it ended persistent damage."""
    old, new = _numbers(before), _numbers(after)
    moved = [f"{it} {old.get(it, 0)} → {new.get(it, 0)}" for it in new | old if old.get(it, 0) != new.get(it, 0)]
    lines = [" · ".join(it.replace(" ", "\N{NO-BREAK SPACE}") for it in moved)] if moved else []
    return [*lines, "The persistent damage ends"] if len(after.persistent) < len(before.persistent) else lines
