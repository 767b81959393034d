"""The odds of a hit, found by running the real rules."""

from fractions import Fraction
from random import Random

from msgspec.structs import replace

from rules.chance import Spread
from rules.character import Character
from rules.dice import Dice, Expression
from rules.draft import living
from rules.move import Hit, Move
from rules.settings import Settings


def odds_of_hit(character: Character, amount: Expression, kind: str | None, settings: Settings) -> dict[str, Fraction]:
    sheet = living(character)
    # Rolls are left owed, never made, so that their own odds can be counted.
    asking, unused = replace(settings, rolls="ask"), Dice(Random(0))

    def perils(total: int) -> tuple[tuple[str, Fraction], ...]:
        after = sheet.damage(Hit(max(0, total), kind), Move(character.name, unused, asking))
        return tuple(after.perils(sheet).items())

    odds: dict[str, Fraction] = {}
    for outcome, chance in Spread(amount).chances(perils).items():
        for peril, share in outcome:
            odds[peril] = odds.get(peril, Fraction()) + chance * share
    return odds
