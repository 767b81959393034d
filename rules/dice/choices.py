"""Telling a printed choice, such as `1d8/1d10`, from a division."""

from functools import lru_cache

from rules.dice.damage_amount import find_amount
from rules.dice.parsing import divisions_in
from rules.refusal import Refusal
from rules.text.words import quoted


@lru_cache(maxsize=1024)  # every hit asks
def refuse_choice(line: str, of_weapon: bool = False) -> None:
    """Refuse damage that is divided by dice, and a weapon's that divides plain numbers."""
    try:
        written = find_amount(line).written
    except Refusal:  # whatever reads the line says what is wrong with it
        return
    for division in divisions_in(written):
        if division.right.has_dice or (of_weapon and not division.left.has_dice):
            advice = "Give one amount, or save each as a weapon of its own." if of_weapon else "Give one amount."
            raise Refusal(f"{quoted(written)} looks like a choice, and would be read as a division. {advice}")
