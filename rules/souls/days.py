"""What time does: the deadline, the stresses' daily effects, then rest."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from rules.clock import DAY, Step, spoken
from rules.move import Move
from rules.readout import Forecast, Wait
from rules.settings import Settings
from rules.souls.harm import lose_health
from rules.souls.stresses import ease, roll_urge, tell_if_ended
from rules.souls.tables import Deadline, Stress
from rules.words import counted

if TYPE_CHECKING:
    from rules.souls.sheet import Souls


def pass_time(before: Souls, step: Step, move: Move) -> Souls:
    days, clock = step.day_ends(before.clock)
    sheet = before.but(pending=(), drained=before.drained and not step.rest)
    minutes_left, until_day_end = step.minutes, step.until_day_end(before.clock)
    items_lost = 0
    urges: list[str] = []
    while days:
        run = _like_days(sheet, days, step.rested)
        minutes = until_day_end + (run - 1) * DAY
        sheet = _near_deadline(sheet, minutes, run, move)
        if sheet.dead:
            break
        items_lost += run * sheet.stacks(Stress.DROPSIES)
        sheet, urges = _fight_or_flight(sheet, move)
        sheet = _starve(sheet, run, before.health, move)
        if sheet.dead:
            break
        sheet = sheet.but(tended_today=0)
        if step.rested:
            sheet = ease(sheet.but(drained=False), run)
        days, minutes_left, until_day_end = days - run, minutes_left - minutes, DAY
    sheet = _near_deadline(sheet, minutes_left, 0, move)
    if not sheet.dead:
        _tell(before, sheet, items_lost, urges, move)
    return sheet.but(clock=clock).settled()


def _like_days(sheet: Souls, days: int, rested: bool) -> int:
    """How many of the coming days can end at one stroke, because nothing turns on those in between."""
    if sheet.deadline or (rested and sheet.stress > 1):
        return 1
    hunger = sheet.stacks(Stress.SELF_STARVING)
    return min(days, math.ceil(sheet.health / hunger)) if hunger else days


def _near_deadline(sheet: Souls, minutes: int, day_ends: int, move: Move) -> Souls:
    if not sheet.deadline:
        return sheet
    left = (sheet.deadline.minutes - minutes, sheet.deadline.day_ends - day_ends)
    if min(left) > 0:
        return sheet.but(deadline=Deadline(*left))
    move.say("Dead: a day at 0 health with no healing")
    return sheet.but(dead=True).settled()


def _fight_or_flight(sheet: Souls, move: Move) -> tuple[Souls, list[str]]:
    """Only the latest day's die counts, so a run of days rolls once."""
    held, lines = list(sheet.held), []
    for at, stress in enumerate(held):
        if stress.name is Stress.FIGHT_OR_FLIGHT:
            held[at], line = roll_urge(stress.name, move)
            lines.append(line)
    return sheet.but(held=tuple(held)), lines


def _starve(sheet: Souls, days: int, health_at_first: int, move: Move) -> Souls:
    points = days * sheet.stacks(Stress.SELF_STARVING)
    if not points or not sheet.health:
        return sheet
    if points >= sheet.health:
        move.say(f"Self-Starving takes the last {health_at_first} health")
    return lose_health(sheet, points, move, roll_at_once=True)


def _tell(before: Souls, after: Souls, items_lost: int, urges: list[str], move: Move) -> None:
    if 0 < after.health < before.health:
        move.say(f"Self-Starving takes {before.health - after.health} health")
    if items_lost:
        move.say(f"Dropsies: {counted(items_lost, 'item')} lost")
    if after.held:
        move.lines += urges
    if after.stress < before.stress:
        move.say(f"Rest takes off {before.stress - after.stress} stress")
    tell_if_ended(before, after, move)
    if "drained" in before.held_conditions() and "drained" not in after.held_conditions():
        move.say("No longer drained")
    if after.deadline and after.deadline != before.deadline:
        move.say(f"Dies {time_left(after.deadline)}, unless healed")


def time_left(deadline: Deadline) -> str:
    return f"in {spoken(deadline.minutes)}, or after {'two nights' if deadline.day_ends > 1 else 'the next night'}"


def forecast(sheet: Souls, settings: Settings) -> Forecast:
    if sheet.deadline:
        return Forecast([f"Dies {time_left(sheet.deadline)}, unless healed"], None)
    calm = Wait(days=sheet.stress - 1)
    starved = min(sheet.health, calm.days * sheet.stacks(Stress.SELF_STARVING))
    lasting = {
        "Self-Starving will take all their health first": starved == sheet.health,
        f"Self-Starving will take {starved} health first": 0 < starved < sheet.health,
        "Health comes back only by tending: /heal": sheet.health < sheet.max_health,
        "Lasting wounds need a cure": bool(sheet.wounds),
        "Being shaken needs therapy": bool(sheet.shaken),
    }
    lines = [
        *[f"Stress is back to 1 after {counted(calm.days, 'night')} of rest"] * bool(calm.days),
        *["An hour's rest ends being drained"] * sheet.drained,
        *(line for line, holds in lasting.items() if holds),
    ]
    return Forecast(lines, None if any(lasting.values()) else Wait(days=max(calm.days, sheet.drained)))
