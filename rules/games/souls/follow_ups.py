"""The buttons that the tables leave open."""

from collections.abc import Sequence
from typing import Literal

import msgspec

from rules import limits
from rules.core.action import Action
from rules.core.outcome import Outcome
from rules.core.rights import GmOnly, Owns, Right
from rules.games.souls.harm import name_wound
from rules.games.souls.sheet import Context, Souls, SoulsRules
from rules.games.souls.stresses import check_stress, reroll_stress
from rules.refusal import MomentPassed
from rules.values import replace


class RollOnTable(Action, frozen=True):
    verb: Literal["name wound", "reroll wound", "reroll stress"]
    change_number: limits.Serial = msgspec.field(name="mark")

    KIND = "offer"

    def rights(self) -> Sequence[Right]:
        return [Owns(self.targets)]


class SpreadStress(Action, frozen=True):
    """The targets are the allies who make a stress check."""

    by: limits.Serial
    verb: Literal["snap", "rouse"]
    change_number: limits.Serial = msgspec.field(name="mark")

    KIND = "roll"

    def rights(self) -> Sequence[Right]:
        return [GmOnly("roll for all the allies") if self.verb == "rouse" else Owns(self.targets)]

    def agents(self) -> tuple[int, ...]:
        return (self.by,)


def _use_up(sheet: Souls, verb: str, change_number: int) -> Souls:
    others = tuple(step for step in sheet.pending if (step.verb, step.change_number) != (verb, change_number))
    if others == sheet.pending:
        raise MomentPassed
    return replace(sheet, pending=others)


def roll_on_table(sheet: Souls, action: RollOnTable, ctx: Context) -> Souls:
    sheet = _use_up(sheet, action.verb, action.change_number)
    if action.verb == "reroll stress":
        return reroll_stress(sheet, action.change_number, ctx)
    at = len(sheet.wounds) - 1
    if action.verb == "name wound":
        at -= sheet.wounds[::-1].index("")
    sheet = name_wound(sheet, at, None, ctx)
    ctx.headline = f"{'names' if action.verb == 'name wound' else 'rerolls'} a lasting wound: {sheet.wounds[at]}"
    return sheet


def spread_stress(outcome: Outcome[Souls, SoulsRules], action: SpreadStress) -> None:
    def spread(sheet: Souls, ctx: Context) -> Souls:
        if action.verb == "rouse":
            ctx.tell_everyone("spreads their stress")
            ctx.towards = "spreads stress to"
        else:
            ctx.tell_everyone("snaps at an ally")
            ctx.towards = "snaps at"
        return _use_up(sheet, action.verb, action.change_number)

    outcome.update_sheets([action.by], spread)
    outcome.update_sheets(action.targets, check_stress)
