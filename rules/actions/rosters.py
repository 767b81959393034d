"""The import of a roster, as an action: what each row's cells make of its character."""

from collections.abc import Collection
from contextlib import suppress
from typing import Annotated, Self

import msgspec
from msgspec import Meta

from rules import limits
from rules.actions import set_stats
from rules.actions.characters import Renumbering, bring_into_campaign, enemies_to_lend, renumber
from rules.actions.newcomers import Role
from rules.actions.retiring import retired
from rules.core.action import GmAction, Relabel
from rules.core.cast import Cast
from rules.core.character import ERASED_NAME, Character
from rules.core.context import RuleContext
from rules.core.lines import Deed
from rules.core.mechanics import AnyMechanics
from rules.core.outcome import AnyOutcome
from rules.core.sheet import Sheet, Weapon
from rules.core.stats import StatValue, blamed_on
from rules.dice.expression import Expression
from rules.refusal import Refusal
from rules.text.words import listed
from rules.values import Value, replace

NO_CHANGE = "That roster changes nothing."


class Row(Value, frozen=True):
    """What one row's cells say of a character. A field that is None, or a stat that is left out, stays as it is."""

    id: limits.Serial
    number: limits.Serial  # as the spreadsheet counts
    new: bool
    new_name: limits.NameOrBlank = ""
    owner: limits.UserId | None = None
    sets_owner: bool = False  # also to nobody
    npc: bool | None = None
    hidden: bool | None = None
    pattern: bool | None = None
    retired: bool | None = None
    # None is a blank cell, which beside a `max` column means unhurt.
    stats: dict[limits.Name, StatValue | None] = msgspec.field(default_factory=dict)
    state: limits.NameOrBlank | None = None  # blank for the state that the numbers give
    cover: Expression | None = None
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=limits.WEAPONS)] | None = None
    lifts_tracks: bool = False  # a raised maximum lifts the current value too; in format 2, only that of the unhurt

    def without_names(self, relabel: Relabel) -> "Row":
        weapons = self.weapons and tuple(replace(it, name=relabel(it.name)) for it in self.weapons)
        return replace(self, weapons=weapons, new_name=self.new_name and ERASED_NAME)

    def without_damage_labels(self, kept_keys: Collection[str]) -> "Row":
        return replace(self, weapons=self.weapons and tuple(it.without_labels(kept_keys) for it in self.weapons))


class ImportRoster(GmAction, Renumbering, frozen=True):
    rows: Annotated[tuple[Row, ...], Meta(max_length=limits.CHARACTERS)]
    loans: limits.Ids = ()  # as for Give

    KIND = "create"
    PHRASE = "import a roster"

    def with_surroundings(self, cast: Cast) -> Self:
        return replace(self, loans=enemies_to_lend(cast, [row.id for row in self.rows if row.owner]))

    def relabelled(self, character: int, erased: Collection[int], relabel: Relabel) -> Self:
        return replace(self, rows=tuple(it.without_names(relabel) if it.id == character else it for it in self.rows))

    def without_damage_labels(self, erased: Collection[int], kept_keys: Collection[str] = ()) -> Self:
        rows = (it.without_damage_labels(kept_keys) if it.id in erased else it for it in self.rows)
        return replace(self, rows=tuple(rows))


def import_roster(outcome: AnyOutcome, action: ImportRoster) -> None:
    for row in action.rows:
        if row.new and row.id in outcome.before:
            bring_into_campaign(outcome, row.id)
        for character in outcome.present([row.id]):
            ctx = outcome.context(character)
            after = character
            with outcome.part_of(character):
                after = with_row(outcome.game, character, row, ctx)
            if after.owner and after.id in action.loans and not after.retired:
                after = replace(after, lent=True, fight_copy=character.fight_copy and not row.new_name)
            if after != character:
                outcome.keep(after)
                if not row.new and after.retired != character.retired:
                    ctx.did(Deed.RETIRES if after.retired else Deed.RETURNS)
                elif not row.new:
                    ctx.did(Deed.APPEARS if character.secret and not after.secret else Deed.UPDATED)
    if not outcome.after:
        raise Refusal(NO_CHANGE)
    renumber(outcome, action)


def with_row(game: AnyMechanics, character: Character, row: Row, ctx: RuleContext) -> Character:
    if row.new_name:
        character = replace(character, name=row.new_name, numbered=False, fight_copy=False)
    character = replace(_with_role(character, row), sheet=_with_cells(game, character.sheet, row, ctx))
    with blamed_on("retired"):
        if row.retired and not character.retired:
            return retired(game, character, ctx)
        return replace(character, retired=False) if row.retired is False else character


def _with_role(character: Character, row: Row) -> Character:
    role = Role(row.owner, row.npc, hidden=row.hidden, pattern=row.pattern)
    if row.sets_owner:
        character = replace(character, owner=role.owner)
    if role.is_npc():
        character = replace(character, npc=True, owner=None, lent=False)
    elif role.owner or role.npc is False:
        character = replace(character, npc=False, hidden=False, pattern=False, fight_copy=False)
    return replace(
        character,
        hidden=character.hidden and not role.pattern if role.hidden is None else role.hidden,
        pattern=character.pattern and not role.hidden if role.pattern is None else role.pattern,
    )


def _with_cells(game: AnyMechanics, before: Sheet, row: Row, ctx: RuleContext) -> Sheet:
    stats, sheet = set_stats.stats_of(game), before
    wanted, is_standing = {}, not before.state.down  # a lift must not get anyone up
    for name, stat in stats.items():
        with blamed_on(name):
            if (value := row.stats.get(name)) is not None:
                wanted[name] = stat.checked(sheet, value)
            elif stat.unhurt and (name in row.stats or (is_standing and stat.read(before) == stat.unhurt(before))):
                wanted[name] = stat.unhurt(sheet)
            elif stat.unhurt and row.lifts_tracks and is_standing:
                raised_by = stat.unhurt(sheet) - stat.unhurt(before)
                if raised_by > 0:
                    sheet = stat.write(sheet, stat.read(before) + raised_by, ctx)
            if name in wanted and wanted[name] != stat.read(sheet):
                # A stat moves a maximum as in /character set, unless the row gives that maximum too.
                alone = row.new or not row.lifts_tracks or any(f"max {other}" in row.stats for other in stats)
                sheet = ((alone and stat.write_alone) or stat.write)(sheet, wanted[name], ctx)
    if row.state:
        with blamed_on("state"):
            sheet = game.set_state(sheet, row.state, ctx)
            if moved := [name for name, value in wanted.items() if stats[name].read(sheet) != value]:
                raise Refusal(f"That does not fit their {listed(moved)}. Leave it blank to follow the numbers.")
    elif row.state is not None:
        sheet = _with_implied_state(game, sheet, ctx)
    if row.cover is not None:
        with blamed_on("cover"):
            sheet = set_stats.with_cover(sheet, row.cover)
    if row.weapons is not None:
        sheet = replace(sheet, weapons=row.weapons)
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
