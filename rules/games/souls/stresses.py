"""The stress check, and gaining and losing stresses."""

from rules.actions.asked_rolls import OwnRoll
from rules.core.action import GmAction
from rules.dice.expression import D6, TWO_D6
from rules.games.souls.checks import fails_d6
from rules.games.souls.sheet import Context, Souls
from rules.games.souls.tables import (
    EFFECTS,
    FAILS_ON,
    MOST_STRESS,
    MOST_STRESSES,
    STRESSES,
    URGES,
    HeldStress,
    PendingStep,
    Stress,
)
from rules.refusal import Needless
from rules.text import typed
from rules.text.words import listed
from rules.values import replace

_ALIASES = {"hideandseek": "Hide & Seek", "shakes": "The Shakes"}


class StressCheck(OwnRoll, frozen=True):
    NOUN, COMMAND = "stress check", "/stresscheck"


class GiveStress(GmAction, frozen=True):
    name: Stress

    KIND, NOUN = "roll", "stresses to choose from"
    PHRASE = "choose a stress"


def check_stress(sheet: Souls, ctx: Context) -> tuple[Souls, bool]:
    """Return the sheet after the check, and whether it passed."""
    sheet.require_conscious(ctx.name, "make a stress check")
    if not fails_d6(sheet, "Stress check", ctx):
        ctx.tell_everyone("passes the stress check")
        return sheet, True
    ctx.tell_everyone("fails the stress check")
    return _take_stress(sheet, ctx), False


def _take_stress(sheet: Souls, ctx: Context) -> Souls:
    if sheet.stress < MOST_STRESS:
        sheet = replace(sheet, stress=sheet.stress + 1)
        ctx.say(f"Stress rises to {sheet.stress}")
    if sheet.stress < MOST_STRESS:
        return sheet
    if len(sheet.held) == MOST_STRESSES:
        ctx.say("No roll on the table: two stresses is the most")
        return sheet
    return _roll_table(sheet, ctx)


def read_stress(text: str) -> Stress:
    return Stress(typed.choose(text, map(str, STRESSES), "on the stresses table", _ALIASES))


def give_stress(sheet: Souls, action: GiveStress, ctx: Context) -> Souls:
    stress = action.name
    if len(sheet.held) == MOST_STRESSES:
        raise Needless(f"{ctx.name} has two stresses, which is the most. /heal with its name cures one.")
    if stress is Stress.MELT_DOWN and sheet.stacks(stress):
        raise Needless(f"{ctx.name} has Melt Down already, and it does not stack. Choose another stress.")
    ctx.headline, ctx.public = f"now suffers from {stress}", "suffers from a new stress"
    return _gain(replace(sheet, stress=MOST_STRESS), stress, ctx)


def _roll_table(sheet: Souls, ctx: Context) -> Souls:
    while True:
        roll = ctx.roll(TWO_D6)
        stress = STRESSES[roll.total - 2]
        if stress is not Stress.MELT_DOWN or not sheet.stacks(stress):
            ctx.say(f"Stresses table, {roll}")
            return _gain(sheet, stress, ctx)
        ctx.say(f"Stresses table, {roll} is Melt Down again, so it is rerolled")


def _gain(sheet: Souls, stress: Stress, ctx: Context) -> Souls:
    ctx.say(f"{stress}: {EFFECTS[stress]}")
    held = HeldStress(stress)
    if stress in URGES:
        held, line = roll_urge(stress, ctx)
        ctx.say(line)
    sheet = replace(sheet, held=(*sheet.held, held))
    if sheet.stacks(stress) > 1:
        ctx.say("A repeat: it stacks, unless rerolled")
        sheet = sheet.with_pending(PendingStep("reroll stress", ctx.change_number))
    if stress is Stress.ON_EDGE:
        return sheet.with_pending(PendingStep("snap", ctx.change_number))
    if stress is Stress.RABBLE_ROUSING:
        return sheet.with_pending(PendingStep("rouse", ctx.change_number))
    if stress is Stress.MELT_DOWN and len(sheet.held) < MOST_STRESSES:
        return _roll_table(sheet, ctx)
    return sheet


def roll_urge(stress: Stress, ctx: Context) -> tuple[HeldStress, str]:
    roll = ctx.roll(D6)
    urge = URGES[stress][roll.total > FAILS_ON]
    return HeldStress(stress, urge), f"{stress}, {roll} → {urge}"


def reroll_stress(sheet: Souls, change_number: int, ctx: Context) -> Souls:
    """Reroll the repeated stress, and close the follow-ups that it opened."""
    ctx.headline = "rerolls a stress"
    pending = tuple(step for step in sheet.pending if step.change_number != change_number)
    return _roll_table(replace(sheet, held=sheet.held[:-1], pending=pending), ctx)


def ease(sheet: Souls, points: int) -> Souls:
    return replace(sheet, stress=max(1, sheet.stress - points)).settled()


def tell_if_ended(before: Souls, after: Souls, ctx: Context) -> None:
    if before.held and not after.held:
        ctx.say(f"Stress is down to 1, which ends {listed(dict.fromkeys(held.name for held in before.held))}")
