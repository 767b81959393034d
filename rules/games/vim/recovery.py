"""Recovery, stabilising, and healing by the day."""

import math
from typing import Self

from rules import limits
from rules.actions.turns import after_their_turn
from rules.core.action import GmAction, OwnerAction, SheetEdit
from rules.core.cast import Cast
from rules.core.character import Character
from rules.core.clock import Step
from rules.core.days_within import note_days
from rules.core.outcome import Outcome, living
from rules.core.readout import Forecast, State, Wait
from rules.dice.chance import spread_of
from rules.games.vim.harm import dying_goal
from rules.games.vim.rolls import dice_of
from rules.games.vim.sheet import Care, Context, Vim, VimRules
from rules.refusal import Needless, Refusal
from rules.text.words import counted, percent
from rules.values import replace

CARE = {"strenuous": 0, "low": 1, "bed rest": 2, "competent": 3, "hospital": 4}
RECOVERY_AP = 10


class Recover(OwnerAction, frozen=True):
    fighting: limits.Ids = ()  # those of them whose turn it takes

    KIND, NOUN, COMMAND = "heal", "Recovery action", "/heal"
    TARGETS_ACT = True

    def with_surroundings(self, cast: Cast) -> Self:
        return replace(self, fighting=cast.fighting(self.targets))


class Stabilise(GmAction, frozen=True):
    KIND, NOUN = "heal", "stabilising"
    PHRASE = "stabilise someone"


class SetCare(SheetEdit, frozen=True):
    level: Care

    KIND, NOUN, COMMAND = "edit", "levels of care", "/care"
    PHRASE = "set the level of care"


def heal(sheet: Vim, amount: int, kind: str, ctx: Context) -> Vim:
    if kind == "stabilise":
        raise Refusal("Stabilising takes no amount. Leave it out.")
    if kind == "vigor":
        return _regain_vigor(sheet, amount, ctx)
    if not (gained := min(amount, sheet.wounds)):
        raise Needless(f"That restores no Vim: {ctx.name} has {sheet.vim} of {sheet.max_vim}.", "had no Vim to regain")
    ctx.headline = f"regains {gained} Vim"
    ctx.say(f"{sheet.vim} + {gained} = {sheet.vim + gained}")
    return _regain_vim(sheet, gained, ctx)


def _regain_vigor(sheet: Vim, amount: int, ctx: Context) -> Vim:
    if not (gained := min(amount, sheet.max_vigor - sheet.vigor)):
        others = " For wounds, give an amount and kind: vim." if sheet.wounds else ""
        raise Needless(
            f"That restores no Vigor: {ctx.name} has {sheet.vigor} of {sheet.max_vigor}.{others}",
            "had no Vigor to regain",
        )
    ctx.headline = f"regains {gained} Vigor"
    ctx.say(f"{sheet.vigor} + {gained} = {sheet.vigor + gained}")
    return replace(sheet, vigor=sheet.vigor + gained)


def _regain_vim(sheet: Vim, gained: int, ctx: Context) -> Vim:
    if sheet.vim <= 0 < sheet.vim + gained:
        ctx.explain("Awake", "Vim is above 0")
    return replace(sheet, vim=sheet.vim + gained).settled()


def remove_scar(sheet: Vim, at: int, ctx: Context) -> Vim:
    ctx.headline = f"loses a scar: {sheet.scars[at]}"
    return replace(sheet, scars=sheet.scars[:at] + sheet.scars[at + 1 :])


def is_winded(sheet: Vim) -> bool:
    can_recover = sheet.recovery_score and sheet.max_vigor and not (sheet.state.down or sheet.owed)
    return bool(can_recover) and 2 * sheet.vigor <= sheet.max_vigor


def recover(outcome: Outcome[Vim, VimRules], action: Recover) -> None:
    def for_one(who: Character[Vim], ctx: Context) -> Character[Vim]:
        sheet = living(who)
        if who.id in action.fighting and not sheet.state.down:
            if sheet.owed:
                raise Needless(f"{who.name} owes a roll, and must make it first. See /resist.", "owed a roll")
            who = after_their_turn(outcome, who, "Recovery")
        return replace(who, sheet=_recovered(sheet, ctx))

    outcome.update_characters(action.targets, for_one)


def _recovered(sheet: Vim, ctx: Context) -> Vim:
    if sheet.state.down:
        raise Needless(
            f"{ctx.name} is {sheet.state} and cannot take the Recovery action. /undefeated lists the ways back.",
            f"was {sheet.state}",
        )
    if not sheet.recovery_score:
        raise Needless(f"{ctx.name} has no recovery stat. Give /heal an amount, or set recovery with /character set.")
    ctx.say(f"Recovery action: {RECOVERY_AP} AP for up to {sheet.recovery_score} Vigor")
    return _regain_vigor(sheet, sheet.recovery_score, ctx)


def stabilise(sheet: Vim, action: Stabilise, ctx: Context) -> Vim:
    if sheet.state is not State.DYING:
        raise Needless(f"{ctx.name} is {sheet.state}. Only someone Dying can be stabilised.", "was not Dying")
    ctx.tell_everyone("stops bleeding")
    ctx.say("Stabilised by a GM")
    return replace(sheet, stable=True).settled()


