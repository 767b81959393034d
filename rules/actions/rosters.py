"""The import of a roster, as an action: what each row's cells make of its character."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from typing import Annotated, Self

import msgspec
from msgspec import Meta

from rules import limits
from rules.actions import set_stats
from rules.actions.characters import Renumbering, bring_into_campaign, renumber
from rules.actions.newcomers import Role
from rules.actions.weapons import checked_weapon, refuse_misread_weapon
from rules.core.action import GmAction, Relabel
from rules.core.character import ERASED_NAME, Character, character_name
from rules.core.context import RuleContext
from rules.core.lines import Deed
from rules.core.mechanics import AnyMechanics
from rules.core.outcome import AnyOutcome
from rules.core.sheet import Sheet, Weapon
from rules.core.stats import BadOption, Given, blamed_on
from rules.dice.damage_words import TARGET_NUMBER
from rules.refusal import Refusal
from rules.text import typed
from rules.text.words import listed, quoted
from rules.values import Value, replace

NO_CHANGE = "That roster changes nothing."
_OWNER = re.compile(f"<@!?({limits.USER_ID})>|([1-8][0-9]{{14,18}}|{limits.FORGOTTEN_ID})")
_AFTER_WEAPON_NAME = re.compile(r"(?<=:)[^:;\r\n]+(?![^;\r\n])")
_WEAPON_NAME = re.compile(r"[^;\r\n]+(?=:)")
_TARGET_NUMBER = re.compile(rf"[(\[]?\b{TARGET_NUMBER}[ =]*(\d+)\b[)\]]?", re.IGNORECASE)


class Row(Value, frozen=True):
    """The cells that change a character.

    A blank one is meant: unhurt beside a `max` column, no owner, no weapons, or the state that the numbers give.
    """

    id: limits.Serial
    number: limits.Serial  # as the spreadsheet counts
    new: bool
    cells: dict[limits.Name, Annotated[str, Meta(max_length=4000)]] = msgspec.field(default_factory=dict)
    new_name: limits.NameOrBlank = ""
    lifts_tracks: bool = False  # a raised maximum lifts the current value too; in format 2, only that of the unhurt

    def without_names(self, relabel: Relabel) -> "Row":
        cells = self.cells | {"name": ERASED_NAME} if "name" in self.cells else dict(self.cells)
        if "weapons" in cells:
            cells["weapons"] = _WEAPON_NAME.sub(lambda name: relabel(name[0].strip()), cells["weapons"])
        return replace(self, cells=cells, new_name=self.new_name and ERASED_NAME)

    def with_damage_reworded(self, reword: Relabel) -> "Row":
        def reworded(found: re.Match[str]) -> str:
            damage, options = _damage_and_options(found[0])
            return ",".join([reword(damage), *map(" ".join, options)])

        if "weapons" not in self.cells:
            return self
        return replace(self, cells=self.cells | {"weapons": _AFTER_WEAPON_NAME.sub(reworded, self.cells["weapons"])})


class ImportRoster(GmAction, Renumbering, frozen=True):
    rows: Annotated[tuple[Row, ...], Meta(max_length=limits.CHARACTERS)]

    KIND = "create"
    PHRASE = "import a roster"

    def relabelled(self, character: int, erased: Collection[int], relabel: Relabel) -> Self:
        return replace(self, rows=tuple(it.without_names(relabel) if it.id == character else it for it in self.rows))

    def with_damage_reworded(self, erased: Collection[int], reword: Relabel) -> Self:
        return replace(self, rows=tuple(it.with_damage_reworded(reword) if it.id in erased else it for it in self.rows))


def import_roster(outcome: AnyOutcome, action: ImportRoster) -> None:
    for row in action.rows:
        if row.new and row.id in outcome.before:
            bring_into_campaign(outcome, row.id)
        for character in outcome.present([row.id]):
            ctx = outcome.context(character)
            try:
                after = with_row(outcome.game, character, row, ctx)
            except Refusal as refusal:
                raise Refusal(f"Row {row.number} of the roster: {refusal}") from None
            if after != character:
                outcome.keep(after)
                if not row.new:
                    ctx.did(Deed.APPEARS if character.secret and not after.secret else Deed.UPDATED)
    if not outcome.after:
        raise Refusal(NO_CHANGE)
    renumber(outcome, action)


def with_row(game: AnyMechanics, character: Character, row: Row, ctx: RuleContext) -> Character:
    if row.new_name:
        character = replace(character, name=character_name(row.new_name), numbered=False, fight_copy=False)
    return replace(_with_role(character, row.cells), sheet=_with_cells(game, character.sheet, row, ctx))


def role_in(cells: Mapping[str, str]) -> Role:
    """Read the cells that say who runs a character and who sees them."""
    return Role(_owner(cells), _flag(cells, "npc"), hidden=_flag(cells, "hidden"), pattern=_flag(cells, "bestiary"))


def _flag(cells: Mapping[str, str], column: str) -> bool | None:
    with blamed_on(column):
        return typed.yes_or_no(cells[column], column) if column in cells else None


def _owner(cells: Mapping[str, str]) -> str | None:
    if not cells.get("owner"):
        return None
    if not (found := _OWNER.fullmatch(typed.key(cells["owner"]))):
        raise BadOption(
            "owner",
            "An owner is a member's id or a mention such as <@id>, in a cell formatted as text so that it is not "
            "rounded. Leave it blank for a player to claim, or use /character give.",
        )
    return found[1] or found[2]


def _with_role(character: Character, cells: Mapping[str, str]) -> Character:
    role = role_in(cells)
    if "owner" in cells:
        character = replace(character, owner=role.owner)
    if role.is_npc():
        character = replace(character, npc=True, owner=None)
    elif role.owner or role.npc is False:
        character = replace(character, npc=False, hidden=False, pattern=False, fight_copy=False)
    return replace(
        character,
        hidden=character.hidden and not role.pattern if role.hidden is None else role.hidden,
        pattern=character.pattern and not role.hidden if role.pattern is None else role.pattern,
    )


def _with_cells(game: AnyMechanics, before: Sheet, row: Row, ctx: RuleContext) -> Sheet:
    stats, cells, sheet = set_stats.stats_of(game), row.cells, before
    wanted = {}
    for name, stat in stats.items():
        with blamed_on(name):
            if cells.get(name):
                wanted[name] = stat.value_meant(sheet, "=" + _summed(cells[name]))
            elif stat.unhurt and (name in cells or stat.read(before) == stat.unhurt(before)):
                wanted[name] = stat.unhurt(sheet)
            elif stat.unhurt and row.lifts_tracks and not before.dead:
                raised_by = stat.unhurt(sheet) - stat.unhurt(before)
                if raised_by > 0:
                    sheet = stat.write(sheet, stat.read(before) + raised_by, ctx)
            if name in wanted and wanted[name] != stat.read(sheet):
                # A stat moves a maximum as in /character set, unless the row gives that maximum too.
                alone = row.new or not row.lifts_tracks or any(f"max {other}" in cells for other in stats)
                sheet = ((alone and stat.write_alone) or stat.write)(sheet, wanted[name], ctx)
    if cells.get("state"):
        with blamed_on("state"):
            sheet = game.set_state(sheet, set_stats.state_meant(game, cells["state"]), ctx)
            if moved := [name for name, value in wanted.items() if stats[name].read(sheet) != value]:
                raise Refusal(f"That does not fit their {listed(moved)}. Leave it blank to follow the numbers.")
    elif "state" in cells:
        sheet = _with_implied_state(game, sheet, ctx)
    if "cover" in cells:
        with blamed_on("cover"):
            sheet = set_stats.with_stat(game, sheet, "cover", "=" + cells["cover"], ctx)
    if "weapons" in cells:
        with blamed_on("weapons"):
            sheet = replace(sheet, weapons=_saved_weapons(game, cells["weapons"]))
    return sheet


def is_spent(sheet: Sheet) -> bool:
    """Return whether the numbers alone would put this character down."""
    return any(track.lasting and track.spent >= 1 for track in sheet.tracks())


def _with_implied_state(game: AnyMechanics, sheet: Sheet, ctx: RuleContext) -> Sheet:
    """Return the sheet in the first of the game's states that its tracks allow."""
    for state in game.states:
        with suppress(Refusal):
            after: Sheet = game.set_state(sheet, state, ctx)
            if after.tracks() == sheet.tracks() and after.state.down == is_spent(sheet):
                return after
    return sheet


