"""Damage as 2d20 stat blocks write it: `5cd vicious 1 piercing 2`."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from rules import limits
from rules.dice.expression import Expression
from rules.dice.parsing import parse_amount, split_off_words
from rules.refusal import Refusal
from rules.text import typed
from rules.text.words import counted, listed, quoted

RATED = ("vicious", "piercing", "persistent")
FOR_THE_GM = ("stun", "knockdown", "snare", "area", "drain", "destructive", "perilous")
QUALITIES = (*RATED, "intense", *FOR_THE_GM)
HIGHEST_RATING = 20

_QUALITY = re.compile(r"([^\W\d]+) ?(?:(\d+)|\((\d+)\))?[ ,;]*")


class DamageRoll(NamedTuple):
    dice: Expression
    qualities: Mapping[str, int]  # each with its rating

    def rating(self, quality: str) -> int:
        return self.qualities.get(quality, 0)

    def for_the_gm(self, effects: int) -> list[str]:
        """The qualities that the bot only names."""
        named = [quality.capitalize() for quality in self.qualities if quality in FOR_THE_GM]
        if not (named and effects):
            return []
        return [f"{listed(named)}: {counted(effects, 'effect')}, for the GM to judge"]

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
