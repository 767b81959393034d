"""Answers to a roll that has been made. Each game has its own, such as a reroll or a defence.

An answer holds the dice that it threw. It is added to the roll's action, which is then replayed. Its price is paid when
it is given, and not at the time of the roll.
"""

from typing import Annotated, Any, ClassVar, Generic, Self

import msgspec
from msgspec import Meta
from typing_extensions import TypeVar

from rules import limits
from rules.core.action import Action
from rules.core.lines import Line
from rules.values import Value, replace

MOST_ANSWERS = 200


class RollAnswer(Value, frozen=True, kw_only=True, tag=True, tag_field="kind"):
    by: limits.Serial
    number: limits.Serial = 0  # of its own change; 0 in format 3

    TITLE: ClassVar[str] = "Answer"  # of its card
    TITLE_IF_IN_VAIN: ClassVar[str] = ""
    IF_UNUSED: ClassVar[str] = ""  # as `Refusal.cause`

    @property
    def roller(self) -> int:
        """The character whose part in the roll it answers. As a rule that is its giver."""
        return self.by

    def lines(self, giver: str) -> list[Line]:
        """Return what its card says of its giver, beside the roll and what the pools paid."""
        return []


AnyAnswer = TypeVar("AnyAnswer", bound=RollAnswer, default=RollAnswer, covariant=True)


class OpenRoll(Value, frozen=True):
    """The ways in which a character's part in a roll can still be answered, by their keys."""

    kinds: limits.Labels = ()
    under_more: limits.Labels = ()  # those of them that are too rarely wanted for a button on the card
    details: dict[str, Any] = msgspec.field(default_factory=dict)  # what the game's forms must know of the roll


class Answerable(Action, Generic[AnyAnswer], frozen=True, kw_only=True):
    pools: limits.Serial = 0  # that it draws on, if any
    answers: Annotated[tuple[AnyAnswer, ...], Meta(max_length=MOST_ANSWERS)] = ()

    def answered(self, answer: RollAnswer) -> Self:
        answers: Any = (*self.answers, answer)
        return replace(self, answers=answers)
