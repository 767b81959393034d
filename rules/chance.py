"""Exact probabilities of dice."""

from collections import Counter
from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from operator import sub
from typing import TypeVar

from rules.dice import CHALLENGE_SCORES, Expression, Pool

Verdict = TypeVar("Verdict", bound=Hashable)


class Spread:
    """In how many ways an expression makes each total."""

    def __init__(self, expression: Expression) -> None:
        self._lowest, self._highest = expression.lowest, expression.highest
        self._ways_below = [0, *accumulate(_ways(expression))]

    def chances(self, verdict: Callable[[int], Verdict]) -> dict[Verdict, Fraction]:
        """The chance of each verdict, lowest totals first.

        A verdict must never come back once a higher total has left it. Equal verdicts at both ends of a range then
        hold all through it, so 100,000 totals need only a few dozen calls.
        """
        ways: Counter[Verdict] = Counter()

        def count(low: int, at_low: Verdict, high: int, at_high: Verdict) -> None:
            if at_low == at_high:
                ways[at_low] += self._ways_below[high + 1 - self._lowest] - self._ways_below[low - self._lowest]
            else:
                middle = (low + high) // 2
                count(low, at_low, middle, at_low if middle == low else verdict(middle))
                count(middle + 1, at_high if middle + 1 == high else verdict(middle + 1), high, at_high)

        count(self._lowest, verdict(self._lowest), self._highest, verdict(self._highest))
        return {result: Fraction(number, self._ways_below[-1]) for result, number in ways.items()}


# For the dice of owed rolls, which come up again and again.
remembered_spread = lru_cache(maxsize=8)(Spread)


def _ways(expression: Expression) -> list[int]:
    pools = sorted(expression.pools, key=lambda pool: (not pool.challenge, pool.number * pool.sides))
    ways = _ways_of_like_dice(pools.pop()) if pools and not pools[-1].challenge else [1]
    for pool in pools:
        for _ in range(pool.number):
            ways = _add_challenge_die(ways, pool.sign) if pool.challenge else _add_die(ways, pool.sides)
    return ways


def _ways_of_like_dice(pool: Pool) -> list[int]:
    """The coefficients of ((1 - x^s) / (1 - x))^n, by the recurrence that its derivative gives.

    Adding the dice one by one would take a second for the 999d10 of the highest resist score.
    """
    n, s = pool.number, pool.sides
    ways = [0] * s + [1]
    for k in range(1, n * (s - 1) + 1):
        scaled = (n + k - 1) * ways[-1] + (k - s - n * s) * ways[-s] + (n * s - n - k + s + 1) * ways[-s - 1]
        ways.append(scaled // k)
    return ways[s:]


def _add_die(ways: list[int], sides: int) -> list[int]:
    running = list(accumulate(ways + [0] * (sides - 1)))
    return list(map(sub, running, [0] * sides + running))


def _add_challenge_die(ways: list[int], sign: int) -> list[int]:
    low, middle, high = [CHALLENGE_SCORES.count(score) for score in (0, 1, 2)][::sign]
    shifted = zip([*ways, 0, 0], [0, *ways, 0], [0, 0, *ways], strict=True)
    return [low * same + middle * one_up + high * two_up for same, one_up, two_up in shifted]