def _summed(cell: str) -> str:
    """Add up a sum, which is how Vigor is often written, and drop the decimals of 10.0."""
    if re.fullmatch(r"\d{1,4}( ?\+ ?\d{1,4})+", cell):
        return str(sum(map(int, cell.split("+"))))
    return re.sub(r"(?<=\d)[.,]00?$", "", cell.removeprefix("="))


def read_weapons(game: AnyMechanics, text: str) -> tuple[Weapon, ...]:
    """Read a newly typed `Sword: 4; Axe: 4cd vicious 1, score 12, focus 2`, or the same with a weapon to a line."""
    names = set()
    with blamed_on("weapons"):
        for weapon, options in _written_weapons(text):
            name = quoted(typed.tidy(weapon.name))
            if typed.key(weapon.name) in names:
                raise Refusal(f"Two weapons are named {name}. Give each a name of its own.")
            names.add(typed.key(weapon.name))
            if twice := next((option for option in options if options.count(option) > 1), None):
                raise Refusal(f"{name} has its {twice} twice. Give one.")
            refuse_misread_weapon(weapon)
        return _saved_weapons(game, text)


def _saved_weapons(game: AnyMechanics, text: str) -> tuple[Weapon, ...]:
    """Return the weapons that a cell saves. A cell in history can name one twice, and then the last counts."""
    weapons = {typed.key(weapon.name): checked_weapon(game, weapon) for weapon, _ in _written_weapons(text)}
    if len(weapons) > limits.WEAPONS:
        raise Refusal(f"A character can have {limits.WEAPONS} weapons at most.")
    return tuple(weapons.values())


def _written_weapons(text: str) -> Iterator[tuple[Weapon, list[str]]]:
    """Yield each weapon of a cell, unchecked, with the names of the options that it gives."""
    for piece in filter(str.strip, re.split(r"[;\r\n]", text)):
        name, colon, rest = piece.rpartition(":")
        if not colon:
            raise Refusal("Write each weapon as a name, a colon and its damage: Sword: 4; Axe: 4cd, score 12.")
        damage, options = _damage_and_options(rest)
        given = Given(dict(options))
        score, focus, difficulty = (given.number(what) for what in ("score", "focus", "difficulty"))
        yield Weapon(name, damage, score, focus, difficulty, given.texts.get("kind")), [what for what, _ in options]


def _damage_and_options(text: str) -> tuple[str, list[tuple[str, str]]]:
    """Split `4cd, score 12, Spread` into its damage, with every label, and options such as the score, or TN."""
    text = _TARGET_NUMBER.sub(r", score \1, ", text)
    damage, *extras = re.split(r"[ ,]+(score|focus|difficulty|kind)\b ?", text.strip(), flags=re.IGNORECASE)
    options = []
    for what, rest in zip(extras[::2], extras[1::2], strict=True):
        value, comma, labels = rest.strip(" ,").partition(", ")
        options.append((what.lower(), value))
        damage += comma + labels.lstrip(" ,")
    return damage, options
