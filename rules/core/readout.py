"""What a sheet shows, as plain values that every rule set shares."""

from enum import StrEnum
from typing import Literal, NamedTuple

from rules.dice.durations import spoken
from rules.text.words import counted


class State(StrEnum):
    """A character's state, listed worst first."""

    DEAD = "Dead"
    DYING = "Dying"
    STABLE = "Stable"
    UNCONSCIOUS = "Unconscious"
    DEFEATED = "Defeated"
    WOUNDED = "Wounded"
    STRAINED = "Strained"  # by stress or lost Vigor, with no wound
    UNHURT = "Unhurt"

    @property
    def rank(self) -> int:
        return _WORST_FIRST.index(self)

    @property
    def down(self) -> bool:
        return self not in (State.WOUNDED, State.STRAINED, State.UNHURT)


_WORST_FIRST = tuple(State)


class Track(NamedTuple):
    """A row of boxes. Strain and harm fill up as things get worse; energy and life run down."""

    label: str
    value: int
    maximum: int
    kind: Literal["strain", "harm", "energy", "life"]
    grave: int = 0  # how many of the filled boxes are aggravated
    least: int = 0  # where a track that fills up starts

    @property
    def lasting(self) -> bool:
        return self.kind in ("harm", "life")

    @property
    def spent(self) -> float:
        used = self.value - self.least if self.kind in ("strain", "harm") else self.maximum - self.value
        return used / max(1, self.maximum)

    def __str__(self) -> str:
        return f"{self.label} {self.value}/{self.maximum}"


class Figure(NamedTuple):
    """A number beside the tracks, such as `Penalty 2`, with what it means or where it comes from."""

    label: str
    value: int
    detail: str = ""

    @property
    def is_derived(self) -> bool:
        """Whether it only follows from the rest of the sheet, as its detail explains."""
        return bool(self.detail)

    def __str__(self) -> str:
        return f"{self.label} {self.value}"


class Harm(NamedTuple):
    """Something that lasts and has a story: an injury, a scar, a lasting wound or a stress."""

    kind: str
    name: str  # blank until someone names it
    detail: str = ""  # a wound's kind from `Words.wound_kinds`, or a stress's urge
    is_wound: bool = True  # /lastingwound can name and rename it
    heading: str = ""  # that a card lists it under, or blank for one that a track shows well enough

    @property
    def label(self) -> str:
        return self.name or f"Unnamed {self.kind.split()[-1]}"

    def __str__(self) -> str:
        return f"{self.label} ({self.detail})" if self.detail else self.label


class Wait(NamedTuple):
    """A time to wait: day-ends, or minutes for what heals sooner."""

    days: int = 0
    minutes: int = 0

    def __str__(self) -> str:
        return counted(self.days, "day") if self.days else spoken(self.minutes)


class Forecast(NamedTuple):
    """What rested time will do. `whole` is None where time alone does not make the character whole."""

    lines: list[str]
    whole: Wait | None

    @property
    def text(self) -> list[str]:
        if self.whole is None:
            return [*self.lines, "Time alone will not make them whole"]
        return [*self.lines, f"Whole again in {self.whole}"] if any(self.whole) else self.lines


Side = Literal["party", "enemies"]
WayOut = Literal["fled", "surrendered", "captured"]  # of a fight