def _daily_vim(sheet: Vim, rested: bool = True) -> int:
    care = CARE[sheet.care] if rested else min(CARE[sheet.care], CARE["low"])
    return (1 + sheet.fortitude // 10) * care


def _rate(sheet: Vim) -> str:
    return f"{_daily_vim(sheet)} Vim a day: {1 + sheet.fortitude // 10} × {CARE[sheet.care]} for care ({sheet.care})"


def set_care(sheet: Vim, action: SetCare, ctx: Context) -> Vim:
    if action.level == sheet.care:
        raise Needless(f"{ctx.name}'s care is {action.level} already.")
    sheet = replace(sheet, care=action.level)
    ctx.tell_everyone(f"has new care: {action.level}")
    ctx.say(f"Heals {_rate(sheet)}")
    return sheet


def pass_time(sheet: Vim, step: Step, ctx: Context) -> Vim:
    days = [0] if sheet.rounds_out or sheet.vigor < sheet.max_vigor else []
    if daily := _daily_vim(sheet, step.rested):
        to_wake, to_be_whole = 1 - sheet.vim, sheet.wounds
        days += [math.ceil(vim / daily) for vim in (to_wake, to_be_whole) if vim > 0]
    note_days(days, _after_step, sheet, step, ctx)
    return _after_step(sheet, step, ctx)


def _after_step(sheet: Vim, step: Step, ctx: Context) -> Vim:
    days, _ = step.day_ends(sheet.clock)
    if sheet.rounds_out:
        ctx.explain("Awake", "the knock-out is over")
        sheet = replace(sheet, rounds_out=0)
    daily = _daily_vim(sheet, step.rested)
    if gained := min(sheet.wounds, days * daily):
        capped = ": with no rest, care counts as low" if daily < _daily_vim(sheet) else ""
        ctx.say(f"{gained} Vim heals, at {daily} a day{capped}")
        sheet = _regain_vim(sheet, gained, ctx)
        if not sheet.wounds and sheet.care != "low":
            ctx.say(f"Vim is full, so care goes from {sheet.care} back to low")
            sheet = replace(sheet, care="low")
    elif days and sheet.wounds:
        ctx.say("No Vim heals: the days were strenuous")
    if (step.lull or step.minutes) and not sheet.state.down and sheet.vigor < sheet.max_vigor:
        ctx.say(f"{sheet.max_vigor - sheet.vigor} Vigor returns")
        sheet = replace(sheet, vigor=sheet.max_vigor)
    return sheet


def chance_of_living(sheet: Vim, rules: VimRules) -> float:
    """Return the chance that someone Dying, unaided, passes a dying roll before a roll or the bleeding kills."""
    spread = spread_of(dice_of(sheet.resist_score))
    coming = (dying_goal(wounds, rules) for wounds in range(sheet.wounds + 1, 2 * sheet.max_vim + 1))
    still_dying, lives = 1.0, 0.0
    for goal in [*(roll.goal for roll in sheet.owed), *coming]:
        fails, dies = spread.share_under(goal), spread.share_under(min(goal, goal // 2 + 1))
        lives += still_dying * (1 - fails)
        still_dying *= fails - dies
        if still_dying < 1e-12 or fails == 1:
            break
    return lives


def next_steps(sheet: Vim, rules: VimRules) -> list[str]:
    if sheet.state is State.UNCONSCIOUS:
        return [f"Wakes after {counted(sheet.rounds_out, 'more round')}, or when the scene ends"]
    if sheet.state is State.STABLE:
        daily = _daily_vim(sheet)
        when = f"in {Wait(days=math.ceil((1 - sheet.vim) / daily))}" if daily else "never on strenuous days"
        return [f"Wakes at 1 Vim: {when}, or sooner by /heal kind: vim or better /care"]
    lines = [f"Chance of living without help: {percent(chance_of_living(sheet, rules))}"]
    if sheet.vim == -sheet.max_vim:
        lines.append("The next round's bleeding kills, with no roll")
    elif not sheet.owed:  # whose own goal is the one that matters now
        goal = dying_goal(sheet.wounds + 1, rules)
        lines.append(
            f"Each round takes 1 Vim, then they roll {dice_of(sheet.resist_score)}. "
            f"Next round, a roll of {goal} or more stabilises them. A roll of {goal // 2} or less kills them"
        )
    return [*lines, "/heal kind: stabilise stops the bleeding", f"Healing {1 - sheet.vim} Vim wakes them"]


def forecast(sheet: Vim, rules: VimRules) -> Forecast:
    if sheet.state is State.DYING:
        return Forecast([], None)
    winded = sheet.vigor < sheet.max_vigor
    lines = ["Vigor returns in the next lull"] if winded and not sheet.stable else []
    if not sheet.wounds:
        return Forecast(lines, Wait(minutes=1 if winded or sheet.rounds_out else 0))
    if not (daily := _daily_vim(sheet)):
        return Forecast([*lines, "No Vim heals on strenuous days: see /care"], None)
    return Forecast([*lines, f"Heals {_rate(sheet)}"], Wait(days=math.ceil(sheet.wounds / daily)))
