"""The stress check, and gaining and losing stresses."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules import typed
from rules.dice import D6, TWO_D6
from rules.move import Move
from rules.refusal import Needless
from rules.souls.checks import fails_d6
from rules.souls.tables import (
    EFFECTS,
    FAILS_ON,
    MOST_STRESS,
    MOST_STRESSES,
    STRESSES,
    URGES,
    FollowUp,
    HeldStress,
    Stress,
)
from rules.words import listed

if TYPE_CHECKING:
    from rules.souls.sheet import Souls

_ALIASES = {"hideandseek": "Hide & Seek", "shakes": "The Shakes"}


def stress_check(sheet: Souls, chosen: str | None, move: Move) -> Souls:
    if chosen is not None:
        return _give(sheet, chosen, move)
    sheet.require_conscious(move, "make a stress check")
    if not fails_d6(sheet, "Stress check", move):
        move.headline = "passes the stress check"
        return sheet
    move.headline = "fails the stress check"
    if sheet.stress < MOST_STRESS:
        sheet = sheet.but(stress=sheet.stress + 1)
        move.say(f"Stress rises to {sheet.stress}")
    if sheet.stress < MOST_STRESS:
        return sheet
    if len(sheet.held) == MOST_STRESSES:
        move.say("No roll on the table: two stresses is the most")
        return sheet
    return _roll_table(sheet, move)


def _give(sheet: Souls, chosen: str, move: Move) -> Souls:
    move.require_gm("choose a stress")
    stress = Stress(typed.choose(chosen, sheet.STRESS_NAMES, "on the stresses table", _ALIASES))
    if len(sheet.held) == MOST_STRESSES:
        raise Needless(f"{move.name} has two stresses, which is the most. /heal with its name cures one.")
    if stress is Stress.MELT_DOWN and sheet.stacks(stress):
        raise Needless(f"{move.name} has Melt Down already, and it does not stack. Choose another stress.")
    move.headline = f"gains a stress: {stress}"
    return _gain(sheet.but(stress=MOST_STRESS), stress, move)


def _roll_table(sheet: Souls, move: Move) -> Souls:
    while True:
        roll = move.dice.roll(TWO_D6)
        stress = STRESSES[roll.total - 2]
        if stress is not Stress.MELT_DOWN or not sheet.stacks(stress):
            move.say(f"Stresses table, {roll}")
            return _gain(sheet, stress, move)
        move.say(f"Stresses table, {roll} is Melt Down again, so it is rerolled")


def _gain(sheet: Souls, stress: Stress, move: Move) -> Souls:
    move.say(f"{stress}: {EFFECTS[stress]}")
    held = HeldStress(stress)
    if stress in URGES:
        held, line = roll_urge(stress, move)
        move.say(line)
    sheet = sheet.but(held=(*sheet.held, held))
    if sheet.stacks(stress) > 1:
        move.say("A repeat: it stacks, unless rerolled")
        sheet = sheet.with_follow_up(FollowUp("reroll stress", move.mark))
    if stress is Stress.ON_EDGE:
        return sheet.with_follow_up(FollowUp("snap", move.mark))
    if stress is Stress.RABBLE_ROUSING:
        return sheet.with_follow_up(FollowUp("rouse", move.mark))
    if stress is Stress.MELT_DOWN and len(sheet.held) < MOST_STRESSES:
        return _roll_table(sheet, move)
    return sheet


def roll_urge(stress: Stress, move: Move) -> tuple[HeldStress, str]:
    roll = move.dice.roll(D6)
    urge = URGES[stress][roll.total > FAILS_ON]
    return HeldStress(stress, urge), f"{stress}, {roll} → {urge}"


def reroll_stress(sheet: Souls, mark: int, move: Move) -> Souls:
    """What the repeat itself offered goes with it."""
    move.headline = "rerolls a stress"
    pending = tuple(step for step in sheet.pending if step.mark != mark)
    return _roll_table(sheet.but(held=sheet.held[:-1], pending=pending), move)


def ease(sheet: Souls, points: int) -> Souls:
    return sheet.but(stress=max(1, sheet.stress - points)).settled()


def tell_if_ended(before: Souls, after: Souls, move: Move) -> None:
    if before.held and not after.held:
        move.say(f"Stress is down to 1, which ends {listed(dict.fromkeys(held.name for held in before.held))}")
