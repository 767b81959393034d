"""Setting a number or the state by hand."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules import limits, typed
from rules.move import Move
from rules.refusal import Refusal
from rules.souls.tables import FATAL_WOUNDS

if TYPE_CHECKING:
    from rules.souls.sheet import Souls


def stats(sheet: Souls) -> dict[str, str]:
    values = {
        "health": sheet.health,
        "max health": sheet.max_health,
        "stress": sheet.stress,
        "shaken": sheet.shaken,
        "wounds": len(sheet.wounds),
        "instinct": sheet.instinct,
        "soak": sheet.soak,
    }
    return {stat: str(value) for stat, value in values.items()}


def correct(sheet: Souls, stat: str, text: str, move: Move) -> Souls:
    value = typed.whole_number(text, stat)
    if stat == "wounds":
        more = limits.within("lasting wounds", value, 0, FATAL_WOUNDS) - len(sheet.wounds)
        max_health = min(limits.NUMBER, max(0, sheet.max_health - more))
        return sheet.but(wounds=sheet.wounds[:value] + ("",) * more, max_health=max_health).settled()
    if stat == "health":
        limits.within(stat, value, 0, sheet.max_health)
    return sheet.but(**{stat.replace(" ", "_"): value}).settled()


def set_state(sheet: Souls, state: str, move: Move) -> Souls:
    if state == "dead":
        return sheet.but(dead=True).settled()
    if sheet.doomed:
        cause, stat = ("a third lasting wound", "wounds") if sheet.max_health else ("max health 0", "max health")
        raise Refusal(f"{move.name} would die again at once, of {cause}. First correct {stat} with /character set.")
    return sheet.but(dead=False, health=max(1, sheet.health) if state == "up" else 0).settled()
