"""Setting a number or the state by hand."""

from __future__ import annotations

import re
from collections.abc import Callable
from decimal import Decimal
from typing import TYPE_CHECKING

from msgspec.structs import replace

from rules import limits, typed
from rules.move import Move
from rules.refusal import Refusal
from rules.two_d20.injury import ONE_DAY, Defeat, Injury
from rules.words import quoted

if TYPE_CHECKING:
    from rules.two_d20.sheet import TwoD20

# Each injury is stored on its own, so one edit may not conjure thousands.
MOST_INJURIES_BY_HAND = 100
STATS: dict[str, Callable[[TwoD20], object]] = {
    "stress": lambda sheet: sheet.stress,
    "max stress": lambda sheet: sheet.max_stress,
    "injuries": lambda sheet: len(sheet.injuries),
    "aggravated": lambda sheet: sheet.aggravated,
    "health": lambda sheet: sheet.health,
    "soak": lambda sheet: sheet.soak,
    "fortune": lambda sheet: sheet.fortune,
    "starting fortune": lambda sheet: sheet.starting_fortune,
    "healing": lambda sheet: Decimal(sheet.healing) / ONE_DAY,
}


def stats(sheet: TwoD20) -> dict[str, str]:
    return {stat: str(read(sheet)) for stat, read in STATS.items()}


def correct(sheet: TwoD20, stat: str, text: str, move: Move) -> TwoD20:
    if stat == "healing":
        return sheet.but(healing=_healing_rate(text))
    value = typed.whole_number(text, stat)
    match stat:
        case "stress":
            return sheet.with_stress(limits.within(stat, value, 0, sheet.max_stress))
        case "max stress":
            return sheet.but(max_stress=value).with_stress(min(sheet.stress, value))
        case "health":
            return _follow_boxes(sheet, sheet.but(health=value, injuries=sheet.injuries[:value]), move)
        case "injuries":
            limits.within(stat, value, 0, min(sheet.health, max(MOST_INJURIES_BY_HAND, len(sheet.injuries))))
            injuries = sheet.injuries[:value] + (Injury(),) * (value - len(sheet.injuries))
            return _follow_boxes(sheet, sheet.but(injuries=injuries), move)
        case "aggravated":
            return _with_aggravated(sheet, limits.within("aggravated injuries", value, 0, len(sheet.injuries)))
        case _:
            return sheet.but(**{stat.replace(" ", "_"): value})


def _healing_rate(text: str) -> int:
    plain = typed.arithmetic(text).replace(",", ".")
    if not re.fullmatch(r"\d{1,4}|\d{0,4}\.\d{1,2}", plain) or Decimal(plain) > limits.NUMBER:
        raise Refusal(
            f"Healing takes a number from 0 to {limits.NUMBER:,} with up to two decimals, "
            f"such as 0.5 or 2, not {quoted(text)}."
        )
    return int(Decimal(plain) * ONE_DAY)


def _follow_boxes(before: TwoD20, after: TwoD20, move: Move) -> TwoD20:
    if after == before:
        return after
    if after.has_free_box:
        return after.but(defeat=None)
    return after.but(defeat=after.defeat or Defeat(move.mark)) if before.has_free_box else after


def _with_aggravated(sheet: TwoD20, wanted: int) -> TwoD20:
    """Turn the newest injuries aggravated, or ordinary again."""
    more = wanted > sheet.aggravated
    turnable = [position for position, injury in enumerate(sheet.injuries) if injury.aggravated != more]
    injuries = list(sheet.injuries)
    for position in turnable[::-1][: abs(wanted - sheet.aggravated)]:
        injuries[position] = replace(injuries[position], aggravated=more)
    return sheet.but(injuries=tuple(injuries))


def set_state(sheet: TwoD20, state: str, move: Move) -> TwoD20:
    if state == "dead":
        return sheet.but(dead=True)
    return sheet.but(dead=False, defeat=(sheet.defeat or Defeat(move.mark)) if state == "defeated" else None)
