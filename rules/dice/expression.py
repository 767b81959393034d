"""A dice expression: a sum of dice, a number, and products of further expressions."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

CHALLENGE_SCORES = (1, 2, 0, 0, 1, 1)
EFFECT_FACE = 5


class Pool(NamedTuple):
    """Dice of one kind, added (sign 1) or taken away (sign -1)."""

    number: int
    sides: int
    sign: int = 1
    challenge: bool = False

    @property
    def die(self) -> str:
        return "cd" if self.challenge else f"d{self.sides}"

    def score(self, face: int) -> int:
        return self.sign * (CHALLENGE_SCORES[face - 1] if self.challenge else face)

    def is_effect(self, face: int) -> bool:
        return self.challenge and self.sign > 0 and face >= EFFECT_FACE

    @property
    def bounds(self) -> list[int]:
        scores = (min(CHALLENGE_SCORES), max(CHALLENGE_SCORES)) if self.challenge else (1, self.sides)
        return sorted(self.sign * self.number * score for score in scores)

    def __str__(self) -> str:
        if self.challenge:
            return f"{_sign(self.sign)}{self.number}cd"
        return f"{_sign(self.sign)}{self.number if self.number > 1 else ''}d{self.sides}"


class Product(NamedTuple):
    """Two expressions multiplied or divided. Division rounds down, and its right side is always 1 or more."""

    left: "Expression"
    operator: Literal["×", "/"]
    right: "Expression"
    sign: int = 1

    def of(self, left: int, right: int) -> int:
        return self.sign * (left * right if self.operator == "×" else left // right)

    @property
    def bounds(self) -> list[int]:
        corners = [self.of(left, right) for left in self.left.bounds for right in self.right.bounds]
        return [min(corners), max(corners)]

    def __str__(self) -> str:
        return f"{_sign(self.sign)}{self.left.as_factor()}{self.operator}{self.right.as_factor()}"


class Expression(NamedTuple):
    pools: tuple[Pool, ...] = ()
    bonus: int = 0
    products: tuple[Product, ...] = ()

    @property
    def bounds(self) -> list[int]:
        parts = [*(pool.bounds for pool in self.pools), *(product.bounds for product in self.products)]
        return [self.bonus + sum(low for low, _ in parts), self.bonus + sum(high for _, high in parts)]

    @property
    def lowest(self) -> int:
        return self.bounds[0]

    @property
    def highest(self) -> int:
        return self.bounds[1]

    @property
    def has_dice(self) -> bool:
        return bool(self.pools or self.products)

    @property
    def has_challenge_dice(self) -> bool:
        return any(pool.challenge for pool in self.every_pool())

    def every_pool(self) -> Iterator[Pool]:
        yield from self.pools
        for product in self.products:
            yield from product.left.every_pool()
            yield from product.right.every_pool()

    def plus(self, other: "Expression") -> "Expression":
        return Expression(self.pools + other.pools, self.bonus + other.bonus, self.products + other.products)

    def pooled(self, challenge_only: bool = False) -> "Expression":
        """Return it with like dice in one pool, so that `4cd−1cd` is three dice and not five.

        Dice that are taken away from fewer of their kind are left as they are.
        """
        pools: list[Pool] = []
        for pool in self.pools:
            like = [at for at, other in enumerate(pools) if other.die == pool.die and other.sign > 0]
            left = pools[like[0]].number + pool.sign * pool.number if like else -1
            if left < 0 or (challenge_only and not pool.challenge):
                pools.append(pool)
            else:
                pools[like[0]] = pool._replace(number=left, sign=1)
        return self._replace(pools=tuple(pool for pool in pools if pool.number))

    def shares_dice_with(self, other: "Expression") -> bool:
        return not {pool.die for pool in self.every_pool()}.isdisjoint(pool.die for pool in other.every_pool())

    def without(self, part: "Expression") -> "Expression | None":
        """Return what is left once the dice of `part` are taken out, or None if it lacks some of them."""
        dice, products = _single_dice(self), Counter(self.products)
        if not (_single_dice(part) <= dice and Counter(part.products) <= products):
            return None
        pools = tuple(die._replace(number=number) for die, number in (dice - _single_dice(part)).items())
        return Expression(pools, self.bonus, tuple((products - Counter(part.products)).elements()))

    def negated(self) -> "Expression":
        return Expression(
            tuple(pool._replace(sign=-pool.sign) for pool in self.pools),
            -self.bonus,
            tuple(product._replace(sign=-product.sign) for product in self.products),
        )

    def as_factor(self) -> str:
        text = str(self)
        return text if text.isalnum() else f"({text})"

    def __str__(self) -> str:
        terms = [*map(str, self.products), *map(str, self.pools)]
        if self.bonus or not terms:
            terms.append(f"{_sign(self.bonus)}{abs(self.bonus)}")
        return "".join(terms).removeprefix("+")


def _single_dice(expression: Expression) -> Counter[Pool]:
    return Counter(pool._replace(number=1) for pool in expression.pools for _ in range(pool.number))


def _sign(number: int) -> str:
    return "−" if number < 0 else "+"


D6 = Expression((Pool(1, 6),))
TWO_D6 = Expression((Pool(2, 6),))
THREE_D6 = Expression((Pool(3, 6),))
D20 = Expression((Pool(1, 20),))


CHALLENGE_DIE = Pool(1, 6, challenge=True)
