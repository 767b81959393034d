import pytest
from rules.clock import DAY, HOUR
from rules.move import Check
from rules.readout import State
from rules.souls.sheet import Souls

from rules import clock
from rules.refusal import MomentPassed, Refusal
from tests.playing import hit, move, souls

WOUNDS = (
    "Fracture/Facial disfigurement/Seeping Gash/Tremors/Mind Melt/Infection/Burns/Respiration/Vocals/Ulcers/Avulsion"
)


def stressed(*table_rolls, sheet=None):
    """Fail a check at the brink, then roll the table as given."""
    return (sheet or souls()).but(stress=5 if sheet is None else 6).stress_check(None, move(1, *table_rolls))


def names(sheet):
    return [str(held) for held in sheet.held]


def wounded(sheet, *wounds):
    for wound in wounds:
        sheet = sheet.lasting_wound(wound, True, None, move())
    return sheet


def at_zero():
    return hit(souls(), 9).resist(None, move(6))


@pytest.mark.parametrize(
    ("health", "modifier", "flat", "expected"),
    [(None, 1, False, 8), (None, -2, True, 10), (None, -20, False, 1), (5, None, False, 5)],
)
def test_max_health_is_rolled_flat_or_given(health, modifier, flat, expected):
    assert Souls.create(health, modifier, flat, 0, 0, move(7)).max_health == expected


@pytest.mark.parametrize(
    ("face", "fate"),
    [
        (1, (True, 0, 0)),
        (2, (True, 0, 0)),
        (3, (False, 1, 0)),
        (4, (False, 1, 0)),
        (5, (False, 0, 1)),
        (6, (False, 0, 1)),
    ],
)
def test_each_face_of_the_zero_health_die(face, fate):
    sheet = hit(souls(), 12).resist(None, move(face))
    assert (sheet.dead, len(sheet.wounds), sheet.shaken) == fate
    assert (sheet.health, sheet.max_health) == (0, 9 - len(sheet.wounds))


@pytest.mark.parametrize(("modifiers", "dead"), [("checks", False), ("all", True)])
def test_the_penalty_reaches_the_zero_health_die_only_by_the_setting(modifiers, dead):
    assert hit(souls(shaken=1), 9, by=move(modifiers=modifiers)).resist(None, move(3)).dead is dead


def test_an_npcs_die_and_wound_are_rolled_at_once():
    assert hit(souls(), 9, by=move(3, 8, npc=True)).wounds == ("Burns",)


def test_a_hit_at_zero_changes_nothing_and_waking_leaves_the_die_owed():
    down = hit(souls(), 9)
    assert hit(down, 5) == down
    woken = down.heal(1, None, move())
    assert (woken.state, woken.deadline, len(woken.owed)) == (State.WOUNDED, None, 1)


@pytest.mark.parametrize(("total", "wound"), list(enumerate(WOUNDS.split("/"), start=2)))
def test_each_row_of_the_wounds_table(total, wound):
    sheet = souls().lasting_wound(None, False, None, move(total))
    assert (sheet.wounds, sheet.max_health, sheet.health) == ((wound,), 8, 8)


def test_a_third_wound_or_no_max_health_is_death():
    assert not wounded(souls(), "A", "B").dead
    assert wounded(souls(), "A", "B", "C").dead
    assert wounded(souls(1), "A").dead


def test_the_odds_of_the_die_count_a_fatal_wound_as_death():
    assert hit(wounded(souls(), "A", "B"), 9).describe_owed(1)[1] == "66.7% death · 33.3% shaken"


def test_a_repeated_wound_stacks_and_can_be_rerolled_once():
    twice = wounded(souls(), "Burns", "burns")
    assert twice.treat("burns", move()).wounds == ("Burns",)
    assert twice.treat("burns", move()).offers() == []
    rerolled = twice.accept("reroll wound", 1, move(2))
    assert (rerolled.wounds, rerolled.max_health) == (("Burns", "Fracture"), 7)
    with pytest.raises(MomentPassed):
        rerolled.accept("reroll wound", 1, move(2))


