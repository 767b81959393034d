"""The odds of a fight, against duels whose odds are known exactly and against fights of real actions."""

from collections import Counter
from math import sqrt
from random import Random

import pytest

from rules.actions.attack import Attack, Swing
from rules.actions.fight_odds import MOST_ROUNDS, FightOdds, Simulation
from rules.actions.rolls import resist_oldest
from rules.actions.time import PassRounds
from rules.core.character import Character
from rules.core.readout import State
from rules.core.rights import Actor
from rules.core.sheet import Persistent, Weapon
from rules.dice import remembering
from rules.dice.chance import spread_of
from rules.dice.parsing import parse
from rules.dice.rolling import Dice
from rules.games.two_d20.comeback import LastDitch
from rules.games.vim.recovery import chance_of_living
from rules.games.vim.sheet import VimRules
from rules.reading.damage_grammar import parse_damage
from rules.refusal import Refusal
from rules.values import replace
from tests.support.playing import ME, after, game_of, hit, souls, two_d20, vim

FIGHTS = 4000


def armed(sheet, damage, score=None, **more):
    return replace(sheet, weapons=(Weapon("Blade", parse_damage(damage), score, **more),))


def lined_up(party, enemies):
    return (
        [Character(id=id_, name=f"Hero {id_}", sheet=sheet) for id_, sheet in enumerate(party, 1)],
        [Character(id=id_, name=f"Foe {id_}", npc=True, sheet=sheet) for id_, sheet in enumerate(enemies, 101)],
    )


def odds_of(party, enemies, fights=FIGHTS, **settings):
    game = game_of(party[0])
    simulation = Simulation(game, game.house_rules(**settings), *lined_up(party, enemies), Random(1))
    for _ in simulation.play(fights):
        pass
    assert simulation.odds.fights == fights
    return simulation.odds


def about(chance):
    """The number of fights, within three and a half standard deviations."""
    return pytest.approx(chance * FIGHTS, abs=3.5 * sqrt(FIGHTS * chance * (1 - chance)))


def first_to_hit(mine, theirs):
    return mine / (1 - (1 - mine) * (1 - theirs))


MINION = two_d20(1, health=1)


def test_a_2d20_duel_goes_to_the_first_success_and_the_party_strikes_first():
    odds = odds_of([armed(MINION, "1", 4)], [armed(MINION, "1", 10)])
    wins = first_to_hit(1 - (16 / 20) ** 2, 1 - (10 / 20) ** 2)
    assert odds.won == about(wins)
    assert odds.fell[1] == odds.wounded[1] == odds.lost == FIGHTS - odds.won
    assert (odds.died[1], odds.usual_rounds) == (0, 1)


def test_focus_and_difficulty_count():
    odds = odds_of([armed(MINION, "1", 10, focus=4, difficulty=3)], [armed(MINION, "1")])
    assert odds.won == about((4 * 4 + 2 * 4 * 6) / 400)


def test_a_souls_duel_rolls_the_zero_health_die():
    odds = odds_of([armed(souls(5), "5", 9)], [armed(souls(5), "5", 11)])
    falls = 1 - first_to_hit(56 / 216, 108 / 216)
    assert odds.fell[1] == about(falls)
    assert odds.died[1] == about(falls / 3)
    assert odds.wounded[1] == about(falls / 3)


def test_lost_health_is_no_lasting_wound_in_souls_and_lost_vim_is_one():
    assert odds_of([armed(souls(9), "1")], [armed(souls(2), "1")], 10).wounded[1] == 0
    foe = armed(vim(1, 1), "1")
    assert odds_of([armed(vim(50, 1, 900), "1")], [foe], 10).wounded[1] == 0
    assert odds_of([armed(vim(50, 0, 900), "1")], [foe], 10).wounded[1] == 10


def test_house_rules_count():
    odds = odds_of([souls(5)], [armed(souls(5), "5")], lasting_wounds=0)
    assert odds.died[1] == about(2 / 3)


def test_in_vim_and_vigor_whoever_is_dying_bleeds_on_after_the_fight():
    hero = armed(vim(5, 0, 30), "20", 10, difficulty=8)
    odds = odds_of([hero], [armed(vim(5, 0), "5", 10, difficulty=6)])
    falls = 1 - first_to_hit(0.3, 0.5)
    assert odds.lost == about(falls)
    assert odds.died[1] == about(falls * (1 - chance_of_living(hit(hero, 5), VimRules())))


def test_a_roll_that_is_owed_already_is_made_first():
    owing = hit(armed(vim(20, 0, 20), "99"), 1)  # 2d10 against 11
    assert odds_of([owing], [vim()]).won == about(55 / 100)
    assert odds_of([armed(souls(), "99"), hit(souls(), 9)], [souls()]).died[2] == about(1 / 3)


def test_someone_knocked_out_comes_round_and_fights_on():
    odds = odds_of([vim(), armed(vim(rounds_out=3), "99")], [vim()], 10)
    assert (odds.won, odds.usual_rounds) == (10, 4)


def test_persistent_damage_comes_at_each_rounds_end():
    burning = replace(MINION, persistent=(Persistent(1, 2),))
    odds = odds_of([MINION], [burning])
    assert odds.won == about(1 - (1 / 3) ** 2)
    assert odds.undecided == FIGHTS - odds.won


def test_cover_is_rolled_for_each_hit():
    odds = odds_of([armed(MINION, "3")], [armed(replace(MINION, cover=parse("d6")), "1")])
    assert odds.won == about(2 / 6)


