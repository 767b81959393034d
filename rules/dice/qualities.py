"""Damage as 2d20 stat blocks write it: `5cd vicious 1 piercing 2`."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from rules import limits
from rules.dice.expression import Expression
from rules.dice.parsing import parse, parse_amount, split_off_words
from rules.refusal import Refusal
from rules.text import typed
from rules.text.words import counted, listed, quoted

RATED = ("vicious", "piercing", "persistent")
FOR_THE_GM = ("stun", "knockdown", "snare", "area", "drain", "destructive", "perilous")
QUALITIES = (*RATED, "intense", *FOR_THE_GM)
HIGHEST_RATING = 20

_QUALITY = re.compile(r"([^\W\d]+) ?(?:(\d+)|\((\d+)\))?[ ,;]*")

_LEADING_QUALITIES = re.compile(rf"(?:(?:{'|'.join(QUALITIES)})(?![a-z]) ?(?:\d+|\(\d+\))?[ ,;]*)+", re.IGNORECASE)
_RATED_QUALITY = re.compile(rf"\b(?:{'|'.join(RATED)}) ?\(?\d+", re.IGNORECASE)


class DamageRoll(NamedTuple):
    dice: Expression
    qualities: Mapping[str, int]  # each with its rating

    def rating(self, quality: str) -> int:
        return self.qualities.get(quality, 0)

    def for_the_gm(self, effects: int) -> list[str]:
        """Return a line about any qualities that the bot only names, for the GM to judge."""
        named = [quality.capitalize() for quality in self.qualities if quality in FOR_THE_GM]
        if not (named and effects):
            return []
        return [f"{listed(named)}: {counted(effects, 'effect')}, for the GM to judge"]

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
        return " ".join([str(self.dice), *words])


@lru_cache(maxsize=1024)
def parse_damage(text: str) -> DamageRoll:
    if len(text) > limits.FORMULA:
        raise Refusal(f"Damage can have {limits.FORMULA} characters at most.")
    dice, words = split_off_words(text)
    expression = parse_amount(dice, "To take damage away, use /heal or /undo.")
    words = typed.arithmetic(words)
    qualities: dict[str, int] = {}
    for name, rating, bracketed in _QUALITY.findall(words):
        if name not in QUALITIES:
            near = typed.nearest(name, QUALITIES)
            hint = f"Did you mean {near[0]}?" if near else f"The qualities are {listed(QUALITIES)}."
            raise Refusal(f"{quoted(name)} is not a quality of damage. {hint} Other words go in the note.")
        if name in qualities:
            raise Refusal(f"That damage is {name} twice. Give each quality once.")
        if (rating or bracketed) and name not in RATED:
            raise Refusal(f"{name.capitalize()} takes no rating. Leave the number out.")
        qualities[name] = limits.within(f"the rating of {name}", int(rating or bracketed or 1), 1, HIGHEST_RATING)
    if left := _QUALITY.sub("", words):
        raise Refusal(f"{quoted(left)} does not belong after a quality. Type something like 5cd+1 vicious 1.")
    return DamageRoll(expression, qualities)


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
