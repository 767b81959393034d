import pytest
from rules.clock import DAY
from rules.move import Check
from rules.readout import State
from rules.two_d20.injury import Injury
from rules.two_d20.sheet import TwoD20

from rules import clock
from rules.refusal import Advice, MomentPassed, Refusal
from tests.playing import hit, move, two_d20


def tracks(sheet):
    return sheet.stress, len(sheet.injuries)


def after_days(sheet, days, **settings):
    return sheet.pass_time(clock.passing(days * DAY), move(**settings))


def defeated(**stats):
    return hit(hit(two_d20(4, **stats), 5), 1)


@pytest.mark.parametrize(("damage", "stress"), [(4, 2), (6, 4)])
def test_the_texts_stress_examples_cause_no_injury(damage, stress):
    assert tracks(hit(two_d20(soak=2), damage)) == (stress, 0)


def test_the_texts_three_injury_examples_end_in_defeat():
    knifed = hit(two_d20(soak=2), 8)
    pummelled = hit(knifed, 4)
    captured = hit(pummelled, 4)
    assert [(tracks(hero), hero.penalty, hero.state) for hero in (knifed, pummelled, captured)] == [
        ((6, 1), 1, State.WOUNDED),
        ((7, 2), 2, State.WOUNDED),
        ((7, 3), 3, State.DEFEATED),
    ]


@pytest.mark.parametrize(
    ("boxes", "damage", "expected"),
    [(9, 4, (4, 0)), (9, 5, (5, 1)), (4, 3, (3, 0)), (4, 4, (4, 1)), (2, 4, (2, 1)), (2, 5, (2, 2)), (0, 1, (0, 1))],
)
def test_a_heavy_hit_and_a_full_track_each_cause_an_injury(boxes, damage, expected):
    assert tracks(hit(two_d20(boxes), damage)) == expected


def test_a_hit_soaked_entirely_does_nothing_even_to_a_full_track():
    sheet = two_d20(0, soak=3)
    assert hit(sheet, 3, "aggravated") == sheet
    assert tracks(hit(sheet, 3, soak=2)) == (0, 1)


@pytest.mark.parametrize(("tier", "health"), [("minion", 1), ("minor", 2), ("threat", 3), ("supernatural", 4)])
def test_a_tier_gives_health_and_an_npc_has_no_fortune(tier, health):
    sheet = TwoD20.create(None if tier == "minion" else 5, None, 0, None, tier, npc=True)
    assert (sheet.health, sheet.fortune) == (health, 0)


@pytest.mark.parametrize(("health", "penalties"), [(1, [0, 1]), (3, [0, 1, 2, 3]), (5, [0, 0, 0, 1, 2, 3])])
def test_only_the_last_three_boxes_give_a_penalty(health, penalties):
    assert [two_d20(health=health, injuries=(Injury(),) * n).penalty for n in range(health + 1)] == penalties


@pytest.mark.parametrize(("damage", "aggravated"), [(1, 1), (5, 1), (7, 2)])
def test_aggravated_damage_causes_at_least_one_aggravated_injury(damage, aggravated):
    sheet = hit(two_d20(), damage, "aggravated")
    assert sheet.aggravated == len(sheet.injuries) == aggravated


def test_an_aggravated_injury_with_no_box_turns_the_newest_ordinary_one_and_loses_its_progress():
    sheet = two_d20(health=2, injuries=(Injury("Cut"), Injury("Bruise", progress=200)))
    assert hit(sheet, 1, "aggravated").injuries == (Injury("Cut"), Injury("Bruise", aggravated=True))


def test_undefeated_costs_a_fortune_and_the_next_injury_defeats_again():
    up = defeated().come_back(None, {}, move())
    assert (up.state, up.fortune, tracks(up)) == (State.WOUNDED, 2, (4, 3))
    assert hit(up, 1).state is State.DEFEATED


def test_an_injury_while_defeated_is_no_new_defeat():
    spent = defeated().come_back("last ditch", {}, move())
    assert spent.state is State.DEFEATED
    with pytest.raises(Refusal, match="one to each defeat"):
        hit(spent, 1, by=move(mark=2)).come_back("last ditch", {}, move())


def test_a_last_stand_turns_the_newest_two_ordinary_injuries_into_one_aggravated():
    sheet = hit(two_d20(0, injuries=(Injury("Old"), Injury("New"))), 1).come_back("last stand", {}, move())
    assert (sheet.injuries, sheet.state) == ((Injury("Old"), Injury(aggravated=True)), State.WOUNDED)


def test_a_player_can_only_ask_for_a_last_stand():
    asking = move(gm=False)
    assert defeated().come_back("last stand", {}, asking) == defeated()
    assert [offer.label for offer in asking.offers] == ["Allow"]


@pytest.mark.parametrize(
    ("sheet", "how", "cause"),
    [
        (two_d20(), "fortune", "not Defeated"),
        (defeated(fortune=0), "fortune", "has none"),
        (hit(two_d20(0, health=1), 1), "last stand", "two ordinary"),
        *(
            (defeated().pass_time(clock.scene_end(False), move()), how, "is over")
            for how in ("fortune", "last stand", "last ditch")
        ),
    ],
)
def test_a_way_out_that_is_closed_says_why(sheet, how, cause):
    with pytest.raises(Refusal, match=cause):
        sheet.come_back(how, {}, move())