def test_targets_are_chosen_evenly_among_those_standing():
    odds = odds_of([armed(MINION, "1"), MINION, hit(MINION, 1), MINION], [armed(two_d20(2, health=1), "1")])
    # The foe lives to strike once, unless that fells the only one who is armed. Then everyone falls.
    assert [odds.fell[id_] for id_ in (1, 2, 3, 4)] == [about(1 / 3), about(2 / 3), FIGHTS, about(2 / 3)]
    assert (odds.won, odds.wounded[3]) == (about(2 / 3), 0)


def test_a_last_ditch_that_was_granted_is_one_attack():
    desperate = after(hit(armed(MINION, "1"), 1), LastDitch(ME))
    assert odds_of([desperate, MINION], [MINION], 5).won == 5
    assert odds_of([desperate, MINION], [MINION, MINION], 5).undecided == 5


@pytest.mark.parametrize(
    ("rounds", "undecided", "usual"), [([9, 2, 5], 0, 5), ([9, 2], 0, 2), ([9, 2], 1, 9), ([2], 2, None)]
)
def test_the_usual_length_is_the_lower_median(rounds, undecided, usual):
    assert FightOdds(rounds=rounds, undecided=undecided).usual_rounds == usual


@pytest.mark.parametrize(("stress", "won", "usual"), [(MOST_ROUNDS, 3, MOST_ROUNDS), (MOST_ROUNDS + 1, 0, None)])
def test_a_fight_past_thirty_rounds_is_undecided(stress, won, usual):
    odds = odds_of([armed(MINION, "1")], [two_d20(stress, health=1)], 3)
    assert (odds.won, odds.lost, odds.undecided, odds.usual_rounds) == (won, 0, 3 - won, usual)


def test_the_margin_is_that_of_an_even_chance():
    assert [round(FightOdds(won=fights).margin, 3) for fights in (1, 100, 1000)] == [0.98, 0.098, 0.031]


def test_a_fight_that_cannot_be_played_is_refused():
    with pytest.raises(Refusal, match="Nobody who is standing"):
        odds_of([hit(MINION, 1)], [MINION])
    with pytest.raises(Refusal, match="None of those enemies"):
        odds_of([MINION], [hit(MINION, 1)])
    with pytest.raises(Refusal, match="Blade, the weapon of Foe 101, is rolled against a goal"):
        odds_of([vim()], [armed(vim(), "1", 30)])


@pytest.mark.parametrize("room", [0, 5, 1000])
@pytest.mark.parametrize("text", ["2d4-d6+1", "7cd", "d4*d4"])
def test_remembering_changes_no_chance(monkeypatch, room, text):
    monkeypatch.setattr(remembering, "MOST_REMEMBERED", room)
    dice, expression = remembering.RememberingDice(Random(1)), parse(text)

    def again_if_low():
        return any(dice.roll(expression).total > 4 for _ in range(2))

    high = sum(dice.result_of(again_if_low) for _ in range(FIGHTS))
    assert high == about(1 - spread_of(expression).share_under(5) ** 2)


def played_by_actions(party, enemies, random):
    """One fight, as a table would play it. Returns what came true of it."""
    game, sides = game_of(party[0]), lined_up(party, enemies)
    cast, happened = {who.id: who for side in sides for who in side}, set()

    def do(action):
        cast.update(game.outcome_of(action, Actor("", True), cast, game.house_rules(), Dice(random), 1).after)
        while owing := [who for who in cast.values() if who.sheet.owed_change_numbers()]:
            do(resist_oldest(owing))
        happened.update(("fell", who.id) for who in sides[0] if cast[who.id].sheet.state.down)

    def standing(side):
        return [who.id for who in side if not cast[who.id].sheet.state.down]

    while all(map(standing, sides)):
        for side, opponents in (sides, sides[::-1]):
            for attacker in standing(side):
                if targets := standing(opponents):
                    do(Attack((random.choice(targets),), (Swing(attacker),)))
        if all(map(standing, sides)):
            do(PassRounds(tuple(cast)))
    while dying := tuple(who.id for who in sides[0] if cast[who.id].sheet.state is State.DYING):
        do(PassRounds(dying))
    happened.update(("died", who.id) for who in sides[0] if cast[who.id].sheet.dead)
    return happened | ({"won"} if standing(sides[0]) else set())


@pytest.mark.parametrize(
    ("hero", "foe"),
    [
        (
            armed(two_d20(6, health=2, soak=1, cover=parse("1cd")), "4cd vicious 1 intense", 11, focus=2),
            armed(two_d20(4, health=1, soak=2), "3cd piercing 1 persistent 2", 10, kind="aggravated"),
        ),
        (armed(vim(12, 6, 40), "2d6", 30, difficulty=15), armed(vim(8, 3, 30), "d8", 20, difficulty=9, kind="direct")),
        (armed(souls(7, soak=1, shaken=1), "d6", 13), armed(souls(4), "d6+1", 10)),
    ],
    ids=["2d20", "vim", "souls"],
)
def test_it_agrees_with_fights_played_by_the_tables_own_actions(hero, foe):
    random, played = Random(2), 1000
    real = Counter(fact for _ in range(played) for fact in played_by_actions([hero] * 2, [foe] * 3, random))
    odds = odds_of([hero] * 2, [foe] * 3)
    assert 0.1 < real["won"] / played < 0.9
    simulated = {"won": odds.won, ("fell", 1): odds.fell[1], ("died", 1): odds.died[1]}
    for fact, fights in simulated.items():
        assert fights / FIGHTS == pytest.approx(real[fact] / played, abs=0.05), fact
