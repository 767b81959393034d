"""What the import of a roster changes, cell by cell, for its preview."""

from collections.abc import Collection
from typing import NamedTuple

from rules.core.character import Character
from rules.core.mechanics import AnyMechanics
from rules.core.outcome import AnyOutcome
from rules.rosters.columns import FLAGS
from rules.rosters.writing import written_cells


class CellChange(NamedTuple):
    column: str
    old: str
    new: str
    changed_in_play: bool = False  # since the export, so the import overwrites that


class Difference(NamedTuple):
    """One character's changes. Those of a new character have no old values."""

    name: str
    new: bool
    cells: list[CellChange]
    npc: bool
    hidden: bool
    pattern: bool
    unclaimed: bool
    dies: bool
    changes_hands: bool
    rolled: bool  # their tracks, which are rolled again on applying and so are not listed


def differences(outcome: AnyOutcome, changed_in_play: Collection[tuple[int, str]]) -> list[Difference]:
    """Compare each character before and after. `changed_in_play` holds characters' ids with columns."""
    found, rolled = [], {roll.by for roll in outcome.dice.rolls}
    for id_ in outcome.after:
        before, after = outcome.before[id_], outcome.character(id_)
        assert isinstance(before, Character)
        if before.deleted:
            cells = _first_cells(outcome.game, after, id_ in rolled)
        else:
            old, new = _shown_cells(outcome.game, before), _shown_cells(outcome.game, after)
            cells = [CellChange(it, old[it], new[it], (id_, it) in changed_in_play) for it in new if old[it] != new[it]]
        found.append(
            Difference(
                name=before.name,
                new=before.deleted,
                cells=cells,
                npc=after.npc,
                hidden=after.hidden,
                pattern=after.pattern,
                unclaimed=after.unclaimed,
                dies=after.sheet.dead and not before.sheet.dead,
                changes_hands=before.owner != after.owner,
                rolled=id_ in rolled,
            )
        )
    return found


def _shown_cells(game: AnyMechanics, character: Character) -> dict[str, str]:
    cells, state = written_cells(game, character), character.sheet.state
    return cells | {flag: cells[flag] or "no" for flag in FLAGS} | {"state": state.lower() if state.down else "up"}


def _first_cells(game: AnyMechanics, character: Character, rolled: bool) -> list[CellChange]:
    """Return the cells of a new character that say something."""
    cells, sheet = written_cells(game, character), character.sheet
    needless = {"name", *FLAGS} - {"retired"}  # the others are told as their role
    for stat in game.stats:
        if stat.read(sheet) == (stat.unhurt(sheet) if stat.unhurt else 0):
            needless.add(stat.name)
        if stat.unhurt and rolled:
            needless.add(f"max {stat.name}")
    if not sheet.soak:
        needless.add("soak")
    return [CellChange(column, "", cell) for column, cell in cells.items() if cell and column not in needless]
