"""Hits, knock-outs, bleeding and scars."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from rules import limits, typed
from rules.move import Hit, Move
from rules.readout import State
from rules.refusal import Refusal
from rules.vim.rolls import ResistRoll, Result, dice_of
from rules.words import adjusted, counted, listed

if TYPE_CHECKING:
    from rules.vim.sheet import Vim

BASE_GOAL = 10


def damage(sheet: Vim, hit: Hit, move: Move) -> Vim:
    kind = sheet.damage_kind(hit)
    if kind == "exertion":
        points = _exert(sheet, hit, move)
    else:
        points = sheet.past_soak(hit, move, "direct damage" if kind else "damage")
    if not points:
        return sheet
    vigor_lost = 0 if kind == "direct" else min(points, sheet.vigor)
    vim_lost = points - vigor_lost
    losses = [f"{vigor_lost} Vigor"] * bool(vigor_lost) + [f"{vim_lost} Vim"] * bool(vim_lost)
    move.headline = f"loses {listed(losses)}"
    sheet = sheet.but(vigor=sheet.vigor - vigor_lost, vim=sheet.vim - vim_lost)
    if not vim_lost and kind != "exertion":
        return sheet
    if sheet.vim > 0:
        roll = ResistRoll(move.mark, sheet.resist_score, BASE_GOAL + sheet.wounds, sheet.penalty, rounds_out(sheet))
        if not move.rolls_at_once:
            move.say(
                f"Losing Vim calls for a roll against {BASE_GOAL} + {counted(sheet.wounds, 'wound')} = {roll.goal}"
            )
        return _owe(sheet, roll, move)
    sheet = sheet.but(stable=False).settled()
    move.say(_bled_out(sheet) if sheet.dead else "Dying: at 0 Vim or less, each round takes 1 more")
    return sheet


def _exert(sheet: Vim, hit: Hit, move: Move) -> int:
    move.require_gm("allow exertion")
    if sheet.vim > 0:
        raise Refusal(f"Exertion is an action at 0 Vim or less, and {move.name} has more. Leave kind out for a hit.")
    if hit.soak is not None:
        raise Refusal("Exertion ignores soak. Leave that option out.")
    move.headline = "takes no damage"
    move.say(f"Exertion: {hit.amount} AP is {hit.amount} damage, ignoring soak")
    return hit.amount


def rounds_out(sheet: Vim) -> int:
    return math.ceil(sheet.wounds / 5) + 1


def _bled_out(sheet: Vim) -> str:
    return f"Dead: Vim is below −{sheet.max_vim}"


def _owe(sheet: Vim, roll: ResistRoll, move: Move) -> Vim:
    return _make(sheet, roll, move)[0] if move.rolls_at_once else sheet.but(owed=(*sheet.owed, roll))


def resist(sheet: Vim, mark: int | None, move: Move) -> Vim:
    at = sheet.owed_position(mark, move, "Losing Vim calls for one, and /check rolls any other score.")
    sheet, move.headline = _make(sheet.but(owed=sheet.owed[:at] + sheet.owed[at + 1 :]), sheet.owed[at], move)
    return sheet


def _make(sheet: Vim, owed: ResistRoll, move: Move) -> tuple[Vim, str]:
    roll = move.dice.roll(dice_of(owed.score))
    less_penalty = f"{adjusted(-owed.penalty, 'penalty')} = {roll.total - owed.penalty}" if owed.penalty else ""
    move.say(f"{owed.title}, {roll}{less_penalty} against {owed.goal}")
    result = owed.result(roll.total)
    match result:
        case Result.STAYS_UP:
            move.say("No knock-out: the goal is met")
        case Result.KNOCKED_OUT:
            move.say(f"Unconscious for {counted(owed.rounds, 'round')}: 1 for each 5 wounds, plus 1")
            sheet = sheet.but(rounds_out=max(sheet.rounds_out, owed.rounds))
        case Result.STABILISES:
            move.say("Stable: the goal is met, and the bleeding stops")
            sheet = sheet.but(stable=True)
        case Result.STILL_DYING:
            move.say("Still Dying: under the goal, but over half of it")
        case Result.DIES:
            move.say("Dead: half the goal or less")
            sheet = sheet.but(dead=True)
    passed = result in (Result.STAYS_UP, Result.STABILISES)
    return sheet.settled(), f"{'passes' if passed else 'fails'} the {owed.title.lower()}"


def next_round(sheet: Vim, move: Move) -> Vim:
    if sheet.rounds_out:
        move.headline = "comes round" if sheet.rounds_out == 1 else "is still out"
        return sheet.but(rounds_out=sheet.rounds_out - 1)
    if sheet.state is not State.DYING:
        return sheet
    move.headline = "bleeds"
    sheet = sheet.but(vim=sheet.vim - 1).settled()
    move.say(f"Bleeding takes 1 Vim, down to {sheet.vim}")
    if sheet.dead:
        move.say(_bled_out(sheet))
        return sheet
    goal = sheet.wounds + (BASE_GOAL if move.settings.dying_goal == "10+wounds" else 0)
    return _owe(sheet, ResistRoll(move.mark, sheet.resist_score, goal), move)


def scar(sheet: Vim, name: str | None, new: bool, kind: str | None, move: Move) -> Vim:
    move.require_open_sheet("record a scar")
    if kind is not None:
        sheet.lacks("kinds of scar", "Leave kind out.")
    if name is None:
        raise Refusal("In Vim and Vigor this records a scar. Give it a name.")
    if len(sheet.scars) == limits.LABELS:
        raise Refusal(f"{move.name} has {limits.LABELS} scars, which is the limit. /heal with its name removes one.")
    name = typed.name(name, "A scar's name")
    move.headline = f"bears a scar: {name}"
    return sheet.but(scars=(*sheet.scars, name))
