"""The skill test."""

from rules import limits
from rules.core.context import Test
from rules.dice.expression import D20
from rules.games.two_d20.sheet import Context, TwoD20
from rules.text.words import counted


def skill_test(sheet: TwoD20, test: Test, ctx: Context) -> bool:
    number = limits.within("the number of d20s", 2 if test.dice is None else test.dice, 2, 5)
    difficulty = 1 if test.difficulty is None else test.difficulty
    critical = max(1, test.focus or 0)
    rolls = [ctx.roll(D20) for _ in range(number)]
    successes = sum(2 if roll.total <= critical else roll.total <= test.score for roll in rolls)
    complications = sum(roll.total >= 20 - sheet.penalty for roll in rolls)

    ctx.headline = "passes the test" if successes >= difficulty else "fails the test"
    focus = f", focus {test.focus}" if test.focus else ""
    ctx.say(f"{number}d20: {', '.join(roll.result_text for roll in rolls)} against {test.score}{focus}")
    momentum = f": {successes - difficulty} Momentum" if successes > difficulty else ""
    ctx.say(f"{counted(successes, 'success', 'successes')}, difficulty {difficulty}{momentum}")
    if complications or sheet.penalty:
        why = f" (penalty {sheet.penalty}, from injuries)" if sheet.penalty else ""
        found = counted(complications, "complication") if complications else "No complication"
        ctx.say(f"{found} on {sheet.complication_range}{why}")
    return successes >= difficulty
