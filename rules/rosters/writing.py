"""Writing characters as the rows of a roster."""

from collections.abc import Iterable

from rules.actions import set_stats
from rules.actions.rosters import is_spent
from rules.core.character import Character
from rules.core.mechanics import AnyMechanics
from rules.core.sheet import Sheet
from rules.rosters.columns import FLAGS, STAMP
from rules.rosters.stamps import stamp_of


def written_table(game: AnyMechanics, characters: Iterable[Character], campaign_tag: str) -> list[list[str]]:
    """Return a header, and a stamped row for each character."""
    columns = ["name", "owner", *FLAGS, *set_stats.stats_of(game), "cover", "state", "weapons"]
    grid = [[*columns, STAMP]]
    for character in characters:
        cells = written_cells(game, character)
        grid.append([*(cells[column] for column in columns), str(stamp_of(campaign_tag, character.id, cells))])
    return grid


def written_cells(game: AnyMechanics, character: Character) -> dict[str, str]:
    sheet, flags = character.sheet, (character.npc, character.hidden, character.pattern, character.retired)
    return {
        "name": character.name,
        "owner": f"<@{character.player}>" if character.player else "",
        **{column: "yes" if flag else "" for column, flag in zip(FLAGS, flags, strict=True)},
        **{name: stat.shown(sheet) for name, stat in set_stats.stats_of(game).items()},
        "cover": str(sheet.cover or ""),
        "state": _state_to_write(sheet),
        "weapons": written_weapons(sheet),
    }


def written_weapons(sheet: Sheet) -> str:
    return "; ".join(map(str, sheet.weapons))


def _state_to_write(sheet: Sheet) -> str:
    """Return the state cell, which is blank where the numbers say it all, so that editing them is enough."""
    if sheet.state.down:
        return sheet.state.lower()
    return "up" if is_spent(sheet) else ""
