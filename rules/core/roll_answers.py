"""Answers to a roll that has been made: a reroll, Momentum spent on a hit, and a defence.

Each holds the dice that it threw. It is added to the roll's action, which is then replayed. Its price is paid when it
is given, and not at the time of the roll.
"""

from enum import StrEnum
from typing import Annotated, ClassVar, NamedTuple, Self

from msgspec import Meta

from rules import limits
from rules.core.action import Action
from rules.core.pools import Pools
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


class Terms(Value, frozen=True):
    """The house rule and the pools that something was bought with."""

    pools: limits.Serial = 0  # 0 where there are none
    flat: bool = False


class _RollAnswer(Value, frozen=True, kw_only=True, tag_field="kind"):
    by: limits.Serial
    number: limits.Serial = 0  # of its own change; 0 in format 3
    terms: Terms | None = None  # None in format 3, where they were those of the roll

    TITLE: ClassVar[str]  # of its card
    TITLE_IF_IN_VAIN: ClassVar[str] = ""
    IF_UNUSED: ClassVar[str]  # as `Refusal.cause`
    PRICE: ClassVar[str] = ""  # a line for its card, of whatever it costs beside Momentum


class Reroll(_RollAnswer, frozen=True, tag="reroll"):
    places: Annotated[tuple[limits.Number, ...], Meta(max_length=5)]  # of the d20s
    rolls: D20s
    of_a_miss: bool = False  # so whatever they bought before had been given back, and is not bought again
    paid_with_roll: bool = False  # as in format 3

    TITLE, TITLE_IF_IN_VAIN, PRICE = "Reroll", "Reroll, same result", "Spends 1 Fortune"
    IF_UNUSED = "made no such roll"


class Spend(_RollAnswer, frozen=True, tag="momentum"):
    bonus_damage: Spent = 0
    penetration: Spent = 0
    rerolls_blanks: bool = False
    bonus_faces: Faces = ()
    rerolled_faces: Faces = ()
    entered: Roll | None = None  # all of the new dice, in place of those faces

    TITLE = "Momentum"
    IF_UNUSED = "had no hit to spend it on"

    @property
    def cost(self) -> int:
        return self.bonus_damage + self.penetration + self.rerolls_blanks


class Defence(_RollAnswer, frozen=True, tag="defend"):
    score: limits.Number
    rolls: D20s
    focus: limits.Number | None = None

    TITLE, TITLE_IF_IN_VAIN = "Defence", "Defence fails"
    IF_UNUSED = "had no hit to defend against"


RollAnswer = Reroll | Spend | Defence


class OpenRoll(Value, frozen=True):
    """How a character can still answer a roll, and what the forms for that must know."""

    kinds: Annotated[tuple[AnswerKind, ...], Meta(max_length=len(AnswerKind))] = ()
    d20s: Faces = ()
    failed: Annotated[tuple[limits.Number, ...], Meta(max_length=5)] = ()  # the places of those that scored nothing
    blanks: limits.Number = 0  # of the damage dice
    blanks_known: bool = True  # or else those are real dice, and `blanks` is all of them


class Means(NamedTuple):
    """What a roller could pay for an answer with just now."""

    spare: int  # Momentum that stays with their roll
    pools: Pools | None
    threat_added: int  # by what they have bought for this roll


class Answerable(Action, frozen=True, kw_only=True):
    pools: limits.Serial = 0  # that it draws on, if any
    answers: Annotated[tuple[RollAnswer, ...], Meta(max_length=MOST_ANSWERS)] = ()

    def answered(self, answer: RollAnswer) -> Self:
        return replace(self, answers=(*self.answers, answer))
