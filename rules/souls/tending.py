"""Healing by an amount, cures, and one character tending another."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from rules import limits, typed
from rules.dice import D6
from rules.move import Move
from rules.refusal import Advice, Needless, Refusal
from rules.sheet import Sheet
from rules.souls.checks import less_penalty, passes_traits_check
from rules.souls.days import time_left
from rules.souls.stresses import ease, tell_if_ended
from rules.souls.tables import UNNAMED
from rules.words import listed

if TYPE_CHECKING:
    from rules.souls.sheet import Souls

FATIGUE = 2  # for each earlier attempt that day
ALL_HEALTH = limits.NUMBER


def heal(sheet: Souls, amount: int, kind: str | None, move: Move) -> Souls:
    move.require_open_sheet("heal by an amount")
    kind = typed.choose(kind or "health", sheet.HEAL_KINDS, "something that an amount heals in Souls of the Chaos")
    most = {"health": sheet.max_health - sheet.health, "stress": sheet.stress - 1, "shaken": sheet.shaken}[kind]
    if not (points := min(amount, most)):
        raise Needless(f"That changes nothing: {move.name}'s {kind} is at {sheet.stats()[kind]}.")
    if kind == "health":
        move.say(f"{sheet.health} + {points} = {sheet.health + points}")
        return be_tended(sheet, points, move)
    if kind == "shaken":
        move.headline = f"is {points} less shaken"
        return sheet.but(shaken=sheet.shaken - points)
    move.headline = f"sheds {points} stress"
    eased = ease(sheet, points)
    tell_if_ended(sheet, eased, move)
    return eased


def is_tending(sheet: Souls, kind: str | None) -> bool:
    return kind is None or typed.key(kind) == "health"


def cure(sheet: Souls, kind: str | None, move: Move) -> Souls:
    move.require_open_sheet("cure a wound or stress")
    name = typed.choose(kind or "", [*sheet.HEAL_KINDS, *sheet.cures()], f"something to heal on {move.name}")
    if name not in sheet.cures():
        raise Refusal(f"Say how much to heal: kind {name} needs an amount.")
    move.headline = f"is cured of {'a lasting wound' if name == UNNAMED else name}"
    at = sheet.cures().index(name)
    if at >= len(sheet.wounds):
        at -= len(sheet.wounds)
        return sheet.but(held=sheet.held[:at] + sheet.held[at + 1 :]).settled()
    max_health = min(limits.NUMBER, sheet.max_health + 1)
    move.say(f"Max health rises by 1, to {max_health}")
    return sheet.but(wounds=sheet.wounds[:at] + sheet.wounds[at + 1 :], max_health=max_health).settled()


def tend(sheet: Souls, outcome: str | None, move: Move) -> tuple[Souls, int]:
    sheet.require_conscious(move, "tend anyone")
    if outcome is not None:
        move.require_open_sheet("enter an outcome")
        succeeded = typed.choose(outcome, ("success", "failure"), "an outcome") == "success"
        move.say(f"Outcome: {'success' if succeeded else 'failure'} (entered)")
    elif sheet.instinct:
        succeeded = passes_traits_check(sheet, sheet.instinct, move, FATIGUE * sheet.tended_today)
    else:
        penalty = sheet.penalty if move.settings.modifiers == "all" else 0
        roll = move.dice.roll(D6)
        move.say(f"Tending, {less_penalty(roll, penalty, sheet.penalty_sources)}, needing 6")
        succeeded = roll.total - penalty >= 6
    if not move.headline:
        move.headline, move.towards = "tends wounds", "tends"
    if not sheet.instinct:
        return sheet, int(succeeded)
    move.say(f"An empath's {'success restores all health' if succeeded else 'failure restores 1'}, in about an hour")
    return sheet.but(tended_today=min(limits.NUMBER, sheet.tended_today + 1)), ALL_HEALTH if succeeded else 1


def be_tended(sheet: Souls, health: int, move: Move) -> Souls:
    gained = min(health, sheet.max_health - sheet.health)
    move.headline, move.towards = f"regains {gained or 'no'} health", ""
    if gained and not sheet.health:
        move.say("Awake: health is above 0, and the deadline is lifted")
    return sheet.but(health=sheet.health + gained).settled()


def advise_on_ways_back(sheet: Souls, how: str | None, party: Mapping[str, Sheet], move: Move) -> Souls:
    lines = [f"Souls of the Chaos has no Undefeated, Last Stand or Last Ditch. {move.name} is {sheet.state}."]
    if sheet.deadline:
        lines.append(f"One point of health wakes them. Without it they die {time_left(sheet.deadline)}.")
    awake = {name: ally for name, ally in party.items() if isinstance(ally, type(sheet)) and not ally.state.down}
    healers = sorted(awake, key=lambda name: not awake[name].instinct)
    named = listed((f"{name} (empath)" if awake[name].instinct else name for name in healers), "or", most=8)
    lines.append(f"{named} can tend them with /heal." if named else "Nobody in the party is awake to tend them.")
    raise Advice("\n".join(lines))
