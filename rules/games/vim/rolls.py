"""The dice of a score, and the resist rolls that a wound or bleeding calls for."""

from enum import StrEnum
from fractions import Fraction
from typing import Annotated

import msgspec
from msgspec import Meta

from rules import limits
from rules.dice.chance import spread_of
from rules.dice.expression import Expression, Pool
from rules.text.words import adjusted, percent
from rules.values import Value

MOST_PENALTY = 18


def dice_of(score: int) -> Expression:
    tens, rest = divmod(score, 10)
    pools = []
    if tens:
        pools.append(Pool(tens, 10))
    if rest > 1:
        pools.append(Pool(1, rest - rest % 2))
    return Expression(tuple(pools), rest % 2)


class Result(StrEnum):
    STAYS_UP = "stays up"
    KNOCKED_OUT = "knocked out"
    STABILISES = "stabilises"
    STILL_DYING = "keeps bleeding"
    DIES = "dies"


class ResistRoll(Value, frozen=True):
    """A knock-out roll, which has rounds at stake, or a dying roll. Its numbers are fixed when it arises."""

    change_number: limits.Serial = msgspec.field(name="mark")
    score: limits.Number
    goal: Annotated[int, Meta(ge=0, le=3 * limits.NUMBER)]
    penalty: Annotated[int, Meta(ge=0, le=MOST_PENALTY)] = 0
    rounds: limits.Number = 0
    wounds_before: limits.Number = 0  # before the hit that called for it

    @property
    def title(self) -> str:
        return "Knock-out roll" if self.rounds else "Dying roll"

    def result(self, rolled: int) -> Result:
        total = rolled - self.penalty
        if self.rounds:
            return Result.STAYS_UP if total >= self.goal else Result.KNOCKED_OUT
        if total >= self.goal:
            return Result.STABILISES
        return Result.DIES if 2 * total <= self.goal else Result.STILL_DYING

    def odds(self) -> dict[Result, Fraction]:
        return spread_of(dice_of(self.score)).chances(self.result)

    def describe(self) -> list[str]:
        odds = [f"{percent(chance)} {result}" for result, chance in reversed(self.odds().items())]
        dice = f"{dice_of(self.score)}{adjusted(-self.penalty, 'penalty')}"
        return [f"{self.title} owed: {dice} against {self.goal}", " · ".join(odds)]
