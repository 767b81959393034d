"""Dice for applying the same rules many thousand times, which remember what a rule made of each roll."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from itertools import product
from math import prod
from random import Random
from typing import Any, NamedTuple, TypeVar

from rules.dice.expression import Expression
from rules.dice.rolling import Dice, Roll, add_up, throw

# This many take some 15 MiB. Past it, what is new is worked out each time.
MOST_REMEMBERED = 100_000
# Picking from a list of all the ways is quicker than throwing each die. Five challenge dice fit.
MOST_WAYS_LISTED = 8_000

Result = TypeVar("Result")


class _NextRoll(NamedTuple):
    """The roll that a rule makes next, and what is known to follow each total and number of effects."""

    dice: Expression
    ways: Sequence[Roll]
    then: dict[Hashable, Any]


class RememberingDice(Dice):
    """Dice that roll afresh each time, but apply a rule only to inputs and rolls that it has not had before.

    A rule is a pure function of its inputs and its rolls, so this changes no result and no chance.
    """

    def __init__(self, random: Random) -> None:
        super().__init__(random)
        self._known: dict[Hashable, Any] = {}  # by a rule and its inputs: its result, or else its first roll
        self._room = MOST_REMEMBERED
        self._made: list[tuple[Expression, Roll]] = []  # for the rule under way
        self._used = 0  # how many of those it has asked for

    def result_of(self, rule: Callable[..., Result], *inputs: Hashable) -> Result:
        """Return `rule(*inputs)`. The rule rolls with these dice, and reads only totals and effects."""
        key: Hashable = (rule, inputs)
        self._made, self._used = [], 0
        known: Any = self._known.get(key)
        while type(known) is _NextRoll:
            dice, ways, then = known
            roll = ways[int(self._random.random() * len(ways))] if ways else _thrown(dice, self._random)
            self._made.append((dice, roll))
            known = then.get((roll.total, roll.effects))
        if known is None:
            known = rule(*inputs)
            if self._room > 0:
                self._remember(key, known)
        result: Result = known
        return result

    def _remember(self, key: Hashable, result: object) -> None:
        branch = self._known
        for dice, roll in self._made:
            if key not in branch:
                branch[key] = _NextRoll(dice, _every_way(dice), {})
                self._room -= 1
            branch, key = branch[key].then, (roll.total, roll.effects)
        branch[key] = result
        self._room -= 1

    def throw(self, expression: Expression, by: int = 0) -> Roll:
        """Give the rule under way the rolls that were made in looking for its result, and then fresh ones."""
        if self._used == len(self._made):
            self._made.append((expression, _thrown(expression, self._random)))
        self._used += 1
        return self._made[self._used - 1][1]

    def amount(self, expression: Expression, by: int = 0) -> Roll:
        return self.throw(expression, by)


def _thrown(expression: Expression, random: Random) -> Roll:
    if expression.products:
        return throw(expression, random)
    faces = (sorted(random.choices(range(1, pool.sides + 1), k=pool.number)) for pool in expression.pools)
    return _roll_showing(expression, tuple(map(tuple, faces)))


@lru_cache(maxsize=64)
def _every_way(expression: Expression) -> Sequence[Roll]:
    """Return a roll for each way that the dice can fall, or none if there are too many to list."""
    if expression.products or prod(pool.sides**pool.number for pool in expression.pools) > MOST_WAYS_LISTED:
        return ()
    pools = (product(range(1, pool.sides + 1), repeat=pool.number) for pool in expression.pools)
    return [_roll_showing(expression, tuple(tuple(sorted(it)) for it in faces)) for faces in product(*pools)]


@lru_cache(maxsize=4096)
def _roll_showing(expression: Expression, faces: tuple[tuple[int, ...], ...]) -> Roll:
    """Return the roll whose pools show these faces. Callers sort them, so that the same ones come up more often."""
    pools = iter(faces)
    return add_up(expression, lambda _: next(pools))
