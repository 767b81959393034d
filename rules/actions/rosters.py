"""A roster as rows of text, a character to each: reading one into an action, playing it, and writing one."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta

from rules import limits
from rules.actions import corrections
from rules.actions.characters import Renumbering, bring_to_life, renumber
from rules.actions.newcomers import Newcomers, Role
from rules.actions.weapons import checked_weapon
from rules.core.character import Character, character_name
from rules.core.context import RuleContext
from rules.core.mechanics import Mechanics
from rules.core.numbering import numbered
from rules.core.outcome import AnyOutcome
from rules.core.rights import GmOnly, Right
from rules.core.roster import Roster
from rules.core.sheet import Sheet, Weapon
from rules.core.stats import BadOption, Given, blamed_on
from rules.refusal import Refusal
from rules.text import typed
from rules.text.words import listed, quoted
from rules.values import Value, replace

AnyMechanics = Mechanics[Any, Any]
_WHO = ("name", "owner", "npc", "hidden", "bestiary", "count")
_ALIASES = {"character": "name", "player": "owner", "weapon": "weapons", "pattern": "bestiary"}
_OWNER = re.compile(f"<@!?({limits.USER_ID})>|([1-8][0-9]{{14,18}})")


class Row(Value, frozen=True):
    """The cells that say something. A blank beside a `max` column is kept, since it means unhurt."""

    id: limits.Serial
    number: limits.Serial  # as the spreadsheet counts
    new: bool
    cells: dict[limits.Name, Annotated[str, Meta(max_length=4000)]] = msgspec.field(default_factory=dict)


class ImportRoster(Renumbering, frozen=True):
    rows: Annotated[tuple[Row, ...], Meta(max_length=limits.CHARACTERS)]

    KIND = "create"

    def rights(self) -> Sequence[Right]:
        return [GmOnly("import a roster")]


class Table(NamedTuple):
    rows: list[tuple[int, dict[str, str]]]  # each with its number, and its cells by column
    unknown: list[str]  # the headings that were left out


def columns_of(game: AnyMechanics) -> list[str]:
    options = (option.name for option in game.options)
    return list(dict.fromkeys([*_WHO, *corrections.stats_of(game), *options, "cover", "state", "weapons"]))


def column_meant(game: AnyMechanics, heading: str) -> str | None:
    known = {typed.word(column): column for column in columns_of(game)}
    return (_ALIASES | corrections.aliases_of(game) | known).get(typed.word(heading.strip(" :*.")))


def read_table(game: AnyMechanics, grid: Sequence[Sequence[str]]) -> Table:
    """The header is the first row with `name` and another known column. What stands above it is a title."""
    headers = (at for at, row in enumerate(grid[:50]) if is_header(game, row))
    if (start := next(headers, None)) is None:
        raise Refusal(
            f"That file has no header row with name and a stat. The columns are {listed(columns_of(game))}. "
            "/character export writes an example."
        )
    columns = [column_meant(game, heading) for heading in grid[start]]
    if twice := [column for column in columns if column and columns.count(column) > 1]:
        raise Refusal(f"Row {start + 1} has two columns for {twice[0]}. Remove one.")
    # Alone, a stat's column is its maximum.
    stats = corrections.stats_of(game)
    columns = [f"max {it}" if f"max {it}" in stats and f"max {it}" not in columns else it for it in columns]
    rows = []
    for number, row in enumerate(grid[start + 1 :], start=start + 2):
        if stray := [cell for cell in row[len(columns) :] if cell.strip()]:
            raise Refusal(
                f"Row {number} has more cells than the header, such as {quoted(stray[0])}. "
                "Put a cell that holds a separator in quotes."
            )
        cells = dict(zip(columns, [*map(typed.tidy, row), *[""] * len(columns)], strict=False))
        if any(cell for column, cell in cells.items() if column) and not is_header(game, row):
            rows.append((number, {column: cell for column, cell in cells.items() if column}))
    if not rows:
        raise Refusal("That file has no character under its header.")
    if len(rows) > limits.CHARACTERS:
        raise Refusal(f"A roster can have {limits.CHARACTERS:,} rows at most, and that one has more.")
    if _ends_in_totals([cells for _, cells in rows]):
        raise Refusal(f"Row {rows[-1][0]} looks like the totals of the others, and no character. Remove it.")
    unknown = [typed.tidy(heading) for heading, column in zip(grid[start], columns, strict=True) if not column]
    return Table(rows, [heading for heading in unknown if heading])


def _ends_in_totals(rows: Sequence[Mapping[str, str]]) -> bool:
    *others, last = rows
    numbers = {column: int(cell) for column, cell in last.items() if re.fullmatch(r"[1-9]\d{0,8}", cell)}
    return typed.word(last["name"].strip(":")) in ("total", "totals", "sum") and any(
        number == sum(int(row[column]) for row in others if row[column].isdecimal())
        for column, number in numbers.items()
    )


def is_header(game: AnyMechanics, row: Sequence[str]) -> bool:
    if not any(typed.word(cell.strip(" :*.")) in ("name", "character") for cell in row):
        return False
    return len({column_meant(game, cell) for cell in row} - {None}) > 1


def _located(number: int, cells: Mapping[str, str], refusal: Refusal) -> Refusal:
    if not isinstance(refusal, BadOption):
        return Refusal(f"Row {number}: {refusal} Nothing was imported.")
    column = (
        refusal.option if cells.get(refusal.option) or f"max {refusal.option}" not in cells else f"max {refusal.option}"
    )
    cell = quoted(cells[column]) if cells.get(column) else "blank"
    if (alone := column.removeprefix("max ")) not in cells:  # which is how most files head it
        column = alone
    return Refusal(f"Row {number}, column {column}, is {cell}. {refusal} Nothing was imported.")


def roster_action(game: AnyMechanics, table: Table, roster: Roster, newcomers: Newcomers) -> ImportRoster:
    rows: list[Row] = []
    seen: dict[str, int] = {}
    stats = corrections.stats_of(game)
    for number, cells in table.rows:
        said = {column: cell for column, cell in cells.items() if cell or (column in stats and stats[column].unhurt)}
        try:
            for name in _names(cells):
                if typed.key(name) in seen:
                    raise BadOption("name", f"Row {seen[typed.key(name)]} has that name too.")
                seen[typed.key(name)] = number
                old = roster.named(name)
                rows.append(Row((old or _newcomer(game, name, said, newcomers)).id, number, not old, said))
        except Refusal as refusal:
            raise _located(number, cells, refusal) from None
    return ImportRoster(tuple(row.id for row in rows), tuple(rows))


def _names(cells: Mapping[str, str]) -> list[str]:
    with blamed_on("name"):
        name = character_name(cells["name"])
    if not cells.get("count"):
        return [name]
    return [numbered(name, number + 1) for number in range(Given(cells).number("count", 1, limits.COPIES) or 0)]


def _flag(cells: Mapping[str, str], column: str) -> bool | None:
    with blamed_on(column):
        return typed.yes_or_no(cells[column], column) if column in cells else None


def _owner(cells: Mapping[str, str]) -> str | None:
    if "owner" not in cells:
        return None
    if not (found := _OWNER.fullmatch(typed.key(cells["owner"]))):
        raise BadOption(
            "owner",
            "An owner is a member's id or a mention such as <@id>, in a cell formatted as text so that it is not "
            "rounded. Leave it blank for a player to claim, or use /character give.",
        )
    return found[1] or found[2]


def _newcomer(game: AnyMechanics, name: str, cells: Mapping[str, str], newcomers: Newcomers) -> Character:
    """With the stats that creation takes. `_filled_in` does the rest, as for a character who exists."""
    stats, options = corrections.stats_of(game), {}
    for option in game.options:
        column = f"max {option.name}" if f"max {option.name}" in stats else option.name
        if cell := cells.get(column):
            # Someone can have died of a maximum of 0, though nobody is made with one.
            died_of_it = cell == "0" and column != option.name and typed.key(cells.get("state", "")) == "dead"
            options[option.name] = "1" if died_of_it and "tier" not in cells else cell
    role = Role(
        _owner(cells),
        _flag(cells, "npc"),
        hidden=_flag(cells, "hidden"),
        pattern=_flag(cells, "bestiary"),
        npc_stats="tier" in cells or "count" in cells,
    )
    return newcomers.from_options(name, role, options)


def import_roster(outcome: AnyOutcome, action: ImportRoster) -> None:
    for row in action.rows:
        if row.new and row.id in outcome.before:
            bring_to_life(outcome, row.id)
        for character in outcome.present([row.id]):
            ctx = outcome.context(character)
            try:
                after = replace(
                    _placed(character, row.cells), sheet=_filled_in(outcome.game, character.sheet, row, ctx)
                )
            except Refusal as refusal:
                raise _located(row.number, row.cells, refusal) from None
            if after != character:
                outcome.keep(after)
                if not row.new:
                    ctx.headline, ctx.public = "is updated from the roster", "has a number corrected"
    if not outcome.after:
        raise Refusal("That roster changes nothing: everyone in it is here already, just so.")
    renumber(outcome, action)


def _placed(character: Character, cells: Mapping[str, str]) -> Character:
    owner, npc, hidden, pattern = _owner(cells), _flag(cells, "npc"), _flag(cells, "hidden"), _flag(cells, "bestiary")
    if Role(owner, npc, hidden=hidden, pattern=pattern).is_npc():
        character = replace(character, npc=True, owner=None)
    elif owner or npc is False:
        character = replace(
            character, npc=False, owner=owner or character.owner, hidden=False, pattern=False, fight_copy=False
        )
    return replace(
        character,
        hidden=character.hidden and not pattern if hidden is None else hidden,
        pattern=character.pattern and not hidden if pattern is None else pattern,
    )


def _filled_in(game: AnyMechanics, sheet: Sheet, row: Row, ctx: RuleContext) -> Sheet:
    stats, cells = corrections.stats_of(game), row.cells
    if not row.new and (
        for_new := [option.name for option in game.options if option.name in cells and option.name not in stats]
    ):
        ctx.say(f"Left out, since only a new character takes it: {listed(for_new)}")
    unhurt = [name for name, stat in stats.items() if stat.unhurt and stat.read(sheet) == stat.unhurt(sheet)]
    wanted = {}
    for name, stat in stats.items():
        with blamed_on(name):
            if cells.get(name):
                wanted[name] = stat.value_meant(sheet, "=" + _summed(cells[name]))
            elif stat.unhurt and (name in cells or name in unhurt):
                wanted[name] = stat.unhurt(sheet)
            if name in wanted and wanted[name] != stat.read(sheet):
                sheet = (stat.write_alone or stat.write)(sheet, wanted[name], ctx)
    if "state" in cells:
        with blamed_on("state"):
            sheet = game.set_state(sheet, corrections.state_meant(game, cells["state"]), ctx)
            if moved := [name for name, value in wanted.items() if stats[name].read(sheet) != value]:
                raise Refusal(f"That does not fit their {listed(moved)}. Leave it blank to follow the numbers.")
    if "cover" in cells:
        with blamed_on("cover"):
            sheet = corrections.with_stat(game, sheet, "cover", "=" + cells["cover"], ctx)
    if "weapons" in cells:
        with blamed_on("weapons"):
            sheet = replace(sheet, weapons=read_weapons(game, cells["weapons"]))
    return sheet


def _summed(cell: str) -> str:
    """Vigor is often written as the sum of its stats, and a spreadsheet may save 10 as 10.0."""
    if re.fullmatch(r"\d{1,4}( ?\+ ?\d{1,4})+", cell):
        return str(sum(map(int, cell.split("+"))))
    return re.sub(r"(?<=\d)[.,]00?$", "", cell.removeprefix("="))


def read_weapons(game: AnyMechanics, text: str) -> tuple[Weapon, ...]:
    """`Sword: 4; Axe: 4cd vicious 1, score 12, focus 2`."""
    weapons = {}
    for piece in filter(str.strip, text.split(";")):
        name, colon, rest = piece.rpartition(":")
        if not colon:
            raise Refusal("Write each weapon as a name, a colon and its damage: Sword: 4; Axe: 4cd, score 12.")
        damage, *extras = re.split(r"[ ,]+(score|focus|difficulty|kind)\b ?", rest.strip().lower())
        given = Given({what: value.strip(" ,") for what, value in zip(extras[::2], extras[1::2], strict=True)})
        numbers = [given.number(what) for what in ("score", "focus", "difficulty")]
        weapon = Weapon(name, damage, numbers[0], numbers[1], numbers[2], given.texts.get("kind"))
        weapons[typed.key(name)] = checked_weapon(game, weapon)
    if len(weapons) > limits.WEAPONS:
        raise Refusal(f"A character can have {limits.WEAPONS} weapons at most.")
    return tuple(weapons.values())


def written_table(game: AnyMechanics, characters: Iterable[Character]) -> list[list[str]]:
    stats = corrections.stats_of(game)
    grid = [["name", "owner", "npc", "hidden", "bestiary", *stats, "cover", "state", "weapons"]]
    for character in characters:
        sheet = character.sheet
        flags = ("yes" if flag else "" for flag in (character.npc, character.hidden, character.pattern))
        owner = f"<@{character.owner}>" if character.owner else ""
        numbers = (stat.shown(sheet) for stat in stats.values())
        weapons = "; ".join(map(str, sheet.weapons))
        grid.append([character.name, owner, *flags, *numbers, sheet.cover, _state_to_write(sheet), weapons])
    return grid


def _state_to_write(sheet: Sheet) -> str:
    """Blank where the numbers say it all, so that editing them is enough."""
    if sheet.state.down:
        return sheet.state.lower()
    return "up" if any(track.lasting and track.spent >= 1 for track in sheet.tracks()) else ""
