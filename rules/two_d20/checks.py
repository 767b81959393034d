"""The skill test."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules import limits
from rules.dice import D20
from rules.move import Check, Move
from rules.words import counted

if TYPE_CHECKING:
    from rules.two_d20.sheet import TwoD20


def complication_range(penalty: int) -> str:
    return f"{20 - penalty}-20" if penalty else "20"


def skill_test(sheet: TwoD20, check: Check, move: Move) -> TwoD20:
    number = limits.within("the number of d20s", 2 if check.dice is None else check.dice, 2, 5)
    difficulty = 1 if check.difficulty is None else check.difficulty
    critical = max(1, check.focus or 0)
    rolls = [move.dice.roll(D20) for _ in range(number)]
    successes = sum(2 if roll.total <= critical else roll.total <= check.score for roll in rolls)
    complications = sum(roll.total >= 20 - sheet.penalty for roll in rolls)

    faces = ", ".join(f"{roll.total} (entered)" if roll.entered else str(roll.total) for roll in rolls)
    move.headline = "passes the test" if successes >= difficulty else "fails the test"
    move.say(f"{number}d20: {faces} against {check.score}" + (f", focus {check.focus}" if check.focus else ""))
    move.say(f"{counted(successes, 'success', 'successes')}, difficulty {difficulty}")
    if complications or sheet.penalty:
        why = f" (penalty {sheet.penalty}, from injuries)" if sheet.penalty else ""
        found = counted(complications, "complication") if complications else "No complication"
        move.say(f"{found} on {complication_range(sheet.penalty)}{why}")
    return sheet
