"""The two 2d6 tables, and the small values that a sheet holds."""

from enum import StrEnum
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from rules import limits
from rules.dice.durations import DAY
from rules.values import Value

MOST_STRESS = 6
MOST_STRESSES = 2
MOST_WOUNDS = 10  # that a house rule can let someone bear
FAILS_ON = 3  # or less, for the stress check, the condition roll and a stress's own die

# Both tables run from 2 to 12.
WOUNDS = (
    "Fracture",
    "Facial disfigurement",
    "Seeping Gash",
    "Tremors",
    "Mind Melt",
    "Infection",
    "Burns",
    "Respiration",
    "Vocals",
    "Ulcers",
    "Avulsion",
)


class Stress(StrEnum):
    HYPER_FOCUSED = "Hyper-Focused"
    DROPSIES = "Dropsies"
    ON_EDGE = "On Edge"
    SELF_STARVING = "Self-Starving"
    FIGHT_OR_FLIGHT = "Fight or Flight"
    HIDE_AND_SEEK = "Hide & Seek"
    RABBLE_ROUSING = "Rabble-Rousing"
    IMPULSION = "Impulsion"
    THE_SHAKES = "The Shakes"
    PASSIVE_AGGRESSION = "Passive Aggression"
    MELT_DOWN = "Melt Down"


STRESSES = tuple(Stress)
PENALTIES = {Stress.HYPER_FOCUSED: -1, Stress.THE_SHAKES: 1, Stress.MELT_DOWN: 2}
EFFECTS = {
    Stress.HYPER_FOCUSED: "a boost of 1",
    Stress.DROPSIES: "an item goes missing each day",
    Stress.ON_EDGE: "they snap at one ally, who makes a stress check",
    Stress.SELF_STARVING: "drained, and each day takes 1 health",
    Stress.FIGHT_OR_FLIGHT: "each day's d6 decides which",
    Stress.HIDE_AND_SEEK: "takes cover when danger comes",
    Stress.RABBLE_ROUSING: "every ally makes a stress check",
    Stress.IMPULSION: "a d6 decides how it shows",
    Stress.THE_SHAKES: "a penalty of 1",
    Stress.PASSIVE_AGGRESSION: "puts the blame on everyone else",
    Stress.MELT_DOWN: "a penalty of 2",
}
# What a stress's own d6 means: on 3 or less, and on 4 or more.
URGES = {
    Stress.FIGHT_OR_FLIGHT: ("flees", "fights"),
    Stress.IMPULSION: ("works against the plan", "acts without thinking"),
}


class HeldStress(Value, frozen=True):
    name: Stress
    urge: limits.NameOrBlank = ""


class ZeroHealthDie(Value, frozen=True):
    change_number: limits.Serial = msgspec.field(name="mark")
    penalty: Annotated[int, Meta(ge=-limits.NUMBER, le=2 * limits.NUMBER)] = 0

    def result(self, face: int) -> Literal["death", "lasting wound", "shaken"]:
        total = face - self.penalty
        return "death" if total <= 2 else "lasting wound" if total <= 4 else "shaken"


class Deadline(Value, frozen=True):
    """What someone at 0 health has left. Whichever runs out first ends it."""

    minutes: Annotated[int, Meta(ge=1, le=DAY)] = DAY
    day_ends: Annotated[int, Meta(ge=1, le=2)] = 2


PendingVerb = Literal["name wound", "reroll wound", "reroll stress", "snap", "rouse"]


class PendingStep(Value, frozen=True):
    """A button that a table's result left open, until it is used or the scene ends."""

    verb: PendingVerb
    change_number: limits.Serial = msgspec.field(name="mark")
