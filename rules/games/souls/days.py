"""What time does: the deadline, the stresses' daily effects, then rest."""

import math

from rules.core.clock import Step
from rules.core.readout import Forecast, Wait
from rules.dice.durations import DAY, spoken
from rules.games.souls.harm import lose_health
from rules.games.souls.sheet import Context, Souls, SoulsRules
from rules.games.souls.stresses import ease, roll_urge, tell_if_ended
from rules.games.souls.tables import Deadline, Stress
from rules.text.words import counted
from rules.values import replace


def pass_time(before: Souls, step: Step, ctx: Context) -> Souls:
    days, _ = step.day_ends(before.clock)
    sheet = replace(before, pending=(), drained=before.drained and not step.rest)
    minutes_left, until_day_end = step.minutes, step.until_day_end(before.clock)
    items_lost = 0
    urges: list[str] = []
    ctx.dated = True
    while days:
        run = _days_at_once(sheet, days, step.rested)
        minutes = until_day_end + (run - 1) * DAY
        sheet = _count_down_deadline(sheet, minutes, run, ctx)
        if sheet.dead:
            break
        items_lost += run * sheet.stacks(Stress.DROPSIES)
        sheet, urges = _fight_or_flight(sheet, ctx)
        sheet = _starve(sheet, run, before.health, ctx)
        if sheet.dead:
            ctx.days_lived += run - 1
            break
        sheet = replace(sheet, tended_today=0)
        if step.rested:
            sheet = ease(replace(sheet, drained=False), run)
        days, minutes_left, until_day_end = days - run, minutes_left - minutes, DAY
        ctx.days_lived += run
        ctx.note_day(ctx.days_lived, sheet, ctx.reason)
    sheet = _count_down_deadline(sheet, minutes_left, 0, ctx)
    if not sheet.dead:
        _report_days(before, sheet, items_lost, urges, ctx)
    return sheet.settled()


def _days_at_once(sheet: Souls, days: int, rested: bool) -> int:
    """Return how many of the coming days can be passed together, because nothing depends on those in between."""
    if sheet.deadline or (rested and sheet.stress > 1):
        return 1
    hunger = sheet.stacks(Stress.SELF_STARVING)
    return min(days, math.ceil(sheet.health / hunger)) if hunger else days


def _count_down_deadline(sheet: Souls, minutes: int, day_ends: int, ctx: Context) -> Souls:
    if not sheet.deadline:
        return sheet
    left = (sheet.deadline.minutes - minutes, sheet.deadline.day_ends - day_ends)
    if min(left) > 0:
        return replace(sheet, deadline=Deadline(*left))
    ctx.explain("Dead", "a day at 0 health with no healing")
    return replace(sheet, dead=True).settled()


def _fight_or_flight(sheet: Souls, ctx: Context) -> tuple[Souls, list[str]]:
    """Roll the day's urge for each Fight or Flight. Only the latest counts, so a run of days rolls once."""
    held, lines = list(sheet.held), []
    for at, stress in enumerate(held):
        if stress.name is Stress.FIGHT_OR_FLIGHT:
            held[at], line = roll_urge(stress.name, ctx)
            lines.append(line)
    return replace(sheet, held=tuple(held)), lines


def _starve(sheet: Souls, days: int, health_at_first: int, ctx: Context) -> Souls:
    points = days * sheet.stacks(Stress.SELF_STARVING)
    if not points or not sheet.health:
        return sheet
    if points >= sheet.health:
        ctx.say(f"Self-Starving takes the last {health_at_first} health")
    return lose_health(sheet, points, ctx, roll_at_once=True)


def _report_days(before: Souls, after: Souls, items_lost: int, urges: list[str], ctx: Context) -> None:
    if 0 < after.health < before.health:
        ctx.say(f"Self-Starving takes {before.health - after.health} health")
    if items_lost:
        ctx.say(f"Dropsies: {counted(items_lost, 'item')} lost")
    if after.held:
        for urge in urges:
            ctx.say(urge)
    if after.stress < before.stress:
        ctx.say(f"Rest takes off {before.stress - after.stress} stress")
    tell_if_ended(before, after, ctx)
    if "drained" in before.held_conditions() and "drained" not in after.held_conditions():
        ctx.say("No longer drained")
    if after.deadline and after.deadline != before.deadline:
        ctx.say(f"Dies {time_left(after.deadline)}, unless healed")


def time_left(deadline: Deadline) -> str:
    tonight = "" if deadline.day_ends > 1 else " or with the next night"
    return f"within {spoken(deadline.minutes)}{tonight}"


def next_steps(sheet: Souls, rules: SoulsRules) -> list[str]:
    assert sheet.deadline
    return [
        f"Dies {time_left(sheet.deadline)}, unless healed",
        "1 health wakes them. An ally can tend them with /heal, and needs a 6. "
        "Outside a fight, an empath always restores some health",
    ]


def forecast(sheet: Souls, rules: SoulsRules) -> Forecast:
    if sheet.deadline:
        return Forecast([], None)
    nights, hunger = sheet.stress - 1, sheet.stacks(Stress.SELF_STARVING)
    starved = nights * hunger
    lines = []
    if starved >= sheet.health:
        when = Wait(days=math.ceil(sheet.health / hunger))
        lines.append(f"Self-Starving takes the last health in {when}, unless it is cured or stress is eased to 1")
    elif nights:
        lines.append(f"Stress is back to 1 after {counted(nights, 'night')} of rest")
        if starved:
            lines.append(f"Self-Starving will take {starved} health first")
    if hunger:
        lines.append("Drained for as long as Self-Starving lasts")
    elif sheet.drained:
        lines.append("An hour's rest ends being drained")
    lasting = {
        "Health comes back only by tending: /heal": sheet.health < sheet.max_health,
        "Lasting wounds need a cure": bool(sheet.wounds),
        "Being shaken needs therapy": bool(sheet.shaken),
    }
    lines += [line for line, holds in lasting.items() if holds]
    if starved or any(lasting.values()):
        return Forecast(lines, None)
    return Forecast(lines, Wait(days=max(nights, 1 if sheet.drained else 0)))
