"""Who can give an answer just now, and what they can pay for it."""

from rules.core.character import Character
from rules.core.roll_answers import AnswerKind, Means, Reroll, RollAnswer
from rules.games.two_d20.sheet import TwoD20, TwoD20Rules
from rules.refusal import Refusal
from rules.values import replace

MOST_THREAT_FOR_A_HIT = 6


def require_able(kind: AnswerKind, giver: Character[TwoD20], means: Means, rules: TwoD20Rules) -> None:
    if kind is AnswerKind.DEFEND:  # which may undo the very blow that felled them
        return
    if giver.sheet.state.down:
        raise Refusal(f"{giver.name} is {giver.sheet.state}, and cannot use {kind.capitalize()}.")
    if kind is AnswerKind.REROLL:
        _require_fortune(giver)
    elif rules.momentum == "off":
        raise Refusal("This campaign does not spend Momentum. A GM changes that with /campaign set setting: momentum.")
    else:
        require_affordable(1, giver, means)


def _require_fortune(giver: Character[TwoD20]) -> None:
    if not giver.sheet.fortune:
        raise Refusal(f"A reroll costs 1 Fortune, and {giver.name} has none left.", "had no Fortune to pay for it")


def credit(means: Means) -> int:
    """Return how much more a player character may add to Threat for this hit."""
    return max(0, MOST_THREAT_FOR_A_HIT - means.threat_added)


def can_afford(cost: int, giver: Character[TwoD20], means: Means) -> bool:
    if not means.pools:
        return cost <= means.spare
    return giver.npc or cost <= means.spare + means.pools.momentum + credit(means)


def require_affordable(cost: int, giver: Character[TwoD20], means: Means) -> None:
    if can_afford(cost, giver, means):
        return
    if not means.pools:
        raise Refusal(f"That costs {cost} Momentum. There is no pool here, and this roll has only {means.spare}.")
    in_all = means.threat_added + cost - means.spare - means.pools.momentum
    raise Refusal(f"You can add {MOST_THREAT_FOR_A_HIT} to Threat at most for one hit. That would add {in_all} in all.")


def pay(giver: Character[TwoD20], answer: RollAnswer) -> TwoD20:
    """Take the Fortune for a reroll. Momentum is charged with the roll's other transfers."""
    if not isinstance(answer, Reroll) or answer.paid_with_roll:
        return giver.sheet
    _require_fortune(giver)
    return replace(giver.sheet, fortune=giver.sheet.fortune - 1)
