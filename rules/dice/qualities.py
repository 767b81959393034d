"""Damage as 2d20 stat blocks write it: `5 CD Spread, Vicious 1 physical damage`."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from rules import limits
from rules.dice.damage_amount import find_amount
from rules.dice.damage_words import FOR_THE_GM, QUALITIES, RATED, DamageWords
from rules.dice.expression import Expression
from rules.dice.parsing import parse, split_off_words
from rules.refusal import Refusal
from rules.text import typed
from rules.text.words import counted, listed, quoted

_LEADING_QUALITIES = re.compile(rf"(?:(?:{'|'.join(QUALITIES)})(?![a-z]) ?(?:\d+|\(\d+\))?[ ,;]*)+", re.IGNORECASE)
_RATED_QUALITY = re.compile(rf"\b(?:{'|'.join(RATED)}) ?\(?\d+", re.IGNORECASE)


class DamageRoll(NamedTuple):
    dice: Expression
    qualities: Mapping[str, int]  # each with its rating
    kind: str | None = None
    labels: Sequence[str] = ()  # words that are shown, and change no number

    def rating(self, quality: str) -> int:
        return self.qualities.get(quality, 0)

    def for_the_gm(self, effects: int) -> list[str]:
        """Return the lines about all that the bot only names, for the GM to judge."""
        return self.named_qualities(effects) + self.named_labels()

    def named_qualities(self, effects: int) -> list[str]:
        named = [quality.capitalize() for quality in self.qualities if quality in FOR_THE_GM]
        return [f"{listed(named)}: {counted(effects, 'effect')}, for the GM to judge"] if named and effects else []

    def named_labels(self) -> list[str]:
        return [f"For the GM to judge: {', '.join(self.labels)}"] if self.labels else []

    def what_effects_do(self, effects: int) -> list[str]:
        """Say what each quality makes of that many effects, for a roll that has no target."""
        lines = []
        if effects and (vicious := self.rating("vicious")):
            lines.append(f"Vicious {vicious}: {effects * vicious} more damage")
        if effects and (piercing := self.rating("piercing")):
            lines.append(f"Piercing {piercing}: ignores {effects * piercing} soak")
        if effects and (persistent := self.rating("persistent")):
            lines.append(f"Persistent: {persistent}cd at each round's end, for {counted(effects, 'round')}")
        if effects and self.rating("intense"):
            lines.append("Intense: one more injury, if the hit causes any")
        return lines + self.for_the_gm(effects)

    def __str__(self) -> str:
        words = [f"{name} {rating}" if name in RATED else name for name, rating in self.qualities.items()]
        return ", ".join([" ".join(filter(None, [str(self.dice), *words, self.kind])), *self.labels])


@lru_cache(maxsize=1024)
def parse_damage(text: str, kinds: tuple[str, ...] = ()) -> DamageRoll:
    """Read a line of damage, in which any of `kinds` is its kind. What `str` makes of it reads the same again."""
    if len(text) > limits.FORMULA:
        raise Refusal(f"Damage can have {limits.FORMULA} characters at most.")
    amount = find_amount(text)
    words = DamageWords(amount, kinds)
    return DamageRoll(amount.dice, words.qualities, words.kind, tuple(words.labels))


def without_labels(text: str, kinds: Sequence[str], kept_keys: Collection[str] = ()) -> str:
    """Return a stored line of damage without its labels, apart from those to keep. Its numbers stay as they are."""
    try:
        damage = parse_damage(text, tuple(kinds))
    except Refusal:  # an imported file can hold anything, and that must not stop an erasure
        return text
    kept = tuple(label for label in damage.labels if typed.key(label) in kept_keys)
    return text if kept == damage.labels else str(damage._replace(labels=kept))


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
    roll = parse_damage(f"{dice} {qualities}") if qualities else DamageRoll(expression, {})
    return roll, label.removeprefix("#").strip()
