"""A way in which a game lets the table answer a roll: who may, until when, and at what price."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple

from rules.core.character import Character
from rules.core.pools import Pools, Transfer
from rules.core.roll_answers import RollAnswer
from rules.core.stats import H, S


class Chance(NamedTuple, Generic[S, H]):
    """How things stand for someone who would answer a roll just now."""

    giver: Character[S]
    roller: Character[S]  # whose part they would answer, which may be their own
    transfers: Sequence[Transfer]  # of the roll and its answers so far
    pools: Pools | None
    settings: H
    in_fight: bool
    is_secret: bool  # the roll is, from the players


@dataclass(frozen=True)
class WayToAnswer(Generic[S, H]):
    key: str  # stays in history and in the custom ids of old cards, so it never changes
    label: str
    stored_as: type[RollAnswer]
    require_able: Callable[[Chance[S, H]], None]
    # For /recap. It has holes for the giver's `name`, their `roll` and their `opponents`.
    reminder: str = "{name} can still answer {roll}."
    pay: Callable[[Character[S], Any], Character[S]] = lambda giver, _: giver  # or it refuses
    by_target: bool = False  # of an attack, so it stays open after the round
    # For an answer by someone who is beside the roller and was not in the roll: whether the first may help the second.
    may_help: Callable[[Character[S], Character[S]], bool] | None = None


AnyWay = WayToAnswer[Any, Any]
