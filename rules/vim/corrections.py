"""Setting a number or the state by hand."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules import limits, typed
from rules.move import Move
from rules.vim.harm import rounds_out

if TYPE_CHECKING:
    from rules.vim.sheet import Vim

# Each with the field that holds it.
STATS = {
    "vigor": "vigor",
    "max vigor": "max_vigor",
    "vim": "vim",
    "max vim": "max_vim",
    "resist": "resist_score",
    "fortitude": "fortitude",
    "recovery": "recovery_score",
    "soak": "soak",
}


def stats(sheet: Vim) -> dict[str, str]:
    return {stat: str(getattr(sheet, field)) for stat, field in STATS.items()}


def correct(sheet: Vim, stat: str, text: str, move: Move) -> Vim:
    value = typed.whole_number(text, stat)
    if stat == "vim":
        limits.within(stat, value, -limits.NUMBER, sheet.max_vim)
    elif stat == "vigor":
        limits.within(stat, value, 0, sheet.max_vigor)
    sheet = sheet.but(**{STATS[stat]: value})
    return sheet.but(vim=min(sheet.vim, sheet.max_vim), vigor=min(sheet.vigor, sheet.max_vigor)).settled()


def set_state(sheet: Vim, state: str, move: Move) -> Vim:
    if state == "dead":
        return sheet.but(dead=True).settled()
    if state in ("dying", "stable"):
        return sheet.but(dead=False, vim=max(-sheet.max_vim, min(0, sheet.vim)), stable=state == "stable").settled()
    sheet = sheet.but(dead=False, vim=max(1, sheet.vim))
    return sheet.but(rounds_out=(sheet.rounds_out or rounds_out(sheet)) if state == "unconscious" else 0).settled()
