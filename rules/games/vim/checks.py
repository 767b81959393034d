"""Rolling a score."""

from rules.core.context import Test
from rules.games.vim.rolls import dice_of
from rules.games.vim.sheet import Context, Vim
from rules.text.words import adjusted


def total_of(sheet: Vim, test: Test, ctx: Context) -> int:
    """Roll the score, and write its line, with any goal of the test's own."""
    roll = ctx.roll(dice_of(test.score))
    total = roll.total + test.modifier - sheet.penalty
    terms = adjusted(test.modifier, "modifier") + adjusted(-sheet.penalty, f"penalty (Vim {sheet.vim})")
    arithmetic = f"{terms} = {total}" if terms else ""
    against = "" if test.difficulty is None else f" against {test.difficulty}"
    ctx.show_working(f"{roll}{arithmetic}{against}")
    return total


def roll_score(sheet: Vim, test: Test, ctx: Context) -> bool | None:
    total = total_of(sheet, test, ctx)
    if test.difficulty is None:
        ctx.headline = f"rolls {total}"
        return None
    ctx.headline = "passes the check" if total >= test.difficulty else "fails the check"
    return total >= test.difficulty
