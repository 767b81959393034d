from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from rules.chance import Spread
from rules.character import Character
from rules.odds import odds_of_hit
from rules.readout import State
from rules.settings import Settings
from rules.two_d20.injury import Injury
from rules.vim.rolls import dice_of
from rules.words import percent

from rules import dice
from tests.playing import hit, move, souls, two_d20, vim


def every_total(expression):
    """By brute force: each way that the dice can fall."""
    pools = [pool._replace(number=1) for pool in expression.pools for _ in range(pool.number)]
    falls = product(*([pool.score([face]) for face in range(1, pool.sides + 1)] for pool in pools))
    totals = Counter(sum(fall) + expression.bonus for fall in falls)
    return {total: Fraction(ways, totals.total()) for total, ways in totals.items()}


def odds(sheet, amount, kind=None):
    return odds_of_hit(Character(id=1, name="Vera", sheet=sheet), dice.parse(amount), kind, Settings(rolls="auto"))


def chance(sheet, amount, happens):
    return sum(p * happens(hit(sheet, max(0, total))) for total, p in every_total(dice.parse(amount)).items())


@pytest.mark.parametrize("text", ["7", "3d1", "d2", "4d6", "3d10+d6+1", "2d8-d4-3", "5cd", "d6-3cd", "2d3+2d5+2cd"])
def test_the_spread_of_any_dice_matches_brute_force(text):
    expression = dice.parse(text)
    assert Spread(expression).chances(lambda total: total) == every_total(expression)


@pytest.mark.parametrize("amount", ["d8", "2d6+1", "4cd", "d20-4"])
def test_2d20_odds_match_playing_every_roll(amount):
    sheet = hit(two_d20(9, soak=1, injuries=(Injury(),)), 3)
    found = odds(sheet, amount)
    assert found["Injures"] == chance(sheet, amount, lambda after: len(after.injuries) > 1)
    assert found["Defeats"] == chance(sheet, amount, lambda after: after.state is State.DEFEATED)


@pytest.mark.parametrize("amount", ["2d10", "d50"])
def test_vim_odds_match_playing_every_hit_and_every_resist_roll(amount):
    def knocked_out(after):
        totals = every_total(dice_of(25)).items() if after.owed else []
        return sum(p for total, p in totals if after.resist(None, move(total)).state is State.UNCONSCIOUS)

    sheet = vim(resist=25, soak=1)
    assert list(odds(sheet, amount).values()) == [
        chance(sheet, amount, lambda after: after.vim < 15),
        chance(sheet, amount, knocked_out),
        chance(sheet, amount, lambda after: after.state is State.DYING),
        chance(sheet, amount, lambda after: after.dead),
    ]


@pytest.mark.parametrize("sheet", [souls(), souls(wounds=("A", "B")), souls(1, soak=4)])
def test_souls_odds_match_playing_every_hit_and_every_face(sheet):
    def killed(after):
        return Fraction(sum(after.resist(None, move(face)).dead for face in range(1, 7)), 6) if after.owed else 0

    assert odds(sheet, "2d6")["Kills, by the zero-health die"] == chance(sheet, "2d6", killed)


def test_the_largest_dice_are_exact():
    assert odds(souls(9999, soak=9999), "100d1000")["Wounds"] < 1
    assert Spread(dice.parse("100d1000")).chances(lambda total: total > 100)[False] == Fraction(1, 1000**100)


@pytest.mark.parametrize(
    ("ways", "text"),
    [(0, "0%"), (1, "under 0.1%"), (3333, "33.3%"), (5000, "50%"), (9999, "over 99.9%"), (10_000, "100%")],
)
def test_only_the_impossible_and_the_certain_are_rounded_to_them(ways, text):
    assert percent(Fraction(ways, 10_000)) == text
