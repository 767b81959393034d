"""Reading a hit: its line of damage and its kind."""

from typing import cast

from rules import limits
from rules.actions.damage import PLAIN, Damage, kind_of
from rules.core.mechanics import AnyMechanics
from rules.dice.choices import refuse_choice
from rules.dice.damage_roll import DamageRoll
from rules.dice.expression import Expression
from rules.dice.parsing import parse
from rules.dice.qualities import parse_damage
from rules.refusal import Refusal
from rules.text import typed
from rules.values import replace

PLAIN_WORDS = (PLAIN, "normal", "ordinary", "none")


def damage_action(
    game: AnyMechanics,
    targets: tuple[int, ...],
    amount: str,
    kind: str | None = None,
    soak: int | None = None,
    effects: int | None = None,
) -> Damage:
    """Return a Damage action, or the game's own action for that kind of damage."""
    refuse_choice(amount)
    written = parse_damage(amount, tuple(game.words.damage_kinds))
    named = written.kind if kind is None else typed.find(kind, game.words.damage_kinds)
    if named and named in game.special_damage:
        rest = replace(written, kind=None) if written.kind == named else written
        return cast(Damage, game.special_damage[named](targets, rest, None, soak, effects))
    damage, meant = read_hit(game, amount, kind, effects)
    return Damage(targets, damage, None if meant == PLAIN else meant, soak, effects)


def read_kind(game: AnyMechanics, text: str) -> str:
    """Return one of the game's kinds of hit, or PLAIN."""
    if typed.key(text) in PLAIN_WORDS:
        return PLAIN
    kind = typed.choose(text, game.words.damage_kinds, f"a kind of damage in {game.title}")
    if kind in game.special_damage:
        raise Refusal(f"{kind.capitalize()} is not a kind of hit. Use it only in a new /damage.")
    return kind


def read_hit(
    game: AnyMechanics, amount: str, kind: str | None, effects: int | None = None
) -> tuple[DamageRoll, str | None]:
    """Return the damage and its kind apart, so that amending the one leaves the other."""
    damage = read_damage(game, amount, effects)
    given = None if kind is None else read_kind(game, kind)
    if damage.kind not in (None, kind_of(damage, given)):
        raise Refusal(f"That damage is both {damage.kind} and {given}. Give one kind.")
    return replace(damage, kind=None), given or damage.kind


def read_damage(game: AnyMechanics, text: str, effects: int | None = None) -> DamageRoll:
    """Read a line of damage, and refuse one that the game could not play with these entered `effects`."""
    refuse_choice(text)
    damage = parse_damage(text, tuple(game.words.damage_kinds))
    if damage.kind:
        read_kind(game, damage.kind)
    if len(str(damage)) > limits.FORMULA:  # a roster writes it out, and must be able to read it again
        raise Refusal(f"Damage can have {limits.FORMULA} characters at most, once it is written out.")
    if damage.rating("intense") and "intense" not in game.words.own_qualities:
        raise Refusal(f"Intense adds an injury, and {game.title} has none. Leave that word out.")
    if effects is not None and damage.dice.has_challenge_dice:
        raise Refusal("The bot counts the effects of the challenge dice that it rolls. Leave effects out.")
    if damage.qualities and effects is None and not damage.dice.has_challenge_dice:
        if damage.dice.has_dice and damage.qualities == (("piercing", 1),):
            raise Refusal(
                f"For a stab, write {damage.dice} piercing damage. Piercing alone is a quality, which needs a number "
                "of effects. Roll challenge dice, such as 4cd, or fill in the effects option of /damage."
            )
        first, _ = damage.qualities[0]
        raise Refusal(
            f"{first.capitalize()} needs a number of effects. "
            "Roll challenge dice, such as 4cd. For real dice, fill in the effects option of /damage."
        )
    return damage


def read_bonus(text: str | None) -> Expression | None:
    if text is None:
        return None
    refuse_choice(text)
    return parse(text)
