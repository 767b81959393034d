"""The 2d20 sheet: what it holds, what it shows, and where each verb lives."""

from fractions import Fraction
from typing import Annotated, ClassVar, Self

from msgspec import Meta

from rules import limits
from rules.readout import Figure, State, Track
from rules.refusal import Refusal
from rules.sheet import Sheet, Tip
from rules.two_d20 import checks, comeback, corrections, harm, recovery
from rules.two_d20.injury import ONE_DAY, Defeat, Hundredths, Injury

PENALTY_BOXES = 3
TIERS = {"minion": 1, "minor": 2, "threat": 3, "supernatural": 4}

Fortune = Annotated[int, Meta(ge=0, le=comeback.MOST_FORTUNE)]


class TwoD20(Sheet, frozen=True, kw_only=True, tag="2d20"):
    max_stress: limits.Number
    stress: limits.Number = 0
    health: limits.Positive = 3
    injuries: tuple[Injury, ...] = ()
    defeat: Defeat | None = None
    fortune: Fortune = 3
    starting_fortune: Fortune = 3
    healing: Hundredths = ONE_DAY
    stress_minutes: Annotated[int, Meta(ge=0, le=recovery.MINUTES_PER_STRESS - 1)] = 0

    TITLE = "2d20"
    STATS = tuple(corrections.STATS)
    STATES = ("up", "defeated", "dead")
    SETTINGS = ("aggravated days",)
    DAMAGE_KINDS = WOUND_KINDS = ("aggravated",)
    HEAL_KINDS = ("stress", "injury", "aggravated")
    STAT_ALIASES: ClassVar = {"maxhealth": "health", "injury": "injuries"}
    TIPS = (
        Tip("/damage", "a hit: soak, stress and injuries are worked out"),
        Tip("/heal", "clears stress or injuries"),
        Tip("/check", "a skill test, with injuries widening complications"),
        Tip("/undefeated", "back from defeat by Fortune or a Last Stand"),
        Tip("/lastingwound", "names an injury, or adds one"),
        Tip("/fortune", "gains or spends Fortune"),
        Tip("/time scene", "ends the scene; a lull clears stress", gm_only=True),
        Tip("/time pass", "lets days go by, healing injuries", gm_only=True),
    )

    damage = harm.damage
    lasting_wound = harm.lasting_wound
    stress_check = harm.advise_on_hits
    heal = recovery.heal
    treat = recovery.treat
    pass_time = recovery.pass_time
    forecast = recovery.forecast
    come_back = comeback.come_back
    offers = comeback.offers
    accept = comeback.accept
    change_fortune = comeback.change_fortune
    check = checks.skill_test
    stats = corrections.stats
    correct = corrections.correct
    set_state = corrections.set_state

    @classmethod
    def create(
        cls, stress: int | None, health: int | None, soak: int, fortune: int | None, tier: str | None, npc: bool
    ) -> Self:
        if tier and health is not None:
            raise Refusal("A tier sets the health. Give one or the other.")
        if tier == "minion" and stress:
            raise Refusal("A minion has no stress boxes. Leave stress out, or choose another tier.")
        if stress is None and tier != "minion":
            raise Refusal("Give the number of stress boxes in the stress option. Only a minion has none.")
        health = TIERS[tier or "threat"] if health is None else health
        fortune = (0 if npc else 3) if fortune is None else fortune
        return cls(max_stress=stress or 0, health=health, soak=soak, fortune=fortune, starting_fortune=fortune)

    def validate(self) -> None:
        super().validate()
        limits.within("stress", self.stress, 0, self.max_stress)
        limits.within("injuries", len(self.injuries), 0, self.health)

    def with_stress(self, stress: int) -> Self:
        """Minutes towards the next point are not banked once there is nothing to heal."""
        return self.but(stress=stress, stress_minutes=self.stress_minutes if stress else 0)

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
    def state(self) -> State:
        if self.dead:
            return State.DEAD
        if self.defeat:
            return State.DEFEATED
        return State.WOUNDED if self.injuries else State.UNHURT

    def tracks(self) -> list[Track]:
        return [
            Track("Stress", self.stress, self.max_stress, "strain"),
            Track("Injuries", len(self.injuries), self.health, "harm", self.aggravated),
        ]

    def figures(self) -> list[Figure]:
        harms = [
            Figure("Aggravated", self.aggravated),
            Figure("Penalty", self.penalty, f"complications on {checks.complication_range(self.penalty)}"),
        ]
        return [*(figure for figure in harms if figure.value), Figure("Fortune", self.fortune)]

    def afflictions(self) -> dict[str, list[str]]:
        return {
            "Injured": [str(injury) for injury in self.injuries if injury.name],
            "Conditions": self.held_conditions(),
        }

    def cures(self) -> list[str]:
        return [injury.name for injury in self.injuries if injury.name]

    def summary(self) -> str:
        healing = f" · Healing ×{self.stats()['healing']}" if self.healing != ONE_DAY else ""
        return f"Soak {self.soak}{healing}"

    def perils(self, before: Self) -> dict[str, Fraction]:
        harmed = self.injuries != before.injuries or self.defeat != before.defeat
        return {
            "Injures": Fraction(harmed),
            "Injures twice": Fraction(len(self.injuries) - len(before.injuries) == 2),
            "Defeats": Fraction(self.defeat != before.defeat),
        }
