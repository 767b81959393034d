"""Rolling a score."""

from rules.core.context import Test
from rules.games.vim.rolls import dice_of
from rules.games.vim.sheet import Context, Vim
from rules.text.words import adjusted


def roll_score(sheet: Vim, test: Test, ctx: Context) -> bool | None:
    roll = ctx.roll(dice_of(test.score))
    total = roll.total + test.modifier - sheet.penalty
    terms = adjusted(test.modifier, "modifier") + adjusted(-sheet.penalty, f"penalty (Vim {sheet.vim})")
    arithmetic = f"{terms} = {total}" if terms else ""
    if test.difficulty is None:
        ctx.headline = f"rolls {total}"
        ctx.show_working(f"{roll}{arithmetic}")
        return None
    ctx.headline = "passes the check" if total >= test.difficulty else "fails the check"
    ctx.show_working(f"{roll}{arithmetic} against {test.difficulty}")
    return total >= test.difficulty
