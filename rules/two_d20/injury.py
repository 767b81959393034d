"""An injury, and the defeat that a full track of them brings."""

from typing import Annotated

import msgspec
from msgspec import Meta

from rules import limits
from rules.settings import Settings

ORDINARY_DAYS = 4
# Healing is counted in hundredths of a day, so that half-speed days add up exactly.
ONE_DAY = 100
Hundredths = Annotated[int, Meta(ge=0, le=limits.NUMBER * ONE_DAY)]


class Injury(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: limits.NameOrBlank = ""
    aggravated: bool = False
    progress: Hundredths = 0

    def left_to_heal(self, settings: Settings) -> int:
        days = settings.aggravated_days if self.aggravated else ORDINARY_DAYS
        return max(0, days * ONE_DAY - self.progress)

    def __str__(self) -> str:
        return f"{self.name} (aggravated)" if self.aggravated else self.name


class Defeat(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    mark: limits.Serial
    scene_ended: bool = False
    last_ditch_used: bool = False


def healing_order(injuries: tuple[Injury, ...]) -> list[int]:
    """Positions: ordinary injuries first, and the oldest first."""
    return sorted(range(len(injuries)), key=lambda position: injuries[position].aggravated)


def without(injuries: tuple[Injury, ...], positions: list[int]) -> tuple[Injury, ...]:
    gone = set(positions)
    return tuple(injury for position, injury in enumerate(injuries) if position not in gone)


def replaced(injuries: tuple[Injury, ...], position: int, **changes: object) -> tuple[Injury, ...]:
    changed = msgspec.structs.replace(injuries[position], **changes)
    return (*injuries[:position], changed, *injuries[position + 1 :])
