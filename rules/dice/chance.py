"""Exact probabilities of dice."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from operator import add
from typing import TypeVar

from rules.dice.expression import CHALLENGE_SCORES, Expression, Pool
from rules.refusal import Refusal

Verdict = TypeVar("Verdict")
Result = TypeVar("Result", bound=Hashable)
# In how many ways the dice make each total with each number of effects.
Joint = Mapping[tuple[int, int], int]

# Pairs of results that one /odds may combine: about a third of a second.
MOST_PAIRS = 300_000


class TooManyWays(Refusal):
    def __init__(self) -> None:
        super().__init__("Those dice can fall in too many ways to work out exactly. Try fewer or smaller dice.")


class Spread:
    """The number of ways in which each total comes up."""

    def __init__(self, ways: Mapping[int, int]) -> None:
        self.totals = sorted(ways)
        self._ways_below = [0, *accumulate(ways[total] for total in self.totals)]
        self.all_ways = self._ways_below[-1]

    def runs(self, verdict: Callable[[int], Verdict]) -> Iterator[tuple[Verdict, int]]:
        """Yield each run of totals with one verdict, lowest first, and its number of ways.

        A verdict must never come back once a higher total has left it. The end of a run can then be searched for, so
        100,000 totals need only a few dozen calls.
        """
        low, next_verdict = 0, verdict(self.totals[0])
        while low < len(self.totals):
            current, last, beyond, stride = next_verdict, low, len(self.totals), 1
            while last + 1 < beyond:
                probe = min(last + stride, (last + beyond) // 2)
                if (found := verdict(self.totals[probe])) == current:
                    last, stride = probe, stride * 16
                else:
                    beyond, next_verdict = probe, found
            yield current, self._ways_below[beyond] - self._ways_below[low]
            low = beyond

    def chances(self, result: Callable[[int], Result]) -> dict[Result, Fraction]:
        return {found: Fraction(ways, self.all_ways) for found, ways in self.runs(result)}

    def share_under(self, total: int) -> float:
        """Return the chance of less than `total`. It holds only for a sum of dice, whose totals have no gaps."""
        return self._ways_below[max(0, min(len(self.totals), total - self.totals[0]))] / self.all_ways


@lru_cache(maxsize=8)
def spread_of(expression: Expression) -> Spread:
    """Return the spread of the totals. It is cached, since the dice of owed rolls come up again and again."""
    return spreads_by_effects(expression, count_effects=False)[0]


def spreads_by_effects(expression: Expression, count_effects: bool) -> dict[int, Spread]:
    """Return the spread of the totals for each number of effects, or all under 0 where effects do not matter."""
    split: dict[int, dict[int, int]] = defaultdict(dict)
    for (total, effects), ways in _Counting(count_effects).joint(expression).items():
        split[effects][total] = ways
    return {effects: Spread(ways) for effects, ways in split.items()}


class _Counting:
    def __init__(self, count_effects: bool) -> None:
        self._count_effects = count_effects
        self._pairs_left = MOST_PAIRS

    def joint(self, expression: Expression) -> Joint:
        apart = [pool for pool in expression.pools if pool.challenge and self._count_effects]
        summed = Expression(tuple(pool for pool in expression.pools if pool not in apart), expression.bonus)
        joint: Joint = {(total, 0): ways for total, ways in enumerate(_ways(summed), start=summed.lowest)}
        for pool in apart:
            for _ in range(pool.number):
                joint = self._combined(joint, _one_die(pool), add)
        for product in expression.products:
            part = self._combined(self.joint(product.left), self.joint(product.right), product.of)
            joint = self._combined(joint, part, add)
        return joint

    def _combined(self, first: Joint, second: Joint, operate: Callable[[int, int], int]) -> Joint:
        self._pairs_left -= len(first) * len(second)
        if self._pairs_left < 0:
            raise TooManyWays
        joint: Counter[tuple[int, int]] = Counter()
        for (left, left_effects), left_ways in first.items():
            for (right, right_effects), right_ways in second.items():
                joint[operate(left, right), left_effects + right_effects] += left_ways * right_ways
        return joint


def _one_die(pool: Pool) -> Joint:
    return Counter((pool.score(face), int(pool.is_effect(face))) for face in range(1, pool.sides + 1))


def _ways(expression: Expression) -> list[int]:
    """Return the ways to make each total, lowest first. A plain die has one shape, added or taken away."""
    plain: Counter[int] = Counter()
    for pool in expression.pools:
        if not pool.challenge:
            plain[pool.sides] += pool.number
    ways = _ways_of_plain_dice(plain)
    for pool in expression.pools:
        if pool.challenge:
            for _ in range(pool.number):
                ways = _add_challenge_die(ways, pool.sign)
    return ways


def _ways_of_plain_dice(dice: Counter[int]) -> list[int]:
    """Return the coefficients a[k] of the product of (1 - x^sides) / (1 - x) over all the dice.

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
