"""Reading a hit: its line of damage and its kind."""

from functools import lru_cache
from typing import cast

from rules import limits
from rules.actions.damage import PLAIN, Damage
from rules.core.mechanics import AnyMechanics
from rules.dice.damage_roll import DamageRoll
from rules.dice.expression import Expression
from rules.dice.parsing import parse
from rules.reading.damage_amounts import refuse_choice, refuse_spaced_d6
from rules.reading.damage_grammar import Terms, parse_damage
from rules.refusal import Refusal
from rules.text import typed
from rules.text.words import quoted
from rules.values import replace

PLAIN_WORDS = (PLAIN, "normal", "ordinary", "none")


def terms_of(game: AnyMechanics) -> Terms:
    words = game.words
    return Terms(tuple(words.damage_kinds), tuple(words.track_names), words.has_challenge_dice)


def damage_action(
    game: AnyMechanics,
    targets: tuple[int, ...],
    amount: str,
    kind: str | None = None,
    soak: int | None = None,
    effects: int | None = None,
) -> Damage:
    """Return a Damage action, or the game's own action for that kind of damage."""
    written = parse_damage(amount, terms_of(game))
    named = written.kind if kind is None else typed.find(kind, game.words.damage_kinds)
    if named and named in game.special_damage:
        rest = replace(written, kind=None) if written.kind in (named, PLAIN) else written
        return cast(Damage, game.special_damage[named](targets, rest, None, soak, effects))
    damage, meant = read_hit(game, amount, kind, effects)
    return Damage(targets, damage, None if meant == PLAIN else meant, soak, effects)


def read_kind(game: AnyMechanics, text: str) -> str:
    """Return one of the game's kinds of hit, or PLAIN."""
    if typed.key(text) in PLAIN_WORDS:
        return PLAIN
    kind = typed.choose(text, game.words.damage_kinds, f"a kind of damage in {game.title}")
    if kind in game.special_damage:
        raise Refusal(f"{quoted(text)} is not a kind of hit. Use it only in a new /damage.")
    return kind


def read_hit(
    game: AnyMechanics, amount: str, kind: str | None, effects: int | None = None, of_weapon: bool = False
) -> tuple[DamageRoll, str | None]:
    """Return the damage and its kind apart, so that amending the one leaves the other."""
    damage = _playable(game, amount, effects, of_weapon)
    given = None if kind is None else read_kind(game, kind)
    if damage.kind and given and damage.kind != given:
        raise Refusal(
            f"{quoted(amount)} and {quoted(kind or '')} make it both {damage.kind} and {given}. Give one kind."
        )
    return replace(damage, kind=None), given or damage.kind


def read_damage(game: AnyMechanics, text: str) -> DamageRoll:
    """Read a line of damage that keeps its kind in it."""
    damage = _playable(game, text)
    return replace(damage, kind=None) if damage.kind == PLAIN else damage


@lru_cache(maxsize=256)  # a table deals the same few lines again and again
def _playable(game: AnyMechanics, text: str, effects: int | None = None, of_weapon: bool = False) -> DamageRoll:
    """Read a line of damage, and refuse one that the game could not play with these entered `effects`."""
    damage, line = parse_damage(text, terms_of(game), of_weapon), quoted(typed.tidy(text))
    if damage.kind:
        read_kind(game, damage.kind)
    if len(str(damage)) > limits.DAMAGE_LINE:  # a roster writes it out, and must be able to read it again
        raise Refusal(f"Written out, {line} has more than {limits.DAMAGE_LINE} characters. Leave some words out.")
    if damage.rating("intense") and "intense" not in game.words.own_qualities:
        raise Refusal(f"{line} is intense. That adds an injury, and {game.title} has none. Leave that word out.")
    if effects is not None and damage.dice.has_challenge_dice:
        raise Refusal(f"The bot rolls the challenge dice of {line}, and counts their effects. Leave effects out.")
    if damage.qualities and effects is None and not damage.dice.has_challenge_dice:
        first, _ = damage.qualities[0]
        advice = "Roll challenge dice, such as 4cd. For real dice, fill in the effects option of /damage."
        if damage.dice.has_dice and damage.qualities == (("piercing", 1),):
            advice += f" For a stab, write {damage.dice} piercing damage."
        raise Refusal(f"In {line}, {first} is a quality that needs a number of effects. {advice}")
    return damage


def read_bonus(game: AnyMechanics, text: str | None) -> Expression | None:
    if text is None:
        return None
    bonus = parse(text)
    refuse_choice(text)
    if game.words.has_challenge_dice:
        refuse_spaced_d6(text)
    return bonus
