"""Answers to a roll that has been made: a reroll, Momentum spent on a hit, and a defence.

Each holds the dice that it threw. It is added to the roll's action, which is then replayed.
"""

from enum import StrEnum
from typing import Annotated, ClassVar, Self

from msgspec import Meta

from rules import limits
from rules.core.action import Action
from rules.dice.rolling import Faces, Roll
from rules.values import Value, replace

MOST_ANSWERS = 200
MOST_SPENT = 10  # on one thing in one answer

D20s = Annotated[tuple[Roll, ...], Meta(max_length=5)]
Spent = Annotated[int, Meta(ge=0, le=MOST_SPENT)]


class AnswerKind(StrEnum):
    REROLL = "reroll"
    MOMENTUM = "momentum"
    DEFEND = "defend"


class _RollAnswer(Value, frozen=True, tag_field="kind"):
    by: limits.Serial

    TITLE: ClassVar[str]  # of its card


class Reroll(_RollAnswer, frozen=True, tag="reroll"):
    places: Annotated[tuple[limits.Number, ...], Meta(max_length=5)]  # of the d20s
    rolls: D20s

    TITLE = "Reroll"


class Spend(_RollAnswer, frozen=True, tag="momentum"):
    bonus_damage: Spent = 0
    penetration: Spent = 0
    rerolls_blanks: bool = False
    bonus_faces: Faces = ()
    rerolled_faces: Faces = ()
    entered: Roll | None = None  # all of the new dice, in place of those faces

    TITLE = "Momentum"

    @property
    def cost(self) -> int:
        return self.bonus_damage + self.penetration + self.rerolls_blanks


class Defence(_RollAnswer, frozen=True, tag="defend"):
    score: limits.Number
    rolls: D20s
    focus: limits.Number | None = None

    TITLE = "Defence"


RollAnswer = Reroll | Spend | Defence


class OpenRoll(Value, frozen=True):
    """How a character can still answer a roll, and what the forms for that must know."""

    kinds: Annotated[tuple[AnswerKind, ...], Meta(max_length=len(AnswerKind))] = ()
    d20s: Faces = ()
    failed: Annotated[tuple[limits.Number, ...], Meta(max_length=5)] = ()  # the places of those that scored nothing
    surplus: limits.Number = 0  # Momentum of this roll that is not spent
    blanks: limits.Number = 0  # of the damage dice
    blanks_known: bool = True  # or else those are real dice, and `blanks` is all of them


class Answerable(Action, frozen=True, kw_only=True):
    scene: limits.Serial = 0  # whose pools it draws on, if any
    answers: Annotated[tuple[RollAnswer, ...], Meta(max_length=MOST_ANSWERS)] = ()

    def subjects(self) -> tuple[int, ...]:
        return (*super().subjects(), self.scene) if self.scene else super().subjects()

    def answered(self, answer: RollAnswer) -> Self:
        return replace(self, answers=(*self.answers, answer))
