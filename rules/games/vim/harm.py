"""Hits, knock-outs, bleeding and scars."""

import math
from fractions import Fraction

from rules import limits
from rules.actions.damage import Damage
from rules.core.action import GmAction
from rules.core.context import Hit
from rules.core.outcome import Outcome
from rules.core.readout import State
from rules.dice.damage_roll import DamageRoll
from rules.games.vim.rolls import ResistRoll, Result, dice_of
from rules.games.vim.sheet import LEAST_VIM, Context, Vim, VimRules
from rules.refusal import Refusal
from rules.text.words import adjusted, counted, listed
from rules.values import replace

DYING_GOAL = 10


class Exert(GmAction, Damage, frozen=True):
    """Acting at 0 Vim or less. The amount is the AP spent."""

    PHRASE = "allow exertion"
    TARGETS_ACT = True


def take_hit(sheet: Vim, hit: Hit, ctx: Context) -> Vim:
    vigor_lost = 0 if hit.kind == "direct" else min(hit.points, sheet.vigor)
    vim_lost = hit.points - vigor_lost
    wounds_before = sheet.wounds
    sheet = replace(sheet, vigor=sheet.vigor - vigor_lost, vim=max(LEAST_VIM, sheet.vim - vim_lost))
    if not vim_lost:
        return sheet
    if sheet.vim <= 0:
        return _bleed(sheet, ctx)
    base = ctx.settings.knock_out_goal
    roll = ResistRoll(
        ctx.change_number, sheet.resist_score, base + sheet.wounds, sheet.penalty, rounds_out(sheet), wounds_before
    )
    if not ctx.rolls_at_once:
        ctx.show_working(f"Losing Vim calls for a roll against {base} + {counted(sheet.wounds, 'wound')} = {roll.goal}")
    return _owe(sheet, roll, ctx)


def describe_loss(before: Vim, after: Vim) -> str:
    losses = {"Vigor": before.vigor - after.vigor, "Vim": before.vim - after.vim}
    return f"loses {listed(f'{points} {track}' for track, points in losses.items() if points)}"


def _bleed(sheet: Vim, ctx: Context) -> Vim:
    sheet = replace(sheet, stable=False).settled()
    if sheet.dead:
        _explain_death(sheet, ctx)
    else:
        ctx.explain("Dying", "Vim is at 0 or less")
    return sheet


def exert(outcome: Outcome[Vim, VimRules], action: Exert) -> None:
    if action.soak is not None or action.effects is not None or action.kind:
        raise Refusal("Exertion ignores soak, and has no effects or other kind. Leave that option out.")
    if action.amount != DamageRoll(action.amount.dice):
        raise Refusal("Exertion takes the AP that were spent, as a number or dice. Leave the other words out.")
    roll = outcome.roll_for_all(action.amount.dice)

    def spend(sheet: Vim, ctx: Context) -> Vim:
        if sheet.vim > 0:
            raise Refusal(
                f"Exertion applies only at 0 Vim or less, and {ctx.name} has more. "
                "For an ordinary hit, leave kind out.",
                "had more than 0 Vim",
            )
        ctx.headline, ctx.public = "takes no damage", "exerts themself"
        if roll.total <= 0:
            return sheet
        ctx.show_working(f"Exertion: {roll.total} AP is {roll.total} damage, ignoring soak")
        after = take_hit(sheet, Hit(roll.total), ctx)
        ctx.headline = describe_loss(sheet, after)
        return _bleed(after, ctx) if after.vim == sheet.vim else after

    outcome.update_sheets(action.targets, spend)


def rounds_out(sheet: Vim) -> int:
    return math.ceil(sheet.wounds / 5) + 1


def _explain_death(sheet: Vim, ctx: Context) -> None:
    ctx.explain("Dead", f"Vim is below −{sheet.max_vim}")


def _owe(sheet: Vim, roll: ResistRoll, ctx: Context) -> Vim:
    if ctx.rolls_at_once or len(sheet.owed) >= limits.OWED_ROLLS:
        return _roll_resist(sheet, roll, ctx)[0]
    return replace(sheet, owed=(*sheet.owed, roll))


