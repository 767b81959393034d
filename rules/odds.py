"""The odds of a hit, found by running the real rules."""

from collections import Counter, defaultdict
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

    def perils(total: int) -> dict[str, Fraction]:
        return sheet.damage(Hit(max(0, total), kind), Move(character.name, unused, asking)).perils(sheet)

    # Summed as whole numbers under each denominator, since adding thousands of long fractions takes seconds.
    sums: dict[str, Counter[int]] = defaultdict(Counter)
    spread = Spread(amount)
    for outcome, ways in spread.runs(perils):
        for peril, share in outcome.items():
            sums[peril][share.denominator] += ways * share.numerator
    return {
        peril: sum((Fraction(ways, under) for under, ways in parts.items()), Fraction()) / spread.all_ways
        for peril, parts in sums.items()
    }
