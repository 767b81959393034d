"""Healing, by hand and by time."""

from __future__ import annotations

import math
from itertools import accumulate
from typing import TYPE_CHECKING

from rules import typed
from rules.clock import DAY, Step
from rules.move import Move
from rules.readout import Forecast, Wait
from rules.refusal import Advice, Needless, Refusal
from rules.settings import Settings
from rules.two_d20.injury import Defeat, Injury, healing_order, replaced, without
from rules.words import counted, listed

if TYPE_CHECKING:
    from rules.two_d20.sheet import TwoD20

MINUTES_PER_STRESS = 15
INJURIES_NAMED = 4  # before a card counts them instead
_ALIASES = {"injuries": "injury"}


def heal(sheet: TwoD20, amount: int, kind: str | None, move: Move) -> TwoD20:
    move.require_open_sheet("heal by an amount")
    kind = typed.choose(kind or "stress", sheet.HEAL_KINDS, "something that an amount heals in 2d20", _ALIASES)
    if kind == "stress":
        cleared = min(amount, sheet.stress)
        if not cleared:
            others = " For injuries, add kind: injury." if sheet.injuries else ""
            raise Needless(f"That clears none of {move.name}'s stress, which is at {sheet.stress}.{others}")
        move.headline = f"clears {cleared} stress"
        move.say(f"{sheet.stress} − {cleared} = {sheet.stress - cleared}")
        return sheet.with_stress(sheet.stress - cleared)
    order = [at for at in healing_order(sheet.injuries) if kind == "injury" or sheet.injuries[at].aggravated]
    if not (healed := order[:amount]):
        raise Needless(f"That heals nothing: {move.name} has {len(order)} of that kind of injury.")
    move.headline = f"heals {counted(len(healed), 'injury', 'injuries')}"
    return _mend(sheet, healed, move)


def treat(sheet: TwoD20, kind: str | None, move: Move) -> TwoD20:
    if kind is None:
        outlook = forecast(sheet, move.settings).text or ["Nothing to heal"]
        raise Advice("\n".join([f"{move.name}'s recovery:", *outlook, "To heal now, give /heal an amount."]))
    move.require_open_sheet("heal an injury")
    name = typed.choose(kind, [*sheet.HEAL_KINDS, *sheet.cures()], f"something to heal on {move.name}", _ALIASES)
    if name not in sheet.cures():
        raise Refusal(f"Say how much to heal: kind {name} needs an amount.")
    move.headline = "heals an injury"
    return _mend(sheet, [[injury.name for injury in sheet.injuries].index(name)], move)


def _mend(sheet: TwoD20, positions: list[int], move: Move) -> TwoD20:
    named = [sheet.injuries[position].name for position in positions if sheet.injuries[position].name]
    unnamed = [counted(len(positions) - len(named), "injury", "injuries")] * (len(positions) > len(named))
    move.say(f"Healed: {listed([*unnamed, *named], most=INJURIES_NAMED)}")
    if sheet.defeat:
        move.say("Back up: an injury box is free")
    return sheet.but(injuries=without(sheet.injuries, positions), defeat=None)


def pass_time(sheet: TwoD20, step: Step, move: Move) -> TwoD20:
    days, clock = step.day_ends(sheet.clock)
    sheet = _heal_injuries(_ease_stress(sheet, step, move), days * sheet.healing, move)
    if sheet.defeat and not sheet.defeat.scene_ended:
        if not move.npc:
            move.say("Still Defeated: the ways out closed with the scene")
        sheet = sheet.but(defeat=Defeat(sheet.defeat.mark, scene_ended=True))
    return sheet.but(clock=clock)


def _ease_stress(sheet: TwoD20, step: Step, move: Move) -> TwoD20:
    points, minutes = divmod(sheet.stress_minutes + step.minutes, MINUTES_PER_STRESS)
    cleared = sheet.stress if step.lull else min(points, sheet.stress)
    if cleared:
        move.say(
            f"{cleared} stress clears" + (" in the lull" if step.lull else f": 1 per {MINUTES_PER_STRESS} minutes")
        )
    return sheet.but(stress_minutes=minutes).with_stress(sheet.stress - cleared)


def _heal_injuries(sheet: TwoD20, progress: int, move: Move) -> TwoD20:
    if not progress:
        return sheet
    healed = []
    for position in healing_order(sheet.injuries):
        injury = sheet.injuries[position]
        left = injury.left_to_heal(move.settings)
        if progress < left:
            sheet = sheet.but(injuries=replaced(sheet.injuries, position, progress=injury.progress + progress))
            break
        progress -= left
        healed.append(position)
    if healed:
        sheet = _mend(sheet, healed, move)
    if sheet.injuries:
        _, days = _days_to_heal(sheet, move.settings)[0]
        move.say(f"The next injury heals in {Wait(days=days)}")
    return sheet


def _days_to_heal(sheet: TwoD20, settings: Settings) -> list[tuple[Injury, int]]:
    """Each injury, in the order that they heal, with the days until it does."""
    injuries = [sheet.injuries[position] for position in healing_order(sheet.injuries)]
    needed = accumulate(injury.left_to_heal(settings) for injury in injuries)
    return [(injury, max(1, math.ceil(total / sheet.healing))) for injury, total in zip(injuries, needed, strict=True)]


def forecast(sheet: TwoD20, settings: Settings) -> Forecast:
    calm = Wait(minutes=sheet.stress * MINUTES_PER_STRESS - sheet.stress_minutes) if sheet.stress else Wait()
    lines = [f"Stress clears in {calm}, or in a lull"] if sheet.stress else []
    if not sheet.injuries:
        return Forecast([*lines, "A GM says when they get up"], None) if sheet.defeat else Forecast(lines, calm)
    if not sheet.healing:
        return Forecast([*lines, "Injuries do not mend while healing is 0"], None)
    schedule = _days_to_heal(sheet, settings)
    for injury, days in schedule[:INJURIES_NAMED]:
        unnamed = "An aggravated injury" if injury.aggravated else "An injury"
        lines.append(f"{injury.name or unnamed} heals in {Wait(days=days)}")
    _, days = schedule[-1]
    return Forecast(lines, calm if calm.minutes > days * DAY else Wait(days=days))
