"""The skill test."""

from collections.abc import Sequence
from typing import NamedTuple

from rules import limits
from rules.core.context import Test
from rules.core.lines import Line
from rules.dice.expression import D20
from rules.dice.rolling import Roll
from rules.games.two_d20.sheet import Context, TwoD20
from rules.text.words import adjusted, counted

USUAL_DICE, MOST_DICE = 2, 5


class Result(NamedTuple):
    passed: bool
    momentum: int
    failed: tuple[int, ...]  # the places of the dice that scored nothing
    has_own_success: bool  # without which no help counts


def number_of_dice(asked_for: int | None) -> int:
    return limits.within("the number of d20s", USUAL_DICE if asked_for is None else asked_for, USUAL_DICE, MOST_DICE)


def roll_d20s(test: Test, ctx: Context) -> list[Roll]:
    return [ctx.roll(D20) for _ in range(number_of_dice(test.dice))]


def successes_on(roll: Roll, score: int, focus: int | None) -> int:
    return 2 if roll.total <= max(1, focus or 0) else int(roll.total <= score)


def is_complication(roll: Roll, sheet: TwoD20) -> bool:
    return roll.total >= 20 - sheet.penalty


def count_successes(
    sheet: TwoD20, test: Test, rolls: Sequence[Roll], ctx: Context, name: str = "", helped: int = 0
) -> Result:
    """Judge the dice and write the test's lines, under its `name` if it has one. `helped` are others' successes.

    The d20s of the roller's mob are rolled here, since nothing rerolls them.
    """
    of_mob = [ctx.roll(D20) for _ in range(test.helpers)]
    difficulty, score = 1 if test.difficulty is None else test.difficulty, test.score + test.modifier
    scored = [successes_on(roll, score, test.focus) for roll in rolls]
    helped += sum(successes_on(roll, score, test.focus) for roll in of_mob)
    successes = sum(scored) + helped if any(scored) else 0
    complications = sum(is_complication(roll, sheet) for roll in (*rolls, *of_mob))
    against = f"{score} ({test.score}{adjusted(test.modifier, 'modifier')})" if test.modifier else str(score)
    focus = f", focus {test.focus}" if test.focus else ""
    faces = ", ".join(roll.result_text for roll in rolls)
    ctx.show_working(f"{name and f'{name}, '}{len(rolls)}d20: {faces} against {against}{focus}")
    if of_mob:
        ctx.show_working(f"The mob assists with {', '.join(roll.result_text for roll in of_mob)}")
    if helped and any(scored):
        ctx.show_working(f"Help adds {counted(helped, 'success', 'successes')}")
    elif helped:
        ctx.show_working("Help does not count for a roll with no success of its own")
    momentum = f": {successes - difficulty} Momentum" if successes > difficulty else ""
    ctx.show_working(f"{counted(successes, 'success', 'successes')}, difficulty {difficulty}{momentum}")
    if complications:
        why = f" (penalty {sheet.penalty}, from injuries)" if sheet.penalty else ""
        rolled = counted(complications, "complication")
        ctx.lines.append(Line(f"{ctx.name} rolls {rolled} on {sheet.complication_range}{why}", to_judge=rolled))
    elif sheet.penalty:
        ctx.show_working(f"No complication on {sheet.complication_range}")
    failed = tuple(place for place, points in enumerate(scored) if not points)
    return Result(successes >= difficulty, max(0, successes - difficulty), failed, any(scored))


def headline_of(result: Result) -> str:
    return "passes the test" if result.passed else "fails the test"


def skill_test(sheet: TwoD20, test: Test, ctx: Context) -> bool:
    result = count_successes(sheet, test, roll_d20s(test, ctx), ctx)
    ctx.headline = headline_of(result)
    return result.passed
