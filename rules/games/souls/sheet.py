"""The Souls of the Chaos sheet and house rules."""

from typing import Annotated, ClassVar, Literal, get_args

from msgspec import Meta

from rules import limits
from rules.core.context import RuleContext
from rules.core.readout import Figure, Harm, State, Track
from rules.core.settings import Settings
from rules.core.sheet import Sheet
from rules.games.souls.tables import (
    MOST_STRESS,
    MOST_STRESSES,
    MOST_WOUNDS,
    PENALTIES,
    WOUNDS,
    Deadline,
    HeldStress,
    PendingStep,
    PendingVerb,
    Stress,
    ZeroHealthDie,
)
from rules.refusal import Needless, Refusal
from rules.text import typed
from rules.values import replace


class SoulsRules(Settings, frozen=True):
    modifiers: Literal["checks", "all"] = "checks"
    lasting_wounds: Annotated[int, Meta(ge=0, le=MOST_WOUNDS)] = 2
    wounds_table: Annotated[tuple[limits.Name, ...], Meta(min_length=len(WOUNDS), max_length=len(WOUNDS))] = WOUNDS

    MEANINGS: ClassVar = {
        **Settings.MEANINGS,
        "modifiers": {
            "checks": "The penalty applies to checks and condition rolls.",
            "all": "The penalty also applies to the zero-health and tending dice.",
        },
        "lasting wounds": "How many a character can survive. One more kills them.",
        "wounds table": "The lasting wounds for 2 to 12 on 2d6.",
    }


Context = RuleContext[SoulsRules]


class Souls(Sheet, frozen=True, kw_only=True, tag="souls"):
    max_health: limits.Number
    health: limits.Number
    instinct: limits.Number = 0  # only an empath has one
    stress: Annotated[int, Meta(ge=1, le=MOST_STRESS)] = 1
    shaken: limits.Number = 0
    drained: bool = False  # by a condition roll; Self-Starving drains without it
    wounds: Annotated[tuple[limits.NameOrBlank, ...], Meta(max_length=MOST_WOUNDS + 1)] = ()
    held: Annotated[tuple[HeldStress, ...], Meta(max_length=MOST_STRESSES)] = ()
    tended_today: limits.Number = 0
    owed: tuple[ZeroHealthDie, ...] = ()
    deadline: Deadline | None = None
    pending: Annotated[tuple[PendingStep, ...], Meta(max_length=len(get_args(PendingVerb)))] = ()

    LABEL_FIELDS = Sheet.LABEL_FIELDS | {"wounds"}

    def check_shape(self) -> None:
        limits.within("health", self.health, 0, self.max_health)
        if self != self.settled():
            raise Refusal("The state, stresses and deadline do not fit the health and stress.")

    def settled(self) -> "Souls":
        """Return the sheet with its state, stresses, deadline and pending steps fitted to its numbers."""
        sheet = replace(self, health=min(self.health, self.max_health), held=self.held if self.stress > 1 else ())
        if sheet.dead or not sheet.max_health:
            return replace(sheet, dead=True, clock=0, owed=(), deadline=None, pending=())
        return replace(
            sheet,
            deadline=None if sheet.health else sheet.deadline or Deadline(),
            pending=tuple(step for step in sheet.pending if sheet.has_cause_for(step.verb)),
        )

    def has_cause_for(self, verb: PendingVerb) -> bool:
        match verb:
            case "name wound":
                return "" in self.wounds
            case "reroll wound":
                keys = [typed.key(wound) for wound in self.wounds]
                return bool(keys and keys[-1]) and keys[-1] in keys[:-1]
            case "reroll stress":
                return len(self.held) == 2 and self.held[0].name is self.held[1].name
            case "snap":
                return self.stacks(Stress.ON_EDGE) > 0
            case "rouse":
                return self.stacks(Stress.RABBLE_ROUSING) > 0

    def with_pending(self, follow_up: PendingStep) -> "Souls":
        return replace(self, pending=(*(step for step in self.pending if step.verb != follow_up.verb), follow_up))

    def require_conscious(self, name: str, to: str) -> None:
        if not self.health:
            raise Needless(f"{name} is Unconscious and cannot {to}. One point of health wakes them.", "was Unconscious")

    def stacks(self, stress: Stress) -> int:
        return sum(held.name is stress for held in self.held)

    def penalties(self) -> list[tuple[str, int]]:
        sources = [
            ("shaken", self.shaken),
            *((condition, self.penalty_of(condition)) for condition in self.held_conditions()),
            *((str(held.name), PENALTIES.get(held.name, 0)) for held in self.held),
        ]
        return [(name, points) for name, points in sources if points]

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
        if self.health < self.max_health:
            return State.WOUNDED
        return State.STRAINED if self.stress > 1 else State.UNHURT

    def tracks(self) -> list[Track]:
        return [
            Track("Health", self.health, self.max_health, "life"),
            Track("Stress", self.stress, MOST_STRESS, "strain", least=1),
        ]

    def figures(self) -> list[Figure]:
        penalty = self.penalty
        figures = [
            Figure("Shaken", self.shaken),
            Figure("Penalty" if penalty > 0 else "Boost", abs(penalty), self.penalty_sources),
        ]
        return [figure for figure in figures if figure.value]

    def details(self) -> list[str]:
        return [f"Empath, instinct {self.instinct}, tended {self.tended_today} today"] if self.instinct else []

    def harms(self) -> list[Harm]:
        return [
            *(Harm("lasting wound", wound, heading="Lasting wounds") for wound in self.wounds),
            *(Harm("stress", str(held.name), held.urge, is_wound=False, heading="Stresses") for held in self.held),
        ]

    def held_conditions(self) -> list[str]:
        if self.drained or self.stacks(Stress.SELF_STARVING):
            return ["drained", *self.conditions]
        return list(self.conditions)

    def owed_change_numbers(self) -> list[int]:
        return [die.change_number for die in self.owed]
