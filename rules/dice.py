"""Dice expressions, and the one object that rolls them."""

import re
from collections import deque
from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from rules import limits, typed
from rules.refusal import Refusal
from rules.words import counted, listed, quoted

CHALLENGE_SCORES = (1, 2, 0, 0, 1, 1)
EFFECT_FACE = 5
FACES_SHOWN = 12

_TERM = re.compile(r"([+-])(?:(\d*)(?:d(\d+)|(cd))|(\d+))")


class Pool(NamedTuple):
    """Dice of one kind, added (sign 1) or taken away (sign -1)."""

    number: int
    sides: int
    sign: int = 1
    challenge: bool = False

    def score(self, faces: list[int]) -> int:
        return self.sign * sum([CHALLENGE_SCORES[face - 1] for face in faces] if self.challenge else faces)

    @property
    def bounds(self) -> list[int]:
        scores = (min(CHALLENGE_SCORES), max(CHALLENGE_SCORES)) if self.challenge else (1, self.sides)
        return sorted(self.sign * self.number * score for score in scores)

    def __str__(self) -> str:
        kind = "cd" if self.challenge else f"d{self.sides}"
        return f"{'+' if self.sign > 0 else '−'}{self.number if self.number > 1 or self.challenge else ''}{kind}"


class Expression(NamedTuple):
    pools: tuple[Pool, ...] = ()
    bonus: int = 0

    @property
    def lowest(self) -> int:
        return self.bonus + sum(pool.bounds[0] for pool in self.pools)

    @property
    def highest(self) -> int:
        return self.bonus + sum(pool.bounds[1] for pool in self.pools)

    def __str__(self) -> str:
        bonus = f"{self.bonus:+}".replace("-", "−") if self.bonus or not self.pools else ""
        return ("".join(map(str, self.pools)) + bonus).removeprefix("+")


D6 = Expression((Pool(1, 6),))
TWO_D6 = Expression((Pool(2, 6),))
THREE_D6 = Expression((Pool(3, 6),))
D20 = Expression((Pool(1, 20),))


def parse(text: str, if_negative: str = "") -> Expression:
    """Read a number, a sum or dice. `if_negative` says what to do instead of typing a plain negative number."""
    if len(text) > limits.FORMULA:
        raise Refusal(f"A number or dice can have {limits.FORMULA} characters at most.")
    spaced = typed.arithmetic(text)
    formula = spaced.replace(" ", "")
    signed = formula if formula.startswith(("+", "-")) else "+" + formula
    if re.search(r"\d \d", spaced) or _TERM.sub("", signed):
        raise Refusal(f"{quoted(text)} is not a number or dice. Type something like 7, 2d6+1 or 5cd.")
    if re.fullmatch(r"-\d+", formula):
        raise Refusal(f"That number cannot be negative. {if_negative}".strip())
    pools, bonus = [], 0
    for operator, number, sides, challenge, constant in _TERM.findall(signed):
        sign = 1 if operator == "+" else -1
        if constant:
            bonus += sign * limits.within("a number", int(constant))
        else:
            how_many = limits.within("the number of dice", int(number or 1), 1, limits.DICE)
            faces = 6 if challenge else limits.within("the sides of a die", int(sides), 1, limits.SIDES)
            pools.append(Pool(how_many, faces, sign, bool(challenge)))
    if sum(pool.number for pool in pools) > limits.DICE:
        raise Refusal(f"One roll can have {limits.DICE} dice at most.")
    return Expression(tuple(pools), limits.within("a sum", bonus, -limits.NUMBER))


def parse_sum(text: str, what: str) -> int:
    expression = parse(text)
    if expression.pools:
        raise Refusal(f"{what} takes a number or a sum, such as 12+10+14, and no dice.")
    return expression.bonus


def parse_entered(text: str | None) -> list[int]:
    """Read the totals of physical dice."""
    if text is None:
        return []
    totals = re.split(r"[ ,;]+", typed.tidy(text).strip(" ,;"))
    if len(text) > limits.FORMULA or not all(re.fullmatch(r"\d{1,5}", total) for total in totals):
        raise Refusal(f"{quoted(text)} is not a roll. Type the total of each roll before modifiers, such as 4 or 2 8.")
    return [int(total) for total in totals]


class Roll(NamedTuple):
    expression: Expression
    total: int
    faces: tuple[int, ...] = ()
    effects: int = 0
    entered: bool = False

    def __str__(self) -> str:
        if self.entered:
            return f"{self.expression}: {self.total} (entered)"
        shown = 0 < len(self.faces) <= FACES_SHOWN and self.faces != (self.total,)
        faces = f" ({', '.join(map(str, self.faces))})" if shown else ""
        effects = f" with {counted(self.effects, 'effect')}" if self.effects else ""
        return f"{self.expression}: {self.total}{faces}{effects}"


class Dice:
    """Hands out the entered totals first, then rolls."""

    def __init__(self, random: Random, entered: Iterable[int] = ()) -> None:
        self._random = random
        self._entered = deque(entered)
        self.rolled = False

    def roll(self, expression: Expression) -> Roll:
        if not self._entered:
            return self._throw(expression)
        total = self._entered.popleft()
        if not expression.lowest <= total <= expression.highest:
            raise Refusal(f"{expression} shows {expression.lowest} to {expression.highest}, so it cannot be {total}.")
        return Roll(expression, total, entered=True)

    def amount(self, expression: Expression) -> Roll:
        """An amount is never entered, since its total can be typed, and never under 0."""
        roll = self._throw(expression)
        return roll if roll.total >= 0 else roll._replace(total=0)

    def refuse_leftovers(self) -> None:
        if self._entered:
            spare = listed(map(str, self._entered))
            raise Refusal(f"The rules make no roll here that could use {spare}. Leave it out of the roll option.")

    def _throw(self, expression: Expression) -> Roll:
        total, shown, effects = expression.bonus, [], 0
        for pool in expression.pools:
            self.rolled = True
            faces = self._random.choices(range(1, pool.sides + 1), k=pool.number)
            total += pool.score(faces)
            shown += faces
            if pool.challenge and pool.sign > 0:
                effects += sum(face >= EFFECT_FACE for face in faces)
        return Roll(expression, total, tuple(shown), effects)
