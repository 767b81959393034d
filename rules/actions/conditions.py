"""Conditions, and how they run out."""

from contextlib import suppress

from rules import limits
from rules.core.action import SheetEdit
from rules.core.clock import Step
from rules.core.context import RuleContext
from rules.core.mechanics import Mechanics
from rules.core.outcome import AnyOutcome
from rules.core.settings import Settings
from rules.core.sheet import USUAL_PENALTY, ConditionPenalty, OwnPenalty, Sheet, Timer
from rules.core.stats import H, S
from rules.dice.durations import DAY, Span
from rules.dice.expression import Expression
from rules.refusal import Needless, Refusal
from rules.text import typed
from rules.text.words import listed
from rules.values import Value, replace

BRIEF_MINUTES = 10  # a condition given for no longer also ends with a lull


class Lasting(Value, frozen=True):
    """How long a condition is to last. With neither rounds nor a span, it lasts the scene."""

    rounds: Expression | None = None
    span: Span | None = None


class AddCondition(SheetEdit, frozen=True):
    name: limits.Formula
    duration: Lasting | None = None
    penalty: ConditionPenalty | None = None
    in_the_open: bool = False  # so the table sees it even on an NPC

    KIND, COMMAND = "condition", "/condition add"
    LABEL_FIELDS = ("name",)
    PHRASE = "add a condition"


class RemoveCondition(SheetEdit, frozen=True):
    name: limits.Formula

    KIND = "condition"
    LABEL_FIELDS = ("name",)
    PHRASE = "remove a condition"


def _timer(outcome: AnyOutcome, condition: str, lasting: Lasting) -> Timer:
    if lasting.rounds:
        return Timer(condition, rounds=max(1, outcome.roll_for_all(lasting.rounds).total))
    if not lasting.span:
        return Timer(condition)
    duration = lasting.span.rolled(outcome.dice)
    for roll in duration.rolls:
        outcome.say_of_amount(f"Rolled {roll}")
    return Timer(condition, days=duration.days, minutes=duration.minutes, brief=duration.in_minutes <= BRIEF_MINUTES)


def _held_name(sheet: Sheet, name: str) -> str | None:
    return next((held for held in sheet.held_conditions() if typed.key(held) == typed.key(name)), None)


def add_condition(outcome: AnyOutcome, action: AddCondition) -> None:
    """Add a condition, or replace the duration or penalty of one that is held already."""
    name = typed.name(action.name, "A condition")
    timer = None if action.duration is None else _timer(outcome, name, action.duration)
    ruled = outcome.game.ruled_conditions.get(typed.key(name))
    if action.penalty is not None and not outcome.game.words.conditions_are_penalties:
        raise Refusal(f"A condition in {outcome.game.title} is only a label. Leave penalty out.")
    if action.penalty is not None and ruled:
        raise Refusal(f"The rules give {typed.key(name)} its penalty. Leave penalty out.")

    def add(before: Sheet, ctx: RuleContext) -> Sheet:
        sheet = before
        if ruled:
            sheet = ruled.add(sheet, ctx)
        elif not _held_name(sheet, name):
            if len(sheet.conditions) == limits.LABELS:
                raise Refusal(f"{ctx.name} has {limits.LABELS} conditions, which is the limit. Remove one first.")
            sheet = replace(sheet, conditions=(*sheet.conditions, name))
        held = _held_name(sheet, name) or name
        timers = tuple(other for other in sheet.timers if other.condition != held)
        sheet = replace(sheet, timers=(*timers, replace(timer, condition=held)) if timer else timers)
        if action.penalty is not None:
            others = tuple(other for other in sheet.own_penalties if other.condition != held)
            usual = action.penalty == USUAL_PENALTY
            sheet = replace(sheet, own_penalties=others if usual else (*others, OwnPenalty(held, action.penalty)))
        if action.in_the_open and held not in sheet.open_conditions:
            sheet = replace(sheet, open_conditions=(*sheet.open_conditions, held))
        if sheet == before:
            raise Needless(f"{ctx.name} has the condition {held} already.", "had that condition already")
        ctx.headline = f"gains a condition: {held}"
        if action.in_the_open:
            ctx.tell_everyone(f"is {held}")
        if timer:
            ctx.say(f"It lasts {timer}")
        return sheet

    outcome.update_sheets(action.targets, add)


def remove_condition(outcome: AnyOutcome, action: RemoveCondition) -> None:
    game: Mechanics[Sheet, Settings] = outcome.game
    all_held = (held for who in outcome.present(action.targets) for held in who.sheet.held_conditions())
    name = typed.find(action.name, all_held)

    def remove(sheet: Sheet, ctx: RuleContext) -> Sheet:
        if not (name and (held := _held_name(sheet, name))):
            raise Needless(
                f"{ctx.name} has no such condition. They have {listed(sheet.held_conditions()) or 'none'}.",
                "did not have that condition",
            )
        ctx.headline = f"loses a condition: {held}"
        if held in sheet.open_conditions:
            ctx.tell_everyone(f"is no longer {held}")
        return _without_condition(game, sheet, held, ctx)

    outcome.update_sheets(action.targets, remove)


def _without_condition(game: Mechanics[S, H], sheet: S, name: str, ctx: RuleContext[H]) -> S:
    if ruled := game.ruled_conditions.get(name):
        sheet = ruled.remove(sheet, ctx)
    return replace(
        sheet,
        conditions=tuple(held for held in sheet.conditions if held != name),
        open_conditions=tuple(held for held in sheet.open_conditions if held != name),
        timers=tuple(timer for timer in sheet.timers if timer.condition != name),
        own_penalties=tuple(penalty for penalty in sheet.own_penalties if penalty.condition != name),
    )


def _with_timers(game: Mechanics[S, H], sheet: S, timers: list[Timer | None], ctx: RuleContext[H]) -> S:
    """Replace each timer with the one at its place in `timers`, and end the condition where that is None."""
    for old, new in zip(sheet.timers, timers, strict=True):
        if not new and _held_name(sheet, old.condition):
            with suppress(Needless):
                is_open = old.condition in sheet.open_conditions
                sheet = _without_condition(game, sheet, old.condition, ctx)
                ctx.say(f"{old.condition} runs out", "table" if is_open else "sheet")
    return replace(sheet, timers=tuple(timer for timer in timers if timer and _held_name(sheet, timer.condition)))


def count_a_round(game: Mechanics[S, H], sheet: S, ctx: RuleContext[H]) -> S:
    def left(timer: Timer) -> Timer | None:
        return None if timer.rounds == 1 else replace(timer, rounds=max(0, timer.rounds - 1))

    return _with_timers(game, sheet, [left(timer) for timer in sheet.timers], ctx)


def count_a_step(game: Mechanics[S, H], sheet: S, step: Step, clock: int, ctx: RuleContext[H]) -> S:
    """Count the timers down by a step. `clock` is the character's as the step began."""
    day_ends, _ = step.day_ends(clock)

    def left(timer: Timer) -> Timer | None:
        if timer.brief and step.lull:
            return None
        if timer.days > day_ends:
            return replace(timer, days=timer.days - day_ends)
        spent_on_days = step.until_day_end(clock) + (timer.days - 1) * DAY if timer.days else 0
        minutes = timer.minutes - (step.minutes - spent_on_days)
        return replace(timer, days=0, minutes=minutes) if minutes > 0 else None

    return _with_timers(game, sheet, [left(timer) for timer in sheet.timers], ctx)
