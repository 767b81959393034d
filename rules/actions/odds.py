"""The odds of a hit, found by applying it with each result of its dice."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import partial

from rules.actions.damage import Damage
from rules.core.character import Character
from rules.core.game import AnyGame
from rules.core.rights import Actor
from rules.core.settings import Settings
from rules.dice.chance import TooManyWays, spreads_by_effects
from rules.dice.expression import Expression
from rules.dice.rolling import Roll
from rules.dice.same_dice import SameDice
from rules.values import replace

# Where effects or cover dice multiply the work: how many hits one /odds may try.
MOST_HITS = 8_000


def odds_of_hit(game: AnyGame, character: Character, action: Damage, settings: Settings) -> dict[str, Fraction]:
    damage, cover = action.amount, character.sheet.cover or Expression()
    # Rolls are left owed, never made, so that their own odds can be counted.
    asking = replace(settings, rolls="ask")
    target = replace(character, npc=False, hidden=False)
    spreads = spreads_by_effects(damage.dice, count_effects=bool(damage.qualities))
    covers = spreads_by_effects(cover, count_effects=False)[0]
    hits_left = MOST_HITS if len(spreads) * len(covers.totals) > 1 else None
    if len(spreads) * len(covers.totals) > MOST_HITS:
        raise TooManyWays

    def perils(effects: int, covered: int, total: int) -> dict[str, Fraction]:
        nonlocal hits_left
        if hits_left is not None and (hits_left := hits_left - 1) < 0:
            raise TooManyWays
        dice = SameDice([Roll(damage.dice, total, effects=effects), Roll(cover, covered, by=target.id)])
        outcome = game.outcome_of(action, Actor("", gm=True), {target.id: target}, asking, dice, 0)
        return game.perils(target.sheet, outcome.character(target.id).sheet, settings)

    # Summed as whole numbers under each denominator, since adding thousands of long fractions takes seconds.
    sums: dict[str, Counter[int]] = defaultdict(Counter)
    for covered, cover_ways in covers.runs(lambda total: total):
        for effects, spread in spreads.items():
            for chances, ways in spread.runs(partial(perils, effects, covered)):
                for peril, share in chances.items():
                    sums[peril][share.denominator] += cover_ways * ways * share.numerator
    all_ways = covers.all_ways * sum(spread.all_ways for spread in spreads.values())
    return {
        peril: sum((Fraction(ways, denominator) for denominator, ways in parts.items()), Fraction()) / all_ways
        for peril, parts in sums.items()
    }
