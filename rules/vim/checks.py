"""Rolling a score."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules.move import Check, Move
from rules.refusal import Advice
from rules.vim.rolls import dice_of
from rules.words import adjusted

if TYPE_CHECKING:
    from rules.vim.sheet import Vim


def roll_score(sheet: Vim, check: Check, move: Move) -> Vim:
    if check.dice is not None or check.focus is not None:
        sheet.lacks("dice or focus option", "The score sets the dice, and difficulty is the goal.")
    roll = move.dice.roll(dice_of(check.score))
    total = roll.total - sheet.penalty
    less_penalty = f"{adjusted(-sheet.penalty, f'penalty (Vim {sheet.vim})')} = {total}" if sheet.penalty else ""
    if check.difficulty is None:
        move.headline = f"rolls {total}"
        move.say(f"{roll}{less_penalty}")
    else:
        move.headline = "passes the check" if total >= check.difficulty else "fails the check"
        move.say(f"{roll}{less_penalty} against {check.difficulty}")
    return sheet


def advise_on_resisting(sheet: Vim, chosen: str | None, move: Move) -> Vim:
    owes = f"{move.name} owes one now." if sheet.owed else f"{move.name} owes none."
    raise Advice(f"Vim and Vigor has no stress check. Knock-out and dying rolls are made with /resist. {owes}")
