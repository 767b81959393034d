"""Healing, by hand and by time."""

import math
from itertools import accumulate

from rules.core.clock import Step
from rules.core.days_within import note_days
from rules.core.readout import Forecast, Wait
from rules.dice.durations import DAY
from rules.games.two_d20.sheet import MINUTES_PER_STRESS, ONE_DAY, Context, Injury, TwoD20, TwoD20Rules
from rules.refusal import Needless
from rules.text.words import counted, listed
from rules.values import replace

INJURIES_NAMED = 4  # before a card counts them instead


def _healing_order(sheet: TwoD20) -> list[int]:
    """Return the injuries' positions: ordinary ones first, and the oldest first."""
    return sorted(range(len(sheet.injuries)), key=lambda position: sheet.injuries[position].aggravated)


def _left_to_heal(injury: Injury, rules: TwoD20Rules) -> int:
    days = rules.aggravated_days if injury.aggravated else rules.injury_days
    return max(0, days * ONE_DAY - injury.progress)


def heal(sheet: TwoD20, amount: int, kind: str, ctx: Context) -> TwoD20:
    if kind == "stress":
        cleared = min(amount, sheet.stress)
        if not cleared:
            others = " For injuries, add kind: injury." if sheet.injuries else ""
            raise Needless(
                f"That clears none of {ctx.name}'s stress, which is at {sheet.stress}.{others}",
                "had no stress to clear",
            )
        ctx.headline = f"clears {cleared} stress"
        ctx.say(f"{sheet.stress} − {cleared} = {sheet.stress - cleared}")
        return sheet.with_stress(sheet.stress - cleared)
    order = [at for at in _healing_order(sheet) if kind == "injury" or sheet.injuries[at].aggravated]
    if not (healed := order[:amount]):
        raise Needless(f"That heals nothing: {ctx.name} has {len(order)} of that kind of injury.", "had no such injury")
    ctx.headline = f"heals {counted(len(healed), 'injury', 'injuries')}"
    return _mend(sheet, healed, ctx)


def cure(sheet: TwoD20, position: int, ctx: Context) -> TwoD20:
    ctx.headline = "heals an injury"
    return _mend(sheet, [position], ctx)


def _mend(sheet: TwoD20, positions: list[int], ctx: Context) -> TwoD20:
    healed = [sheet.injuries[position].name for position in positions if sheet.injuries[position].name]
    if unnamed := len(positions) - len(healed):
        healed.insert(0, counted(unnamed, "injury", "injuries"))
    ctx.say(f"Healed: {listed(healed, most=INJURIES_NAMED)}")
    if sheet.defeat:
        ctx.explain("Back up", "an injury box is free")
    injuries = sheet.injuries_without(positions)
    return replace(sheet, injuries=injuries, defeat=None, treated=sheet.treated and bool(injuries))


def pass_time(sheet: TwoD20, step: Step, ctx: Context) -> TwoD20:
    days = [days for _, days in _days_to_heal(sheet, ctx.settings)] if sheet.healing else []
    if sheet.stress:
        days.append(0 if step.lull else (sheet.clock + _minutes_to_calm(sheet)) // DAY)
    note_days(days, _after_step, sheet, step, ctx)
    return _after_step(sheet, step, ctx)


def _minutes_to_calm(sheet: TwoD20) -> int:
    return sheet.stress * MINUTES_PER_STRESS - sheet.stress_minutes


def _after_step(sheet: TwoD20, step: Step, ctx: Context) -> TwoD20:
    days, _ = step.day_ends(sheet.clock)
    sheet = _heal_injuries(_ease_stress(sheet, step, ctx), days * sheet.daily_healing, ctx)
    if days:
        sheet = replace(sheet, treatment_tried_by=())
    if sheet.defeat and not sheet.defeat.scene_ended:
        sheet = replace(sheet, defeat=replace(sheet.defeat, scene_ended=True, last_ditch_used=False, may_attack=False))
        if not ctx.npc:
            ctx.say("Still Defeated. The scene is over, so it is too late for Undefeated, Last Stand or Last Ditch")
    return sheet


def _ease_stress(sheet: TwoD20, step: Step, ctx: Context) -> TwoD20:
    points, minutes = divmod(sheet.stress_minutes + step.minutes, MINUTES_PER_STRESS)
    cleared = sheet.stress if step.lull else min(points, sheet.stress)
    if cleared:
        ctx.say(f"{cleared} stress clears" + (" in the lull" if step.lull else f": 1 per {MINUTES_PER_STRESS} minutes"))
    return replace(sheet, stress_minutes=minutes).with_stress(sheet.stress - cleared)


def _heal_injuries(sheet: TwoD20, progress: int, ctx: Context) -> TwoD20:
    if not progress:
        return sheet
    healed = []
    for position in _healing_order(sheet):
        injury = sheet.injuries[position]
        left = _left_to_heal(injury, ctx.settings)
        if progress < left:
            sheet = sheet.with_injury(position, replace(injury, progress=injury.progress + progress))
            break
        progress -= left
        healed.append(position)
    if healed:
        sheet = _mend(sheet, healed, ctx)
    if sheet.injuries:
        tell_next_healing(sheet, ctx)
    return sheet


def tell_next_healing(sheet: TwoD20, ctx: Context) -> None:
    _, days = _days_to_heal(sheet, ctx.settings)[0]
    ctx.say(f"The next injury heals in {Wait(days=days)}")


def _days_to_heal(sheet: TwoD20, rules: TwoD20Rules) -> list[tuple[Injury, int]]:
    """Return each injury, in the order that they heal, with the days until it does."""
    injuries = [sheet.injuries[position] for position in _healing_order(sheet)]
    needed = accumulate(_left_to_heal(injury, rules) for injury in injuries)
    return [
        (injury, max(1, math.ceil(total / sheet.daily_healing))) for injury, total in zip(injuries, needed, strict=True)
    ]


def getting_up(sheet: TwoD20, rules: TwoD20Rules) -> str:
    if not (sheet.injuries and sheet.healing):
        return "Gets up when a GM says so" + (", or when an injury is healed" if sheet.injuries else "")
    _, days = _days_to_heal(sheet, rules)[0]
    return (
        f"Gets up in {Wait(days=days)}, when an injury heals. "
        "It can be sooner with /heal kind: injury, or if a GM says so"
    )


def forecast(sheet: TwoD20, rules: TwoD20Rules) -> Forecast:
    calm = Wait(minutes=_minutes_to_calm(sheet)) if sheet.stress else Wait()
    lines = [f"Stress clears in {calm}, or in a lull"] if sheet.stress else []
    if not sheet.injuries:
        return Forecast(lines, None if sheet.defeat else calm)
    if not sheet.healing:
        return Forecast([*lines, "Injuries do not mend while healing is 0"], None)
    if sheet.treated:
        lines.append("Treated, so injuries heal twice as fast")
    schedule = _days_to_heal(sheet, rules)
    for injury, days in schedule[:INJURIES_NAMED]:
        unnamed = "An aggravated injury" if injury.aggravated else "An injury"
        lines.append(f"{injury.name or unnamed} heals in {Wait(days=days)}")
    _, days = schedule[-1]
    return Forecast(lines, calm if calm.minutes > days * DAY else Wait(days=days))
