"""The traits check and the condition roll. A penalty always hurts: it is added to the one and comes off the other."""

from rules.actions.asked_rolls import OwnRoll
from rules.core.context import Test
from rules.dice.expression import D6, THREE_D6
from rules.dice.rolling import Roll
from rules.games.souls.sheet import Context, Souls
from rules.games.souls.tables import FAILS_ON, Stress
from rules.refusal import Needless
from rules.text.words import adjusted
from rules.values import replace


class ConditionRoll(OwnRoll, frozen=True):
    NOUN, COMMAND = "condition roll", "/condition check"


def modifier_term(penalty: int, sign: int = -1) -> str:
    return adjusted(sign * penalty, "penalty" if penalty > 0 else "boost")


def less_penalty(roll: Roll, penalty: int, sources: str = "") -> str:
    if not penalty:
        return str(roll)
    return f"{roll}{modifier_term(penalty)}{f' ({sources})' if sources else ''} = {roll.total - penalty}"


def fails_d6(sheet: Souls, what: str, ctx: Context) -> bool:
    roll = ctx.roll(D6)
    ctx.say(f"{what}, {less_penalty(roll, sheet.penalty, sheet.penalty_sources)}, needing {FAILS_ON + 1} or more")
    return roll.total - sheet.penalty <= FAILS_ON


def roll_under(sheet: Souls, trait: int, ctx: Context, fatigue: int = 0) -> tuple[bool, str]:
    """Roll 3d6 under a trait, and return whether it passes and its arithmetic."""
    roll = ctx.roll(THREE_D6)
    total = roll.total + sheet.penalty + fatigue
    terms = f"{modifier_term(sheet.penalty, 1)} ({sheet.penalty_sources})" if sheet.penalty else ""
    terms += adjusted(fatigue, "for earlier tending")
    return total < trait, f"{roll}{f'{terms} = {total}' if terms else ''}, needing under {trait}"


def traits_check(sheet: Souls, test: Test, ctx: Context) -> bool:
    sheet.require_conscious(ctx.name, "make a traits check")
    passed, line = roll_under(sheet, test.score + test.modifier, ctx)
    ctx.headline = f"{'passes' if passed else 'fails'} the traits check"
    ctx.show_working(line + (f" ({test.score}{adjusted(test.modifier, 'modifier')})" if test.modifier else ""))
    return passed


def condition_roll(sheet: Souls, ctx: Context) -> tuple[Souls, bool]:
    """Return the sheet after the roll, and whether it passed."""
    sheet.require_conscious(ctx.name, "make a condition roll")
    if not fails_d6(sheet, "Condition roll", ctx):
        ctx.tell_everyone("passes the condition roll")
        return sheet, True
    ctx.headline, ctx.public = "is drained", "fails the condition roll"
    return drain(sheet, ctx), False


def drain(sheet: Souls, ctx: Context) -> Souls:
    starving = sheet.stacks(Stress.SELF_STARVING)
    ctx.say(f"Drained: 1 penalty until {'Self-Starving ends and ' if starving else ''}they rest")
    return replace(sheet, drained=True)


def end_drain(sheet: Souls, ctx: Context) -> Souls:
    if sheet.stacks(Stress.SELF_STARVING):
        raise Needless(f"{ctx.name} stays drained while Self-Starving. /heal kind: Self-Starving ends that.")
    return replace(sheet, drained=False)
