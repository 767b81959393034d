"""Exact probabilities of dice."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from typing import TypeVar

from rules.dice import CHALLENGE_SCORES, Expression

Verdict = TypeVar("Verdict")
Result = TypeVar("Result", bound=Hashable)


class Spread:
    """In how many ways an expression makes each total."""

    def __init__(self, expression: Expression) -> None:
        self._lowest, self._highest = expression.lowest, expression.highest
        self._ways_below = [0, *accumulate(_ways(expression))]
        self.all_ways = self._ways_below[-1]

    def runs(self, verdict: Callable[[int], Verdict]) -> Iterator[tuple[Verdict, int]]:
        """Each run of totals with one verdict, lowest first, and its number of ways.

        A verdict must never come back once a higher total has left it. The end of a run can then be searched for, so
        100,000 totals need only a few dozen calls.
        """
        low, next_verdict = self._lowest, verdict(self._lowest)
        while low <= self._highest:
            current, last, beyond, stride = next_verdict, low, self._highest + 1, 1
            while last + 1 < beyond:
                probe = min(last + stride, (last + beyond) // 2)
                if (found := verdict(probe)) == current:
                    last, stride = probe, stride * 16
                else:
                    beyond, next_verdict = probe, found
            yield current, self._ways_below[beyond - self._lowest] - self._ways_below[low - self._lowest]
            low = beyond

    def chances(self, result: Callable[[int], Result]) -> dict[Result, Fraction]:
        return {found: Fraction(ways, self.all_ways) for found, ways in self.runs(result)}


# For the dice of owed rolls, which come up again and again.
remembered_spread = lru_cache(maxsize=8)(Spread)


def _ways(expression: Expression) -> list[int]:
    """From the lowest total up. A plain die has the same shape whether it is added or taken away."""
    plain: Counter[int] = Counter()
    for pool in expression.pools:
        plain[pool.sides] += 0 if pool.challenge else pool.number
    ways = _ways_of_plain_dice(+plain)
    for pool in expression.pools:
        for _ in range(pool.number if pool.challenge else 0):
            ways = _add_challenge_die(ways, pool.sign)
    return ways


def _ways_of_plain_dice(dice: Counter[int]) -> list[int]:
    """The coefficients a[k] of the product of (1 - x^sides) / (1 - x) over all the dice.

    Adding the dice one at a time takes seconds at the limits. The product's logarithmic derivative gives instead

        k * a[k] = the sum, over the dice, of (a[k-1] + a[k-2] + ...) - sides * (a[k-sides] + a[k-2*sides] + ...)

    and the second half mirrors the first.
    """
    span, number = sum((sides - 1) * count for sides, count in dice.items()), dice.total()
    kinds = [(sides, sides * count, [1] + [0] * (sides - 1)) for sides, count in dice.items()]
    ways, so_far = [1], 1
    for k in range(1, span // 2 + 1):
        ways.append((number * so_far - sum(weight * strided[k % sides] for sides, weight, strided in kinds)) // k)
        so_far += ways[k]
        for sides, _, strided in kinds:
            strided[k % sides] += ways[k]
    return ways + ways[: span + 1 - len(ways)][::-1]


def _add_challenge_die(ways: list[int], sign: int) -> list[int]:
    low, middle, high = [CHALLENGE_SCORES.count(score) for score in (0, 1, 2)][::sign]
    shifted = zip([*ways, 0, 0], [0, *ways, 0], [0, 0, *ways], strict=True)
    return [low * same + middle * one_up + high * two_up for same, one_up, two_up in shifted]
