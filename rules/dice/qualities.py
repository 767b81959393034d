"""Reading damage as 2d20 stat blocks write it: `5 CD Spread, Vicious 1 physical damage`."""

import re
from functools import lru_cache

from rules import limits
from rules.dice.damage_amount import find_amount
from rules.dice.damage_roll import RATED, DamageRoll
from rules.dice.damage_words import QUALITIES, DamageWords
from rules.dice.parsing import parse, split_off_words
from rules.refusal import Refusal
from rules.text import typed
from rules.text.words import quoted

_LEADING_QUALITIES = re.compile(rf"(?:(?:{'|'.join(QUALITIES)})(?![a-z]) ?(?:\d+|\(\d+\))?[ ,;]*)+", re.IGNORECASE)
_RATED_QUALITY = re.compile(rf"\b(?:{'|'.join(RATED)}) ?\(?\d+", re.IGNORECASE)


@lru_cache(maxsize=1024)
def parse_damage(text: str, kinds: tuple[str, ...] = ()) -> DamageRoll:
    """Read a line of damage, in which any of `kinds` is its kind. What `str` makes of it reads the same again."""
    if len(text) > limits.FORMULA:
        raise Refusal(f"Damage can have {limits.FORMULA} characters at most.")
    amount = find_amount(text)
    words = DamageWords(amount, kinds)
    return DamageRoll(amount.dice, tuple(words.qualities.items()), words.kind, tuple(words.labels))


def parse_labelled(text: str) -> tuple[DamageRoll, str]:
    """Read a plain roll: its dice, then the qualities of any challenge dice, then a label."""
    dice, label = split_off_words(text)
    expression, qualities = parse(dice), ""
    if expression.has_challenge_dice and (leading := _LEADING_QUALITIES.match(label)):
        qualities, label = leading[0], label[leading.end() :]
    if re.search(r"\b\d*d\d+\b|\b\d+cd\b|[+*/] ?\d", typed.arithmetic(label)):
        raise Refusal(f"{quoted(label)} would not be counted. Put all the dice and numbers first, then the words.")
    if expression.has_challenge_dice and (stray := _RATED_QUALITY.search(label)):
        raise Refusal(f"{quoted(stray[0])} would not be counted. Put the qualities right after the dice.")
    roll = parse_damage(f"{dice} {qualities}") if qualities else DamageRoll(expression)
    return roll, label.removeprefix("#").strip()
