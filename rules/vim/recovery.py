"""Recovery, stabilising, and healing by the day."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING

from rules import typed
from rules.clock import Step
from rules.move import Move
from rules.readout import Forecast, State, Wait
from rules.refusal import Advice, Needless, Refusal
from rules.settings import Settings
from rules.sheet import Sheet
from rules.words import counted

if TYPE_CHECKING:
    from rules.vim.sheet import Vim

CARE = {"strenuous": 0, "low": 1, "bed rest": 2, "competent": 3, "hospital": 4}
RECOVERY_AP = 10
_ALIASES = {"stabilize": "stabilise", "vigour": "vigor"}


def heal(sheet: Vim, amount: int, kind: str | None, move: Move) -> Vim:
    move.require_open_sheet("heal by an amount")
    kind = typed.choose(kind or "vigor", sheet.HEAL_KINDS, "a kind of healing in Vim and Vigor", _ALIASES)
    if kind == "stabilise":
        raise Refusal("Stabilising takes no amount. Leave it out.")
    if kind == "vigor":
        return _regain_vigor(sheet, amount, move)
    if not (gained := min(amount, sheet.wounds)):
        raise Needless(f"That restores no Vim: {move.name} has {sheet.vim} of {sheet.max_vim}.")
    move.headline = f"regains {gained} Vim"
    move.say(f"{sheet.vim} + {gained} = {sheet.vim + gained}")
    return _regain_vim(sheet, gained, move)


def _regain_vigor(sheet: Vim, amount: int, move: Move) -> Vim:
    if not (gained := min(amount, sheet.max_vigor - sheet.vigor)):
        others = " For wounds, give an amount and kind: vim." if sheet.wounds else ""
        raise Needless(f"That restores no Vigor: {move.name} has {sheet.vigor} of {sheet.max_vigor}.{others}")
    move.headline = f"regains {gained} Vigor"
    move.say(f"{sheet.vigor} + {gained} = {sheet.vigor + gained}")
    return sheet.but(vigor=sheet.vigor + gained)


def _regain_vim(sheet: Vim, gained: int, move: Move) -> Vim:
    if sheet.vim <= 0 < sheet.vim + gained:
        move.say("Awake: Vim is above 0")
    return sheet.but(vim=sheet.vim + gained).settled()


def treat(sheet: Vim, kind: str | None, move: Move) -> Vim:
    if kind is not None:
        kind = typed.choose(kind, [*sheet.HEAL_KINDS, *sheet.scars], f"something to heal on {move.name}", _ALIASES)
    if kind in sheet.scars:
        move.require_open_sheet("remove a scar")
        move.headline = f"loses a scar: {kind}"
        at = sheet.scars.index(kind)
        return sheet.but(scars=sheet.scars[:at] + sheet.scars[at + 1 :])
    if kind == "stabilise":
        return _stabilise(sheet, move)
    if kind == "vim":
        raise Refusal("Say how much to heal: kind vim needs an amount.")
    if sheet.state.down:
        raise Needless(
            f"{move.name} is {sheet.state} and cannot take the Recovery action. /undefeated lists the ways back."
        )
    if not sheet.recovery_score:
        raise Needless(f"{move.name} has no recovery stat. Give /heal an amount, or set recovery with /character set.")
    move.say(f"Recovery action: {RECOVERY_AP} AP for up to {sheet.recovery_score} Vigor")
    return _regain_vigor(sheet, sheet.recovery_score, move)


def _stabilise(sheet: Vim, move: Move) -> Vim:
    move.require_gm("stabilise someone")
    if sheet.state is not State.DYING:
        raise Needless(f"{move.name} is {sheet.state}. Only someone Dying can be stabilised.")
    move.headline = "stops bleeding"
    move.say("Stabilised by a GM. They wake at 1 Vim")
    return sheet.but(stable=True).settled()


def _daily_vim(sheet: Vim) -> int:
    return (1 + sheet.fortitude // 10) * CARE[sheet.care]


def _rate(sheet: Vim) -> str:
    return f"{_daily_vim(sheet)} Vim a day: {1 + sheet.fortitude // 10} × {CARE[sheet.care]} for care ({sheet.care})"


def set_care(sheet: Vim, level: str, move: Move) -> Vim:
    move.require_open_sheet("set the level of care")
    level = typed.choose(level, CARE, "a level of care")
    if level == sheet.care:
        raise Needless(f"{move.name}'s care is {level} already.")
    sheet = sheet.but(care=level)
    move.headline = f"has new care: {level}"
    move.say(f"Heals {_rate(sheet)}")
    return sheet


def pass_time(sheet: Vim, step: Step, move: Move) -> Vim:
    days, clock = step.day_ends(sheet.clock)
    if sheet.rounds_out:
        move.say("Awake: the knock-out is over")
    sheet = sheet.but(clock=clock, rounds_out=0)
    if gained := min(sheet.wounds, days * _daily_vim(sheet)):
        move.say(f"{gained} Vim heals, at {_daily_vim(sheet)} a day")
        sheet = _regain_vim(sheet, gained, move)
    elif days and sheet.wounds:
        move.say("No Vim heals: the days were strenuous")
    if (step.lull or step.minutes) and not sheet.state.down and sheet.vigor < sheet.max_vigor:
        move.say(f"{sheet.max_vigor - sheet.vigor} Vigor returns")
        sheet = sheet.but(vigor=sheet.max_vigor)
    return sheet


def forecast(sheet: Vim, settings: Settings) -> Forecast:
    if sheet.state is State.DYING:
        rounds = counted(sheet.vim + sheet.max_vim + 1, "round")
        return Forecast([f"Bleeds to death within {rounds}, unless stabilised"], None)
    winded = sheet.vigor < sheet.max_vigor
    lines = ["Vigor returns in the next lull"] if winded and not sheet.stable else []
    if not sheet.wounds:
        return Forecast(lines, Wait(minutes=int(winded or sheet.rounds_out > 0)))
    if not (daily := _daily_vim(sheet)):
        return Forecast([*lines, "No Vim heals on strenuous days: see /care"], None)
    lines.append(f"Heals {_rate(sheet)}")
    if sheet.stable:
        lines.append(f"Wakes in {Wait(days=math.ceil((1 - sheet.vim) / daily))}")
    return Forecast(lines, Wait(days=math.ceil(sheet.wounds / daily)))


def advise_on_ways_back(sheet: Vim, how: str | None, party: Mapping[str, Sheet], move: Move) -> Vim:
    ways = {
        State.UNCONSCIOUS: [f"They wake after {counted(sheet.rounds_out, 'more round')}, or when the scene ends."],
        State.DYING: [
            "Passing a round's dying roll (/resist) makes them Stable, and so does a GM's /heal kind: stabilise.",
            "Healing to 1 Vim wakes them. A GM may allow one action: /damage kind: exertion.",
        ],
        State.STABLE: ["They wake at 1 Vim, by /heal kind: vim or by days of /care."],
    }.get(sheet.state, ["They are able to act."])
    heading = f"Vim and Vigor has no Undefeated, Last Stand or Last Ditch. {move.name} is {sheet.state}."
    raise Advice("\n".join([heading, *ways]))