def make_owed(sheet: Vim, at: int, ctx: Context) -> Vim:
    sheet, headline = _roll_resist(replace(sheet, owed=sheet.owed[:at] + sheet.owed[at + 1 :]), sheet.owed[at], ctx)
    ctx.tell_everyone(headline)
    return sheet


def _roll_resist(sheet: Vim, owed: ResistRoll, ctx: Context) -> tuple[Vim, str]:
    roll = ctx.roll(dice_of(owed.score))
    less_penalty = f"{adjusted(-owed.penalty, 'penalty')} = {roll.total - owed.penalty}" if owed.penalty else ""
    ctx.show_working(f"{owed.title}, {roll}{less_penalty} against {owed.goal}")
    result = owed.result(roll.total)
    match result:
        case Result.STAYS_UP:
            ctx.show_working("No knock-out: the goal is met")
        case Result.KNOCKED_OUT:
            ctx.say(f"Unconscious for {counted(owed.rounds, 'round')}: 1, and 1 more for each 5 Vim lost")
            sheet = replace(sheet, rounds_out=max(sheet.rounds_out, owed.rounds))
        case Result.STABILISES:
            ctx.explain("Stable", "the goal is met, and the bleeding stops")
            sheet = replace(sheet, stable=True)
        case Result.STILL_DYING:
            ctx.say("Still Dying: under the goal, but over half of it")
        case Result.DIES:
            ctx.explain("Dead", "half the goal or less")
            sheet = replace(sheet, dead=True)
    passed = result in (Result.STAYS_UP, Result.STABILISES)
    return sheet.settled(), f"{'passes' if passed else 'fails'} the {owed.title.lower()}"


def dying_goal(wounds: int, rules: VimRules) -> int:
    return wounds + (DYING_GOAL if rules.dying_goal == "10+wounds" else 0)


def next_round(sheet: Vim, ctx: Context) -> Vim:
    if sheet.rounds_out:
        left = sheet.rounds_out - 1
        ctx.headline = f"is out for {counted(left, 'more round')}" if left else "comes round"
        return replace(sheet, rounds_out=left)
    if sheet.state is not State.DYING:
        return sheet
    ctx.tell_everyone("bleeds")
    sheet = replace(sheet, vim=sheet.vim - 1).settled()
    ctx.say(f"Bleeding takes 1 Vim, down to {sheet.vim}")
    if sheet.dead:
        _explain_death(sheet, ctx)
        return sheet
    return _owe(sheet, ResistRoll(ctx.change_number, sheet.resist_score, dying_goal(sheet.wounds, ctx.settings)), ctx)


def add_scar(sheet: Vim, name: str | None, kind: str | None, ctx: Context) -> Vim:
    if name is None:
        raise Refusal("In Vim and Vigor this records a scar. Give it a name.")
    if len(sheet.scars) == limits.LABELS:
        raise Refusal(f"{ctx.name} has {limits.LABELS} scars, which is the limit. /heal with its name removes one.")
    ctx.headline = f"bears a scar: {name}"
    return replace(sheet, scars=(*sheet.scars, name))


def name_scar(sheet: Vim, at: int, name: str | None, ctx: Context) -> Vim:
    return replace(sheet, scars=(*sheet.scars[:at], name or sheet.scars[at], *sheet.scars[at + 1 :]))


def perils(before: Vim, after: Vim, rules: VimRules) -> dict[str, Fraction]:
    wounded = after.vim < before.vim
    knock_out = {}
    if wounded and after.vim > 0:
        goal = rules.knock_out_goal + after.wounds
        knock_out = ResistRoll(0, after.resist_score, goal, after.penalty, rounds_out(after)).odds()
    return {
        "Wounds": Fraction(wounded),
        "Knocks out, after the resist roll": knock_out.get(Result.KNOCKED_OUT, Fraction()),
        "Leaves Dying": Fraction(after.state is State.DYING and (wounded or before.stable)),
        "Kills outright": Fraction(after.dead),
    }