def test_a_cure_gives_back_max_health_but_not_health():
    sheet = wounded(souls(), "Burns").treat("Burns", move())
    assert (sheet.health, sheet.max_health) == (8, 9)


@pytest.mark.parametrize("face", range(1, 7))
def test_each_face_of_the_stress_check_the_condition_roll_and_plain_tending(face):
    assert souls().stress_check(None, move(face)).stress == (2 if face <= 3 else 1)
    assert souls().condition_roll(move(face)).drained is (face <= 3)
    assert souls().tend(None, move(face))[1] == (face == 6)


def test_a_penalty_hurts_every_check_and_a_boost_helps():
    assert souls(shaken=1).stress_check(None, move(4)).stress == 2
    assert souls(shaken=1).condition_roll(move(4)).drained
    assert not stressed(2).condition_roll(move(3)).drained
    for total, outcome in ((10, "passes"), (11, "fails")):
        check = move(total)
        souls(shaken=1).check(Check(12), check)
        assert check.headline.startswith(outcome)


def test_the_penalty_reaches_plain_tending_only_by_the_setting():
    assert [souls(shaken=1).tend(None, move(6, modifiers=value))[1] for value in ("checks", "all")] == [1, 0]


def test_each_different_condition_costs_one_and_drained_counts_once():
    sheet = stressed(5).add_condition("Drained", move()).add_condition("poisoned", move())
    assert sheet.penalty == 2
    with pytest.raises(Refusal, match="already"):
        sheet.add_condition("POISONED", move())
    with pytest.raises(Refusal, match="Self-Starving"):
        sheet.remove_condition("drained", move())


@pytest.mark.parametrize(
    "verb",
    [
        lambda sheet: sheet.stress_check(None, move()),
        lambda sheet: sheet.condition_roll(move()),
        lambda sheet: sheet.check(Check(9), move()),
        lambda sheet: sheet.tend(None, move()),
    ],
)
def test_someone_unconscious_makes_no_check(verb):
    with pytest.raises(Refusal, match="Unconscious"):
        verb(at_zero())


def test_an_empath_tires_with_each_attempt_until_the_day_ends():
    empath, restored = souls(instinct=12), []
    for total in (11, 10, 7):
        empath, health = empath.tend(None, move(total))
        restored.append(hit(souls(), 8).be_tended(health, move()).health)
    assert restored == [9, 2, 9]
    assert empath.pass_time(clock.REST, move()).tended_today == 3
    assert empath.pass_time(clock.NIGHT, move()).tended_today == 0


@pytest.mark.parametrize(
    ("rolls", "held", "penalty", "offers"),
    [
        ((2,), ["Hyper-Focused"], -1, []),
        ((3,), ["Dropsies"], 0, []),
        ((4,), ["On Edge"], 0, ["ally"]),
        ((5,), ["Self-Starving"], 1, []),
        *(((6, face), [f"Fight or Flight ({'flees' if face <= 3 else 'fights'})"], 0, []) for face in range(1, 7)),
        ((7,), ["Hide & Seek"], 0, []),
        ((8,), ["Rabble-Rousing"], 0, ["allies"]),
        *(((9, face), ["Impulsion (works against the plan)"], 0, []) for face in (1, 2, 3)),
        *(((9, face), ["Impulsion (acts without thinking)"], 0, []) for face in (4, 5, 6)),
        ((10,), ["The Shakes"], 1, []),
        ((11,), ["Passive Aggression"], 0, []),
        ((12, 12, 12, 2), ["Melt Down", "Hyper-Focused"], 1, []),
    ],
)
def test_each_row_of_the_stresses_table(rolls, held, penalty, offers):
    sheet = stressed(*rolls)
    assert (names(sheet), sheet.penalty, [offer.kind for offer in sheet.offers()]) == (held, penalty, offers)


