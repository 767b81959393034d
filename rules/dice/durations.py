"""Lengths of game time, dice included."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from rules import limits
from rules.dice.expression import Expression
from rules.dice.rolling import Dice, Roll
from rules.refusal import Refusal
from rules.text.words import counted
from rules.values import Value

HOUR = 60
DAY = 24 * HOUR
YEAR = 365 * DAY
Unit = Annotated[int, Meta(ge=1, le=YEAR)]  # in minutes


class Duration(NamedTuple):
    """A length of game time. Days are kept apart from hours, since a condition's days are day-ends."""

    days: int
    minutes: int
    rolls: list[Roll]

    @property
    def in_minutes(self) -> int:
        return self.days * DAY + self.minutes


class Span(Value, frozen=True):
    """A length of game time as it was asked for, with any dice yet to be rolled."""

    days: limits.Serial = 0
    minutes: limits.Serial = 0
    dice: Annotated[tuple[tuple[Expression, Unit], ...], Meta(max_length=limits.FORMULA)] = ()

    def __post_init__(self) -> None:
        longest = self.days * DAY + self.minutes + sum(dice.highest * unit for dice, unit in self.dice)
        if longest > limits.YEARS * YEAR:
            raise Refusal(f"One step can be {limits.YEARS} years at most.")

    def rolled(self, dice: Dice) -> Duration:
        days, minutes, rolls = self.days, self.minutes, []
        for expression, unit in self.dice:
            rolls.append(dice.throw(expression))
            if unit >= DAY:
                days += max(0, rolls[-1].total) * unit // DAY
            else:
                minutes += max(0, rolls[-1].total) * unit
        return Duration(days, minutes, rolls)


def spoken(minutes: int, largest: int = YEAR) -> str:
    """Put a span into words, in units no larger than `largest` minutes."""
    parts = []
    for size, unit in ((YEAR, "year"), (DAY, "day"), (HOUR, "hour"), (1, "minute")):
        number, minutes = divmod(minutes, size) if size <= largest else (0, minutes)
        if number:
            parts.append(counted(number, unit))
    return " ".join(parts) or "0 minutes"
