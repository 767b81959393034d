"""The 2d20 sheet and house rules."""

from decimal import Decimal
from typing import Annotated, ClassVar, Literal

import msgspec
from msgspec import Meta

from rules import limits
from rules.core.context import RuleContext
from rules.core.readout import Figure, Harm, State, Track
from rules.core.settings import Settings
from rules.core.sheet import Sheet
from rules.values import Value, replace

PENALTY_BOXES = 3
MOST_FORTUNE = 5
MINUTES_PER_STRESS = 15
# Healing is counted in hundredths of a day, so that half-speed days add up exactly.
ONE_DAY = 100

Fortune = Annotated[int, Meta(ge=0, le=MOST_FORTUNE)]
Hundredths = Annotated[int, Meta(ge=0, le=limits.NUMBER * ONE_DAY)]


class TwoD20Rules(Settings, frozen=True):
    injury_threshold: limits.Positive = 5
    injury_days: limits.Positive = 4
    aggravated_days: limits.Positive = 8
    momentum: Literal["srd", "flat", "off"] = "srd"

    MEANINGS: ClassVar = {
        **Settings.MEANINGS,
        "injury threshold": "A hit of this much past soak causes an injury.",
        "injury days": "How long an ordinary injury takes to heal.",
        "aggravated days": "How long an aggravated injury takes to heal.",
        "momentum": {
            "srd": "Channels keep Momentum and Threat. Further d20s cost 1, 2 and 3, and bonus damage is a die.",
            "flat": "Channels keep Momentum and Threat. Each further d20 costs 1, and bonus damage is +1.",
            "off": "Cards show Momentum, and nothing keeps or spends it.",
        },
    }


Context = RuleContext[TwoD20Rules]


class Injury(Value, frozen=True):
    name: limits.NameOrBlank = ""
    aggravated: bool = False
    progress: Hundredths = 0


class Defeat(Value, frozen=True):
    change_number: limits.Serial = msgspec.field(name="mark")
    scene_ended: bool = False
    last_ditch_used: bool = False
    may_attack: bool = False  # once, as the Last Ditch effort


class TwoD20(Sheet, frozen=True, kw_only=True, tag="2d20"):
    max_stress: limits.Number
    stress: limits.Number = 0
    health: limits.Positive = 3
    injuries: tuple[Injury, ...] = ()
    defeat: Defeat | None = None
    fortune: Fortune = 3
    starting_fortune: Fortune = 3
    courage: limits.Number = 0
    healing: Hundredths = ONE_DAY
    treated: bool = False  # until they are whole or injured again
    treatment_tried_by: limits.Ids = ()  # today
    last_defence_score: limits.Number | None = None
    last_defence_focus: limits.Number | None = None
    stress_minutes: Annotated[int, Meta(ge=0, le=MINUTES_PER_STRESS - 1)] = 0

    LABEL_FIELDS = Sheet.LABEL_FIELDS | {"injuries"}

    def check_shape(self) -> None:
        limits.within("stress", self.stress, 0, self.max_stress)
        limits.within("injuries", len(self.injuries), 0, self.health)

    def with_stress(self, stress: int) -> "TwoD20":
        """Return the sheet with that stress. At 0, the minutes towards clearing the next point are dropped."""
        return replace(self, stress=stress, stress_minutes=self.stress_minutes if stress else 0)

    def with_injury(self, position: int, injury: Injury) -> "TwoD20":
        return replace(self, injuries=(*self.injuries[:position], injury, *self.injuries[position + 1 :]))

    def injuries_without(self, positions: list[int]) -> tuple[Injury, ...]:
        gone = set(positions)
        return tuple(injury for position, injury in enumerate(self.injuries) if position not in gone)

    @property
    def daily_healing(self) -> int:
        return 2 * self.healing if self.treated else self.healing

    @property
    def has_free_box(self) -> bool:
        return len(self.injuries) < self.health

    @property
    def aggravated(self) -> int:
        return sum(injury.aggravated for injury in self.injuries)

    @property
    def ordinary(self) -> list[int]:
        """The positions of the ordinary injuries, oldest first."""
        return [position for position, injury in enumerate(self.injuries) if not injury.aggravated]

    @property
    def penalty(self) -> int:
        return max(0, len(self.injuries) - max(0, self.health - PENALTY_BOXES))

    @property
    def complication_range(self) -> str:
        return f"{20 - self.penalty}-20" if self.penalty else "20"

    @property
    def state(self) -> State:
        if self.dead:
            return State.DEAD
        if self.defeat:
            return State.DEFEATED
        if self.injuries:
            return State.WOUNDED
        return State.STRAINED if self.stress else State.UNHURT

    @property
    def can_attack(self) -> bool:
        return not self.dead and (not self.defeat or self.defeat.may_attack)

    def tracks(self) -> list[Track]:
        injuries = Track("Injuries", len(self.injuries), self.health, "harm", self.aggravated)
        return [Track("Stress", self.stress, self.max_stress, "strain"), injuries]

    def figures(self) -> list[Figure]:
        figures = [
            Figure("Aggravated", self.aggravated),
            Figure("Penalty", self.penalty, f"complications on {self.complication_range}"),
        ]
        figures = [figure for figure in figures if figure.value]
        if self.fortune or self.starting_fortune:
            figures.append(Figure("Fortune", self.fortune))
        return figures

    def details(self) -> list[str]:
        details = [f"Courage {self.courage}"] if self.courage else []
        if self.healing != ONE_DAY:
            details.append(f"Healing ×{Decimal(self.healing) / ONE_DAY}")
        return details

    def harms(self) -> list[Harm]:
        return [
            Harm("injury", it.name, "aggravated" if it.aggravated else "", heading=it.name and "Injured")
            for it in self.injuries
        ]
