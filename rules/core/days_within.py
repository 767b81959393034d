"""The days within a time step on which something happened, such as waking or an injury healing."""

from collections.abc import Callable, Iterable

from rules import limits
from rules.core.character import Character
from rules.core.clock import Step
from rules.core.context import RuleContext
from rules.core.fields import Fields, changed_fields
from rules.core.lines import Text
from rules.core.sheet import Sheet
from rules.core.stats import H, S
from rules.values import Value, replace


class DayWithin(Value, frozen=True):
    fields: Fields  # that differ from the day before it in the list, or from the start of the step
    reason: Text = ""  # for the state that they are then in


def note_days(
    days: Iterable[int], rule: Callable[[S, Step, RuleContext[H]], S], sheet: S, step: Step, ctx: RuleContext[H]
) -> None:
    """Note how they stand after each of these numbers of days, by trying a rule of time that rolls no dice."""
    within = sorted({days_in for days_in in days if days_in < step.day_ends(sheet.clock)[0]})
    ctx.dated = len(within) <= limits.DAYS_NOTED
    for days_in in within[: limits.DAYS_NOTED]:
        trial = ctx.for_a_trial()
        then = rule(sheet, step.cut_short(days_in, sheet.clock), trial)
        ctx.note_day(days_in, then, trial.reason)


def days_within(before: Character, after: Character, ctx: RuleContext) -> tuple[DayWithin, ...]:
    """Return the noted days that show something new. The end of the step needs no note."""
    days, earlier = [], before
    for sheet, reason in ctx.days_noted:
        is_the_end = sheet.day == after.sheet.day and _look_alike(sheet, after.sheet)
        if not (is_the_end or _look_alike(sheet, earlier.sheet)):
            then = replace(before, sheet=sheet)
            days.append(DayWithin(changed_fields(earlier, then)[1], reason))
            earlier = then
    return tuple(days)


def _look_alike(one: Sheet, other: Sheet) -> bool:
    return one is other or (one.state, one.tracks(), one.harms()) == (other.state, other.tracks(), other.harms())