def test_each_failure_at_six_rolls_again_until_there_are_two_stresses():
    two = stressed(12, sheet=stressed(7))
    assert names(two) == ["Hide & Seek", "Melt Down"]
    assert two.stress_check(None, move(1)) == two


def test_a_repeated_stress_stacks_and_can_be_rerolled():
    twice = stressed(10, sheet=stressed(10))
    assert (twice.penalty, twice.treat("the shakes", move()).penalty) == (2, 1)
    assert names(twice.accept("reroll stress", 1, move(7))) == ["The Shakes", "Hide & Seek"]


def test_a_gm_may_choose_the_stress():
    sheet = souls().stress_check("hide and seek", move())
    assert (sheet.stress, names(sheet)) == (6, ["Hide & Seek"])
    with pytest.raises(Refusal, match="Only a GM"):
        souls().stress_check("Dropsies", move(gm=False))


def test_all_stresses_end_at_one():
    assert names(stressed(10).heal(4, "stress", move())) == ["The Shakes"]
    assert names(stressed(10).heal(5, "stress", move())) == []


@pytest.mark.parametrize(
    ("step", "drained", "stress"),
    [
        (clock.scene_end(True), True, 3),
        (clock.passing(5 * HOUR), True, 3),
        (clock.REST, False, 3),
        (clock.NIGHT, False, 2),
        (clock.passing(DAY), False, 2),
        (clock.passing(DAY, rested=False), True, 3),
    ],
)
def test_rest_ends_being_drained_and_eases_stress_but_heals_nothing(step, drained, stress):
    sheet = hit(souls(drained=True, stress=3), 2).pass_time(step, move())
    assert (sheet.drained, sheet.stress, sheet.health) == (drained, stress, 7)


@pytest.mark.parametrize(
    ("steps", "dead"),
    [
        ([clock.passing(DAY - 1)], False),
        ([clock.passing(DAY)], True),
        ([clock.NIGHT], False),
        ([clock.NIGHT, clock.NIGHT], True),
        ([clock.NIGHT, clock.passing(16 * HOUR - 1)], False),
        ([clock.NIGHT, clock.passing(16 * HOUR)], True),
    ],
)
def test_the_deadline_is_24_hours_or_the_second_day_end(steps, dead):
    sheet = at_zero()
    for step in steps:
        sheet = sheet.pass_time(step, move())
    assert sheet.dead is dead


def test_self_starving_bites_before_the_days_rest_and_ignores_soak():
    sheet = stressed(5).but(soak=5).pass_time(clock.passing(30 * DAY), move())
    assert (sheet.health, sheet.stress, sheet.penalty) == (4, 1, 0)


def test_starving_to_zero_rolls_at_once_and_the_deadline_follows():
    down = stressed(5).pass_time(clock.passing(9 * DAY, rested=False), move(6))
    assert (down.state, down.shaken, down.owed) == (State.UNCONSCIOUS, 1, ())
    assert stressed(5).pass_time(clock.passing(10 * DAY, rested=False), move(6)).dead


def test_dropsies_loses_an_item_each_day_and_fight_or_flight_rolls_again():
    days = move(6)
    sheet = stressed(6, 1, sheet=stressed(3)).pass_time(clock.passing(clock.YEAR, rested=False), days)
    assert "Dropsies: 365 items lost" in days.lines
    assert names(sheet) == ["Dropsies", "Fight or Flight (fights)"]


def test_up_is_refused_while_a_rule_would_kill_again():
    dead = wounded(souls(), "A", "B", "C")
    with pytest.raises(Refusal, match="third lasting wound"):
        dead.set_state("up", move())
    assert dead.correct("wounds", "2", move()).set_state("up", move()).state is State.WOUNDED


def test_setting_health_to_zero_starts_the_deadline_but_owes_no_die():
    sheet = souls().correct("health", "0", move())
    assert (sheet.state, sheet.owed, sheet.deadline.minutes) == (State.UNCONSCIOUS, (), DAY)
