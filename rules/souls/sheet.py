"""The Souls of the Chaos sheet: what it holds, what it shows, and where each verb lives."""

from fractions import Fraction
from typing import Annotated, ClassVar, Self

from msgspec import Meta

from rules import limits, typed
from rules.dice import TWO_D6
from rules.move import Move
from rules.readout import Figure, State, Track
from rules.refusal import Needless, Refusal
from rules.sheet import Sheet, Tip
from rules.souls import checks, corrections, days, follow_ups, harm, stresses, tending
from rules.souls.tables import (
    FATAL_WOUNDS,
    MOST_STRESS,
    MOST_STRESSES,
    PENALTIES,
    STRESSES,
    UNNAMED,
    WOUNDS,
    Deadline,
    FollowUp,
    HeldStress,
    Stress,
    ZeroHealthDie,
)
from rules.words import adjusted

FLAT_HEALTH = 12


class Souls(Sheet, frozen=True, kw_only=True, tag="souls"):
    max_health: limits.Number
    health: limits.Number
    instinct: limits.Number = 0  # only an empath has one
    stress: Annotated[int, Meta(ge=1, le=MOST_STRESS)] = 1
    shaken: limits.Number = 0
    drained: bool = False  # by a condition roll; Self-Starving drains without it
    wounds: Annotated[tuple[limits.NameOrBlank, ...], Meta(max_length=FATAL_WOUNDS)] = ()
    held: Annotated[tuple[HeldStress, ...], Meta(max_length=MOST_STRESSES)] = ()
    tended_today: limits.Number = 0
    owed: tuple[ZeroHealthDie, ...] = ()
    deadline: Deadline | None = None
    pending: Annotated[tuple[FollowUp, ...], Meta(max_length=4)] = ()

    TITLE = "Souls of the Chaos"
    STATS = corrections.STATS
    STATES = ("up", "unconscious", "dead")
    SETTINGS = ("modifiers",)
    HEAL_KINDS = ("health", "stress", "shaken")
    WOUND_NAMES = WOUNDS
    STRESS_NAMES = tuple(map(str, STRESSES))
    CONDITION_NAMES = ("drained", "poisoned", "blinded", "deafened", "frightened", "stunned", "grappled")
    STAT_ALIASES: ClassVar = {"lastingwounds": "wounds"}
    TIPS = (
        Tip("/damage", "a hit; at 0 health a d6 decides their fate"),
        Tip("/resist", "rolls that d6"),
        Tip("/heal", "tends someone, or heals by an amount"),
        Tip("/stresscheck", "a d6 against rising stress"),
        Tip("/check", "a traits check, with the penalty"),
        Tip("/lastingwound", "names or rolls a lasting wound"),
        Tip("/condition", "adds, removes or rolls for a condition"),
        Tip("/time night", "a day ends: stress eases, deadlines near", gm_only=True),
    )

    damage = harm.damage
    resist = harm.resist
    describe_owed = harm.describe_die
    lasting_wound = harm.lasting_wound
    stress_check = stresses.stress_check
    offers = follow_ups.offers
    accept = follow_ups.accept
    heal = tending.heal
    treat = tending.cure
    is_tending = tending.is_tending
    tend = tending.tend
    be_tended = tending.be_tended
    come_back = tending.advise_on_ways_back
    check = checks.traits_check
    condition_roll = checks.condition_roll
    pass_time = days.pass_time
    forecast = days.forecast
    stats = corrections.stats
    correct = corrections.correct
    set_state = corrections.set_state

    @classmethod
    def create(cls, health: int | None, modifier: int | None, flat: bool, instinct: int, soak: int, move: Move) -> Self:
        if health is None:
            roll = None if flat else move.dice.roll(TWO_D6)
            bonus = limits.within("the modifier", modifier or 0, -limits.NUMBER)
            health = max(1, (roll.total if roll else FLAT_HEALTH) + bonus)
            move.say(f"Max health, {roll or FLAT_HEALTH}{adjusted(bonus, 'modifier')}" + f" = {health}" * bool(bonus))
        elif modifier is not None or flat:
            raise Refusal("The health option sets the maximum outright. Leave out modifier and flat, or leave it out.")
        return cls(max_health=limits.within("max health", health, 1), health=health, instinct=instinct, soak=soak)

    def validate(self) -> None:
        super().validate()
        limits.within("health", self.health, 0, self.max_health)
        if self != self.settled():
            raise Refusal("The state, stresses and deadline do not fit the health and stress.")

    def settled(self) -> Self:
        """Let everything else follow the numbers."""
        sheet = self.but(health=min(self.health, self.max_health), held=self.held if self.stress > 1 else ())
        if sheet.dead or sheet.doomed:
            return sheet.but(dead=True, clock=0, owed=(), deadline=None, pending=())
        return sheet.but(
            deadline=None if sheet.health else sheet.deadline or Deadline(),
            pending=tuple(step for step in sheet.pending if follow_ups.has_cause(sheet, step.verb)),
        )

    def with_follow_up(self, follow_up: FollowUp) -> Self:
        return self.but(pending=(*(step for step in self.pending if step.verb != follow_up.verb), follow_up))

    def require_conscious(self, move: Move, to: str) -> None:
        if not self.health:
            raise Needless(f"{move.name} is Unconscious and cannot {to}. One point of health wakes them.")

    def stacks(self, stress: Stress) -> int:
        return sum(held.name is stress for held in self.held)

    @property
    def doomed(self) -> bool:
        return len(self.wounds) >= FATAL_WOUNDS or not self.max_health

    def penalties(self) -> list[tuple[str, int]]:
        return [
            *[("shaken", self.shaken)] * bool(self.shaken),
            *((condition, 1) for condition in self.held_conditions()),
            *((str(held.name), PENALTIES[held.name]) for held in self.held if held.name in PENALTIES),
        ]

    @property
    def penalty(self) -> int:
        return sum(points for _, points in self.penalties())

    @property
    def penalty_sources(self) -> str:
        return ", ".join(name if points == 1 else f"{name} {points}" for name, points in self.penalties())

    @property
    def state(self) -> State:
        if self.dead:
            return State.DEAD
        if not self.health:
            return State.UNCONSCIOUS
        return State.WOUNDED if self.health < self.max_health else State.UNHURT

    def tracks(self) -> list[Track]:
        return [
            Track("Health", self.health, self.max_health, "life"),
            Track("Stress", self.stress, MOST_STRESS, "strain"),
        ]

    def figures(self) -> list[Figure]:
        penalty = self.penalty
        figures = [
            Figure("Shaken", self.shaken),
            Figure("Penalty" if penalty > 0 else "Boost", abs(penalty), self.penalty_sources),
        ]
        return [figure for figure in figures if figure.value]

    def afflictions(self) -> dict[str, list[str]]:
        return {
            "Lasting wounds": [wound or UNNAMED for wound in self.wounds],
            "Stresses": [str(held) for held in self.held],
            "Conditions": self.held_conditions(),
        }

    def cures(self) -> list[str]:
        return [*(wound or UNNAMED for wound in self.wounds), *(str(held.name) for held in self.held)]

    def summary(self) -> str:
        empath = f" · Empath, instinct {self.instinct}, tended {self.tended_today} today" if self.instinct else ""
        return f"Soak {self.soak}{empath}"

    def owed_marks(self) -> list[int]:
        return [die.mark for die in self.owed]

    def perils(self, before: Self) -> dict[str, Fraction]:
        dropped = self.health == 0 < before.health
        fates = harm.fates(self, self.owed[-1]) if dropped else {}
        return {
            "Wounds": Fraction(self.health < before.health),
            "Drops to 0 health": Fraction(dropped),
            "Kills, by the zero-health die": fates.get("death", Fraction()),
        }

    # Drained is the one condition with rules of its own.

    def held_conditions(self) -> list[str]:
        return ["drained"] * (self.drained or self.stacks(Stress.SELF_STARVING) > 0) + list(self.conditions)

    def add_condition(self, name: str, move: Move) -> Self:
        if typed.key(name) != "drained":
            return super().add_condition(name, move)
        move.require_open_sheet("add a condition")
        if self.drained:
            raise Needless(f"{move.name} is drained already.")
        move.headline = "is drained until they rest"
        return self.but(drained=True)

    def remove_condition(self, name: str, move: Move) -> Self:
        if typed.find(name, self.held_conditions()) != "drained":
            return super().remove_condition(name, move)
        move.require_open_sheet("remove a condition")
        if self.stacks(Stress.SELF_STARVING):
            raise Needless(f"{move.name} stays drained while Self-Starving. /heal kind: Self-Starving ends that.")
        move.headline = "is no longer drained"
        return self.but(drained=False)
