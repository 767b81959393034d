"""Reading the results of real dice, as an option or a form's Dice field gives them."""

import re
from typing import NamedTuple

from rules import limits
from rules.refusal import Refusal
from rules.text import typed
from rules.text.words import quoted

_EFFECTS = re.compile(r"(?:\b(?:with|and) )?\(?\b(\d{1,3}|no) ?(?:effects?|eff|fx|e)\)?$")
_TOTALS = re.compile(r"(\d{1,5}([ ,;]+|$))*")


class Entered(NamedTuple):
    totals: tuple[int, ...] = ()  # in the order that the rules roll
    damage: tuple[int, ...] | None = None  # the damage dice's totals, where those were set apart
    effects: int | None = None


def parse_entered(text: str | None, effects: int | None = None) -> Entered:
    """Read `4`, `2 8` or `4 19 / 5, 2 effects`: the rolls, then after a slash the damage dice's total."""
    if text is None:
        return Entered(effects=effects)
    plain = typed.half_width(text).lower().strip(" ,;.")
    if counted := _EFFECTS.search(plain):
        if effects is not None:
            raise Refusal("The effects are given twice. Leave one out.")
        plain, effects = plain[: counted.start()], 0 if counted[1] == "no" else int(counted[1])
    parts = [part.strip(" ,;") for part in plain.split("/")]
    if len(text) > limits.FORMULA or len(parts) > 2 or not any(parts) or not all(map(_TOTALS.fullmatch, parts)):
        raise Refusal(
            f"{quoted(text)} is not a roll. Type the total of each roll before modifiers, such as 4 or 2 8. "
            "Damage follows a slash, as in 4 19 / 5, 2 effects."
        )
    totals, *damage = (tuple(map(int, re.findall(r"\d+", part))) for part in parts)
    return Entered(totals, damage[0] if damage else None, effects)
