"""The buttons that the tables and the traits check leave open."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules.move import Move
from rules.readout import Offer
from rules.refusal import MomentPassed
from rules.souls.checks import condition_roll
from rules.souls.harm import reroll_wound, wound_repeats
from rules.souls.stresses import reroll_stress
from rules.souls.tables import FollowUpVerb, Stress

if TYPE_CHECKING:
    from rules.souls.sheet import Souls

_OFFERS = {
    "name wound": Offer("name wound", "Use the wounds table", 0),
    "reroll wound": Offer("reroll wound", "Reroll wound", 0),
    "reroll stress": Offer("reroll stress", "Reroll stress", 0),
    "snap": Offer("snap", "Stress check for one ally", 0, "ally"),
    "rouse": Offer("rouse", "Stress check for all allies", 0, "allies"),
}


def has_cause(sheet: Souls, verb: FollowUpVerb) -> bool:
    match verb:
        case "name wound":
            return "" in sheet.wounds
        case "reroll wound":
            return wound_repeats(sheet)
        case "reroll stress":
            return len(sheet.held) == 2 and sheet.held[0].name is sheet.held[1].name
        case "snap":
            return sheet.stacks(Stress.ON_EDGE) > 0
        case "rouse":
            return sheet.stacks(Stress.RABBLE_ROUSING) > 0


def offers(sheet: Souls) -> list[Offer]:
    return [_OFFERS[step.verb]._replace(mark=step.mark) for step in sheet.pending]


def accept(sheet: Souls, verb: str, mark: int, move: Move) -> Souls:
    if verb == "condition":
        move.require_gm("call for a condition roll")
        return condition_roll(sheet, move)
    others = tuple(step for step in sheet.pending if (step.verb, step.mark) != (verb, mark))
    if others == sheet.pending:
        raise MomentPassed
    sheet = sheet.but(pending=others)
    if verb == "name wound":
        return sheet.lasting_wound(None, False, None, move)
    if verb == "reroll wound":
        return reroll_wound(sheet, move)
    if verb == "reroll stress":
        return reroll_stress(sheet, mark, move)
    if verb == "rouse":
        move.require_gm("roll for all the allies")
        move.headline, move.towards = "spreads their stress", "spreads stress to"
    else:
        move.headline, move.towards = "snaps at an ally", "snaps at"
    return sheet
