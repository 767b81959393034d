"""Rolling dice, and handing the same rolls out again for a replay."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from random import Random
from typing import Annotated

from msgspec import Meta

from rules import limits
from rules.dice.expression import Expression
from rules.refusal import Refusal
from rules.text.words import counted, listed
from rules.values import Value, replace

DICE_SHOWN = 12
NEW_IN_REPLAY = "rolled by the bot in a replay"


class Roll(Value, frozen=True):
    dice: Annotated[str, Meta(max_length=4 * limits.FORMULA)]
    total: Annotated[int, Meta(ge=-limits.LARGEST_TOTAL, le=limits.LARGEST_TOTAL)]
    detail: limits.Note = ""
    effects: Annotated[int, Meta(ge=0, le=limits.DICE)] = 0
    entered: bool = False
    by: limits.Serial = 0  # the character that it was for, or 0 for the whole change

    def __str__(self) -> str:
        detail = "entered" if self.entered else self.detail
        text = f"{self.dice}: {self.total} ({detail})" if detail else f"{self.dice}: {self.total}"
        return f"{text} with {counted(self.effects, 'effect')}" if self.effects else text


def throw(expression: Expression, random: Random) -> Roll:
    scores: list[int] = []
    effects = 0

    def total_of(part: Expression) -> int:
        nonlocal effects
        total = part.bonus
        for product in part.products:
            total += product.of(total_of(product.left), total_of(product.right))
        for pool in part.pools:
            faces = random.choices(range(1, pool.sides + 1), k=pool.number)
            scores.extend(map(pool.score, faces))
            total += sum(scores[-pool.number :])
            effects += sum(map(pool.is_effect, faces))
        return total

    total = total_of(expression)
    return Roll(str(expression), total, _detail(expression, scores, total), effects)


def _detail(expression: Expression, scores: list[int], total: int) -> str:
    """Challenge dice show what each scored, as a sum that adds up. Other dice show their faces."""
    if len(scores) > DICE_SHOWN or scores == [total]:
        return ""
    if expression.has_challenge_dice and not expression.products:
        terms = [*scores, expression.bonus] if expression.bonus else scores
        return " + ".join(map(str, terms)).replace("+ -", "− ")
    return ", ".join(str(abs(score)) for score in scores)


class Dice:
    """The dice of one change: the entered totals first, then the bot's. `rolls` keeps them all."""

    def __init__(self, random: Random, entered: Iterable[int] = ()) -> None:
        self._random = random
        self._entered = deque(entered)
        self.any_entered = bool(self._entered)
        self.rolls: list[Roll] = []

    @property
    def any_thrown(self) -> bool:
        return not all(roll.entered for roll in self.rolls)

    def roll(self, expression: Expression, by: int = 0) -> Roll:
        """A roll that the rules call for, which may have been made with real dice."""
        if not self._entered:
            return self.amount(expression, by)
        total = self._entered.popleft()
        if not expression.lowest <= total <= expression.highest:
            raise Refusal(f"{expression} shows {expression.lowest} to {expression.highest}, so it cannot be {total}.")
        return self._kept(Roll(str(expression), total, entered=True, by=by))

    def amount(self, expression: Expression, by: int = 0) -> Roll:
        """An amount is never entered, since its total can simply be typed."""
        if not expression.has_dice:
            return Roll(str(expression), expression.bonus)
        return self._kept(self._throw(expression, by))

    def refuse_leftovers(self) -> None:
        if self._entered:
            spare = listed(map(str, self._entered))
            raise Refusal(f"The rules make no roll here that could use {spare}. Leave it out of the roll option.")

    def _throw(self, expression: Expression, by: int) -> Roll:
        return replace(throw(expression, self._random), by=by)

    def _kept(self, roll: Roll) -> Roll:
        if len(self.rolls) == limits.ROLLS_IN_A_CHANGE:
            raise Refusal(f"One change can make {limits.ROLLS_IN_A_CHANGE:,} rolls at most. Name fewer targets.")
        self.rolls.append(roll)
        return roll


class SameDice(Dice):
    """Gives each character the rolls that they made before, so that a dropped roll shifts nobody else's.

    A roll that is new comes from the seed, so a preview, its Apply and any later replay all agree on it.
    """

    def __init__(self, rolls: Iterable[Roll], seed: str = "") -> None:
        super().__init__(_UNUSED)
        self._seed = seed
        self._new: Counter[tuple[int, str]] = Counter()
        self._earlier: dict[tuple[int, str], deque[Roll]] = defaultdict(deque)
        for roll in rolls:
            self._earlier[roll.by, roll.dice].append(roll)

    def _throw(self, expression: Expression, by: int) -> Roll:
        key = (by, str(expression))
        if self._earlier[key]:
            return self._earlier[key].popleft()
        self._new[key] += 1
        roll = throw(expression, Random(f"{self._seed} {key} {self._new[key]}"))
        return replace(roll, by=by, detail="; ".join(filter(None, [roll.detail, NEW_IN_REPLAY])))


_UNUSED = Random(0)
