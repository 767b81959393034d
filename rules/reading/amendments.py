"""Reading what a past change should have been."""

from typing import NamedTuple

from rules.actions.asked_rolls import AskForRoll
from rules.actions.attack import Attack
from rules.actions.damage import Damage
from rules.actions.healing import Heal
from rules.core.action import Action, Amendment
from rules.core.mechanics import AnyMechanics
from rules.dice.damage_roll import DamageRoll
from rules.dice.qualities import parse_damage
from rules.reading.damage import read_bonus, read_damage, read_hit, read_kind
from rules.reading.healing import read_heal_amount, read_heal_kind
from rules.refusal import Refusal


class TypedAmendment(NamedTuple):
    """The options of /amend or its form. One that is None stays as it was."""

    amount: str | None = None
    targets: tuple[int, ...] | None = None
    kind: str | None = None
    soak: int | None = None
    bonus: str | None = None


def read_amendment(game: AnyMechanics, action: Action, given: TypedAmendment) -> Amendment:
    """Read the amount and kind as the action that they amend would have."""
    if given == TypedAmendment():
        raise Refusal("Say what it should have been: an amount, a target, a kind, a soak or a bonus.")
    amount, kind = None, None
    if isinstance(action, Heal):
        amount = None if given.amount is None else DamageRoll(read_heal_amount(given.amount))
        kind = None if given.kind is None else read_heal_kind(game, given.kind)
    elif given.amount is None:
        kind = None if given.kind is None else read_kind(game, given.kind)
    elif isinstance(action, AskForRoll) and given.kind is None:  # whose kind is part of its damage
        amount = read_damage(game, given.amount)
    else:
        amount, kind = read_hit(game, given.amount, given.kind, _entered_effects(game, action, given.amount))
    if amount and isinstance(action, Attack):
        # Labels would stand in the attacker's entry, where the GM's /forgetme does not reach.
        amount = amount.without_labels()
    return Amendment(amount, given.targets, kind, given.soak, read_bonus(given.bonus))


def _entered_effects(game: AnyMechanics, action: Action, amount: str) -> int | None:
    """Return the effects that were entered for a hit, unless the new amount has challenge dice to show its own."""
    rolls_its_own = parse_damage(amount, tuple(game.words.damage_kinds)).dice.has_challenge_dice
    return action.effects if isinstance(action, Damage) and not rolls_its_own else None
