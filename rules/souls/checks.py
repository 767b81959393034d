"""The traits check and the condition roll. A penalty always hurts: it is added to the one and comes off the other."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules.dice import D6, THREE_D6, Roll
from rules.move import Check, Move
from rules.readout import Offer
from rules.souls.tables import FAILS_ON
from rules.words import adjusted

if TYPE_CHECKING:
    from rules.souls.sheet import Souls


def modifier_term(penalty: int, sign: int = -1) -> str:
    return adjusted(sign * penalty, "penalty" if penalty > 0 else "boost")


def less_penalty(roll: Roll, penalty: int, sources: str = "") -> str:
    if not penalty:
        return str(roll)
    return f"{roll}{modifier_term(penalty)}{f' ({sources})' if sources else ''} = {roll.total - penalty}"


def fails_d6(sheet: Souls, what: str, move: Move) -> bool:
    roll = move.dice.roll(D6)
    move.say(f"{what}, {less_penalty(roll, sheet.penalty, sheet.penalty_sources)}, needing {FAILS_ON + 1} or more")
    return roll.total - sheet.penalty <= FAILS_ON


def passes_traits_check(sheet: Souls, trait: int, move: Move, fatigue: int = 0) -> bool:
    roll = move.dice.roll(THREE_D6)
    total = roll.total + sheet.penalty + fatigue
    terms = f"{modifier_term(sheet.penalty, 1)} ({sheet.penalty_sources})" if sheet.penalty else ""
    terms += adjusted(fatigue, "for earlier tending")
    move.say(f"{roll}{f'{terms} = {total}' if terms else ''}, needing under {trait}")
    return total < trait


def traits_check(sheet: Souls, check: Check, move: Move) -> Souls:
    if (check.difficulty, check.dice, check.focus) != (None, None, None):
        sheet.lacks("difficulty, dice or focus option", "A traits check is 3d6 under the score.")
    sheet.require_conscious(move, "make a traits check")
    move.headline = f"{'passes' if passes_traits_check(sheet, check.score, move) else 'fails'} the traits check"
    move.offers.append(Offer("condition", "Condition roll", move.mark, "fleeting"))
    return sheet


def condition_roll(sheet: Souls, move: Move) -> Souls:
    sheet.require_conscious(move, "make a condition roll")
    if not fails_d6(sheet, "Condition roll", move):
        move.headline = "passes the condition roll"
        return sheet
    move.headline = "is drained"
    move.say("Drained: 1 penalty until they rest")
    return sheet.but(drained=True)