def test_an_offer_from_one_defeat_does_not_serve_the_next():
    again = hit(defeated().come_back(None, {}, move()), 1, by=move(mark=7))
    with pytest.raises(MomentPassed):
        again.accept("fortune", 1, move())


def test_healing_takes_ordinary_injuries_first_oldest_first_and_ends_a_defeat():
    sheet = hit(two_d20(0, injuries=(Injury("Acid", True), Injury("Cut"))), 1).heal(1, "injury", move())
    assert (sheet.cures(), sheet.state) == (["Acid"], State.WOUNDED)
    assert sheet.heal(5, "aggravated", move()).injuries == (Injury(),)


def test_stress_falls_by_the_quarter_hour_and_is_not_banked():
    sheet = hit(two_d20(), 2).pass_time(clock.passing(14), move())
    assert sheet.stress == 2
    assert sheet.pass_time(clock.passing(1), move()).stress == 1
    rested = sheet.pass_time(clock.passing(29), move())
    assert hit(rested, 1).pass_time(clock.passing(14), move()).stress == 1


@pytest.mark.parametrize(("lull", "stress"), [(True, 0), (False, 4)])
def test_only_a_lull_clears_stress(lull, stress):
    assert hit(two_d20(), 4).pass_time(clock.scene_end(lull), move()).stress == stress


@pytest.mark.parametrize(
    ("healing", "days", "left"),
    [
        (100, 3, 2),
        (100, 4, 1),
        (100, 11, 1),
        (100, 12, 0),
        (50, 7, 2),
        (50, 8, 1),
        (0, 999, 2),
        (300, 3, 1),
        (300, 4, 0),
    ],
)
def test_injuries_heal_one_at_a_time_and_progress_carries_over(healing, days, left):
    sheet = after_days(two_d20(healing=healing, injuries=(Injury(aggravated=True), Injury())), days)
    assert len(sheet.injuries) == left
    assert sheet.aggravated == min(1, left)


def test_each_injury_keeps_its_own_progress():
    sheet = hit(after_days(hit(two_d20(), 1, "aggravated"), 7), 5)
    assert after_days(sheet, 4).injuries == (Injury(aggravated=True, progress=700),)


def test_the_aggravated_days_setting_moves_the_wait():
    assert not after_days(hit(two_d20(), 1, "aggravated"), 7, aggravated_days=7).injuries


@pytest.mark.parametrize(
    ("faces", "check", "injuries", "told"),
    [
        ((12, 13), Check(12), 0, ["passes", "1 success,"]),
        ((1, 20), Check(0, difficulty=3), 0, ["fails", "2 successes", "1 complication"]),
        ((3, 4, 17), Check(10, dice=3, focus=3), 3, ["3 successes", "1 complication on 17-20"]),
        ((18, 19), Check(10, difficulty=0), 1, ["passes", "0 successes", "1 complication on 19-20"]),
    ],
)
def test_a_skill_test_counts_successes_and_complications(faces, check, injuries, told):
    test = move(*faces)
    two_d20(injuries=(Injury(),) * injuries).check(check, test)
    assert [part for part in told if part not in " ".join([test.headline, *test.lines])] == []


def test_the_stress_check_says_which_hit_would_injure_or_defeat():
    with pytest.raises(Advice, match=r"(?s)hit of 7 or more.*injures.*hit of 12 or more defeats"):
        two_d20(10, soak=2, injuries=(Injury(),)).stress_check(None, move())


def test_a_lasting_wound_names_the_newest_unnamed_injury_or_adds_one():
    sheet = two_d20(injuries=(Injury(), Injury())).lasting_wound("Ribs", False, None, move())
    assert sheet.injuries == (Injury(), Injury("Ribs"))
    assert sheet.lasting_wound("Burn", True, "aggravated", move()).state is State.DEFEATED


@pytest.mark.parametrize("change", [-4, 3, 0])
def test_fortune_stays_from_0_to_5(change):
    with pytest.raises(Refusal, match="Fortune"):
        two_d20().change_fortune(change, move())


def test_corrections_set_nothing_off_but_the_state_follows_the_boxes():
    assert tracks(hit(two_d20(), 4).correct("max stress", "3", move())) == (3, 0)
    full = two_d20().correct("injuries", "3", move())
    assert full.state is State.DEFEATED
    assert full.correct("health", "4", move()).state is State.WOUNDED
    assert full.correct("aggravated", "2", move()).aggravated == 2
    assert full.set_state("up", move()).correct("soak", "1", move()).state is State.WOUNDED


@pytest.mark.parametrize(("text", "rate"), [("0.5", "0.5"), ("0,5", "0.5"), (".25", "0.25"), ("2", "2"), ("10", "10")])
def test_healing_is_read_as_people_write_it(text, rate):
    assert two_d20().correct("healing", text, move()).stats()["healing"] == rate
