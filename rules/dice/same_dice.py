"""Handing a change's dice out again for a replay."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from random import Random

from rules.dice.expression import Expression, Pool
from rules.dice.rolling import DICE_SHOWN, Dice, Roll, add_up, throw
from rules.refusal import CannotReplay
from rules.text.words import counted
from rules.values import replace

_ALL_NEW = "newly rolled"
_UNUSED = Random(0)


class SameDice(Dice):
    """Dice that give each character their earlier rolls, so that a dropped roll shifts nobody else's.

    A die that is new comes from the seed, so a preview, its Apply and any later replay all agree on it.
    """

    def __init__(self, rolls: Iterable[Roll], seed: str = "") -> None:
        super().__init__(_UNUSED)
        self.new_dice: Counter[int] = Counter()  # by the character who needed them
        self._seed = seed
        self._new: Counter[tuple[int, Expression]] = Counter()
        self._earlier: dict[tuple[int, Expression], deque[Roll]] = defaultdict(deque)
        self._amounts: dict[int, Roll] = {}
        for roll in rolls:
            self._earlier[roll.by, roll.dice].append(roll)
            if roll.is_amount:
                self._amounts[roll.by] = roll

    def _throw(self, expression: Expression, by: int) -> Roll:
        key = (by, expression)
        if self._earlier[key]:
            return self._earlier[key].popleft()
        self._new[key] += 1
        self.new_dice[by] += expression.number_of_dice
        seed = f"{self._seed} {(by, str(expression))} {self._new[key]}"
        return _noted(throw(expression, Random(seed)), by, _ALL_NEW)

    def _throw_amount(self, expression: Expression, by: int) -> Roll:
        if same := self._earlier[by, expression]:
            return same.popleft()
        earlier = self._amounts.get(by)
        if earlier and not earlier.faces and expression.shares_dice_with(earlier.dice):
            return self._around_total(expression, earlier)
        return self._with_faces(expression, by, earlier)

    def _with_faces(self, expression: Expression, by: int, earlier: Roll | None) -> Roll:
        """Give each kind of die the earlier faces in order, and new ones once those run out."""
        kept = {die: deque(faces) for die, faces in (earlier.faces.items() if earlier else ())}
        seeded = {pool.die: Random(f"{self._seed} {by} {pool.die}") for pool in expression.every_pool()}
        new_scores: list[int] = []

        def faces_of(pool: Pool) -> list[int]:
            queue = kept.get(pool.die, deque())
            old = [queue.popleft() for _ in range(min(pool.number, len(queue)))]
            new = seeded[pool.die].choices(range(1, pool.sides + 1), k=pool.number - len(old))
            new_scores.extend(abs(pool.score(face)) for face in new)
            return old + new

        roll = add_up(expression, faces_of)
        if not new_scores:
            return replace(roll, by=by)
        self.new_dice[by] += len(new_scores)
        all_new = len(new_scores) == expression.number_of_dice
        return _noted(roll, by, _ALL_NEW if all_new else _some_new(new_scores))

    def _around_total(self, expression: Expression, earlier: Roll) -> Roll:
        """Keep the total of dice whose faces are not known, and add to it whatever else the expression has."""
        dice, total = replace(earlier.dice, bonus=0), earlier.total - earlier.dice.bonus
        if (rest := expression.without(dice)) is None:
            raise CannotReplay(
                f"Only the total of {dice} is known: {total}. The bot cannot take a die out of that. "
                "Give the amount as a number."
            )
        added = self._with_faces(rest, earlier.by, None)
        detail = f"{dice} made {total}" + (f"; new: {added.total - rest.bonus}" if rest.has_dice else "")
        return Roll(expression, total + added.total, detail, earlier.effects + added.effects, by=earlier.by)


def _some_new(scores: list[int]) -> str:
    if len(scores) > DICE_SHOWN:
        return f"{counted(len(scores), 'die', 'dice')} new"
    return f"new: {', '.join(map(str, scores))}"


def _noted(roll: Roll, by: int, note: str) -> Roll:
    return replace(roll, by=by, detail="; ".join(filter(None, [roll.detail, note])))
