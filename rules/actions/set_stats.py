"""/character set: correcting a number, cover or the state by hand."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar

from msgspec import Meta

from rules import limits
from rules.core.action import GmAction, SheetEdit
from rules.core.character import Character
from rules.core.context import RuleContext
from rules.core.lines import Deed
from rules.core.mechanics import Mechanics
from rules.core.outcome import AnyOutcome
from rules.core.rights import NotLent, Right
from rules.core.stats import H, S, Stat, StatValue, plain_stat
from rules.dice.expression import Expression, within_limits
from rules.refusal import Needless, Refusal
from rules.text.words import listed
from rules.values import Value, replace

SOAK: Stat[Any, Any] = plain_stat("soak", "soak")


class StatEdit(Value, frozen=True, tag="stat", tag_field="of"):
    stat: limits.Name
    value: StatValue
    adds: bool = False  # the value to what is there, or else it takes its place


class CoverEdit(Value, frozen=True, tag="cover", tag_field="of"):
    dice: Expression
    adds: bool = False

    stat: ClassVar[str] = "cover"


class SetStats(SheetEdit, frozen=True):
    edits: Annotated[tuple[StatEdit | CoverEdit, ...], Meta(max_length=limits.LABELS)]

    KIND = "edit"
    PHRASE = "edit a character"

    def rights(self) -> Sequence[Right]:
        if all(isinstance(edit, CoverEdit) for edit in self.edits):  # which ends with the fight
            return super().rights()
        return [*super().rights(), NotLent(self.targets, self.PHRASE)]


class SetState(GmAction, frozen=True):
    state: limits.Name

    KIND = "edit"
    PHRASE = "set the state"


def stats_of(game: Mechanics[S, H]) -> dict[str, Stat[S, H]]:
    return {stat.name: stat for stat in (*game.stats, SOAK)}


def shown_value(game: Mechanics[S, H], sheet: S, stat: str) -> str:
    return str(sheet.cover or 0) if stat == "cover" else stats_of(game)[stat].shown(sheet)


def with_cover(sheet: S, cover: Expression) -> S:
    if cover.highest < 0:
        raise Refusal(f"Cover cannot be negative, and that would make it {cover}.")
    return replace(sheet, cover=cover if cover.highest else None)


def _edited(game: Mechanics[S, H], sheet: S, edit: StatEdit | CoverEdit, ctx: RuleContext[H]) -> S:
    if isinstance(edit, CoverEdit):
        cover = within_limits(sheet.cover.plus(edit.dice)) if edit.adds and sheet.cover else edit.dice
        return with_cover(sheet, Expression() if ctx.replaying and cover.highest < 0 else cover)
    if not (stat := stats_of(game).get(edit.stat)):  # an imported file can hold anything
        raise Refusal(f"{game.title} has no stat called {edit.stat}.")
    value = stat.read(sheet) + edit.value if edit.adds else edit.value
    if edit.adds and ctx.replaying:
        value = max(stat.low, min(stat.high(sheet), value))
    return stat.write(sheet, stat.checked(sheet, value), ctx)


def _values(game: Mechanics[S, H], sheet: S, stats: list[str]) -> str:
    return listed(f"{stat} {shown_value(game, sheet, stat)}" for stat in stats)


def set_stats(outcome: AnyOutcome, action: SetStats) -> None:
    game = outcome.game

    def correct(character: Character, ctx: RuleContext) -> Character:
        before = sheet = character.sheet
        for edit in action.edits:
            sheet = _edited(game, sheet, edit, ctx)
        stats = [edit.stat for edit in action.edits]
        if sheet == before:
            raise Needless(
                f"That changes nothing: {character.name}'s {listed(stats)} is that already.",
                f"had {_values(game, sheet, stats)}",
            )
        ctx.headline = f"has {listed(f'{stat} set to {shown_value(game, sheet, stat)}' for stat in stats)}"
        ctx.public = "has a number corrected"
        if stats == ["cover"]:
            ctx.public = "takes cover" if sheet.cover else "leaves cover"
        ctx.say(f"Was {listed(shown_value(game, before, stat) for stat in stats)}")
        if len(sheet.owed_change_numbers()) < len(before.owed_change_numbers()) and not sheet.dead:
            ctx.say("The roll is no longer owed, because its cause is gone")
        return replace(character, sheet=sheet)

    outcome.update_characters(action.targets, correct)


def set_state(outcome: AnyOutcome, action: SetState) -> None:
    state = action.state

    def correct(character: Character, ctx: RuleContext) -> Character:
        sheet = outcome.game.set_state(character.sheet, state, ctx)
        if sheet == character.sheet:
            raise Needless(f"That changes nothing: {character.name}'s state is that already.")
        ctx.tell_everyone("is back up, by a GM's word" if state == "up" else f"is {state}, by a GM's word")
        ctx.deed = Deed.STATE_SET
        return replace(character, sheet=sheet)

    outcome.update_characters(action.targets, correct)
