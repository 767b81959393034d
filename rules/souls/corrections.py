"""Setting a number or the state by hand."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules import limits, typed
from rules.move import Move
from rules.refusal import Refusal
from rules.souls.tables import FATAL_WOUNDS

if TYPE_CHECKING:
    from rules.souls.sheet import Souls

STATS = ("health", "max health", "stress", "shaken", "wounds", "instinct", "soak")


def stats(sheet: Souls) -> dict[str, str]:
    return {
        stat: str(len(sheet.wounds) if stat == "wounds" else getattr(sheet, stat.replace(" ", "_"))) for stat in STATS
    }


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
