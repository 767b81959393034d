from fractions import Fraction

import pytest
from rules.clock import DAY
from rules.move import Check
from rules.readout import State
from rules.vim.rolls import Result, dice_of

from rules import clock
from rules.refusal import MomentPassed, Refusal
from tests.playing import hit, move, vim


def dying(**stats):
    return hit(vim(**stats), 15, "direct")


def stable(**stats):
    return dying(**stats).treat("stabilise", move())


@pytest.mark.parametrize(
    ("left", "penalty"),
    [(11, 0), (10, 0), (9, 2), (8, 4), (7, 6), (6, 8), (5, 10), (4, 12), (3, 14), (2, 16), (1, 18), (0, 18), (-5, 18)],
)
def test_each_row_of_the_penalty_chart(left, penalty):
    assert hit(vim(), 15 - left, "direct").penalty == penalty


def test_there_is_no_penalty_at_full_vim_however_low():
    assert vim(vim=4).penalty == 0


@pytest.mark.parametrize(
    ("score", "dice"),
    [
        *enumerate(["0", "1", "d2", "d2+1", "d4", "d4+1", "d6", "d6+1", "d8", "d8+1", "d10"]),
        (20, "2d10"),
        (47, "4d10+d6+1"),
    ],
)
def test_a_score_gives_its_dice(score, dice):
    assert str(dice_of(score)) == dice


@pytest.mark.parametrize(
    ("amount", "kind", "vigor", "left", "owed"),
    [(12, None, 0, 15, 0), (13, None, 0, 14, 1), (3, "direct", 10, 14, 1), (2, "direct", 10, 15, 0)],
)
def test_a_hit_takes_vigor_then_vim_and_only_vim_calls_for_a_roll(amount, kind, vigor, left, owed):
    sheet = hit(vim(soak=2), amount, kind)
    assert (sheet.vigor, sheet.vim, len(sheet.owed)) == (vigor, left, owed)


@pytest.mark.parametrize(("wounds", "total", "rounds"), [(6, 18, 0), (6, 17, 3), (5, 14, 2), (1, 10, 2), (11, 30, 4)])
def test_the_knock_out_roll_meets_ten_plus_wounds_after_the_penalty(wounds, total, rounds):
    assert hit(vim(), wounds, "direct").resist(None, move(total)).rounds_out == rounds


def test_queued_rolls_keep_their_own_numbers_and_the_longer_timer_stands():
    sheet = hit(hit(vim(30), 2, "direct"), 9, "direct", by=move(mark=2))
    assert [roll.goal for roll in sheet.owed] == [12, 21]
    assert sheet.resist(2, move(3)).resist(None, move(3)).rounds_out == 4
    with pytest.raises(MomentPassed):
        sheet.resist(2, move(3)).resist(2, move(3))


@pytest.mark.parametrize("by", [{"npc": True}, {"rolls": "auto"}])
def test_the_bot_rolls_at_once_for_npcs_and_under_auto(by):
    sheet = hit(vim(), 6, "direct", by=move(3, **by))
    assert (sheet.owed, sheet.state) == ((), State.UNCONSCIOUS)


def test_the_timer_runs_by_rounds_and_any_longer_step_ends_it():
    out = hit(vim(), 1, "direct").resist(None, move(3))
    assert out.next_round(move()).state is State.UNCONSCIOUS
    assert out.next_round(move()).next_round(move()).state is State.WOUNDED
    assert out.pass_time(clock.scene_end(False), move()).state is State.WOUNDED


@pytest.mark.parametrize(
    ("amount", "state"), [(14, State.WOUNDED), (15, State.DYING), (30, State.DYING), (31, State.DEAD)]
)
def test_zero_vim_is_dying_and_below_minus_max_is_death(amount, state):
    assert hit(vim(), amount, "direct").state is state


def test_dying_drops_knock_out_timers_and_rolls():
    out = hit(hit(vim(), 1, "direct").resist(None, move(3)), 1, "direct")
    sheet = hit(out, 13, "direct")
    assert (sheet.owed, sheet.rounds_out) == ((), 0)


@pytest.mark.parametrize(
    ("goal", "total", "state"),
    [
        ("10+wounds", 26, State.STABLE),
        ("10+wounds", 25, State.DYING),
        ("10+wounds", 14, State.DYING),
        ("10+wounds", 13, State.DEAD),
        ("wounds", 16, State.STABLE),
        ("wounds", 9, State.DYING),
        ("wounds", 8, State.DEAD),
    ],
)
def test_each_round_bleeds_and_then_owes_a_dying_roll(goal, total, state):
    sheet = dying().next_round(move(dying_goal=goal)).resist(None, move(total))
    assert (sheet.vim, sheet.state) == (-1, state)


def test_vim_15_and_resist_30_stabilise_about_one_time_in_eighteen():
    sheet, still_dying, saved = dying(), Fraction(1), Fraction()
    while not (sheet := sheet.next_round(move())).dead:
        odds = sheet.owed[0].odds()
        saved += still_dying * odds.get(Result.STABILISES, 0)
        still_dying *= odds.get(Result.STILL_DYING, 0)
        sheet = sheet.but(owed=())
    assert round(1 / saved) == 18


def test_bleeding_past_minus_max_kills_with_no_roll():
    sheet = hit(vim(), 30, "direct").next_round(move())
    assert (sheet.state, sheet.owed) == (State.DEAD, ())


def test_stabilising_is_a_gms_and_drops_the_owed_roll():
    owing = dying().next_round(move())
    with pytest.raises(Refusal, match="Only a GM"):
        owing.treat("stabilise", move(gm=False))
    assert owing.treat("Stabilize", move()).owed == ()


def test_someone_stable_is_dying_again_only_on_losing_vim_or_exerting():
    assert hit(stable(), 10).state is State.STABLE
    assert hit(stable(), 11).state is State.DYING
    exerted = hit(stable(soak=0).but(soak=5), 4, "exertion")
    assert (exerted.state, exerted.vigor, exerted.vim) == (State.DYING, 6, 0)


@pytest.mark.parametrize(
    ("sheet", "gm", "soak", "cause"),
    [(vim(), True, None, "0 Vim or less"), (stable(), False, None, "Only a GM"), (stable(), True, 1, "ignores soak")],
)
def test_exertion_is_refused_where_it_does_not_apply(sheet, gm, soak, cause):
    with pytest.raises(Refusal, match=cause):
        hit(sheet, 4, "exertion", soak, by=move(gm=gm))


def test_one_vim_wakes_the_dying_and_cancels_their_roll():
    owing = dying().next_round(move())
    assert owing.heal(1, "vim", move()).owed
    woken = owing.heal(2, "vim", move())
    assert (woken.state, woken.owed) == (State.WOUNDED, ())


def test_recovery_restores_vigor_to_someone_able_to_act():
    assert hit(vim(recovery=4), 9).treat(None, move()).vigor == 5
    with pytest.raises(Refusal, match="cannot take the Recovery"):
        hit(vim(recovery=4), 25).treat(None, move())
    with pytest.raises(Refusal, match="an amount"):
        hit(vim(), 9).treat(None, move())


@pytest.mark.parametrize(
    ("step", "vigor"),
    [(clock.scene_end(False), 1), (clock.scene_end(True), 10), (clock.REST, 10), (clock.passing(1), 10)],
)
def test_vigor_returns_with_a_lull_or_any_time(step, vigor):
    assert hit(vim(), 9).pass_time(step, move()).vigor == vigor


@pytest.mark.parametrize(
    ("care", "times"), [("strenuous", 0), ("low", 1), ("bed rest", 2), ("competent", 3), ("hospital", 4)]
)
@pytest.mark.parametrize(("fortitude", "rate"), [(9, 1), (10, 2), (29, 3)])
def test_each_day_heals_by_fortitude_and_care(care, times, fortitude, rate):
    sheet = stable(fortitude=fortitude).but(care=care)
    assert sheet.pass_time(clock.passing(2 * DAY - 1), move()).vim == rate * times


def test_a_check_takes_the_penalty_off_and_names_its_source():
    check = move(20)
    hit(vim(), 7, "direct").check(Check(30, difficulty=17), check)
    assert (check.headline, check.lines) == (
        "fails the check",
        ["3d10: 20 (entered) − 4 penalty (Vim 8) = 16 against 17"],
    )


def test_scars_change_no_number_and_stop_at_25():
    sheet = vim()
    for number in range(25):
        sheet = sheet.lasting_wound(f"Scar {number}", False, None, move())
    assert sheet.but(scars=()) == vim()
    assert "Scar 3" not in sheet.treat("scar 3", move()).scars
    with pytest.raises(Refusal, match="25 scars"):
        sheet.lasting_wound("More", False, None, move())


def test_corrections_owe_no_roll_and_the_state_follows_the_vim():
    assert [vim().correct("vim", text, move()).state for text in ("3", "0", "−16")] == [
        State.WOUNDED,
        State.DYING,
        State.DEAD,
    ]
    assert vim().correct("vim", "3", move()).owed == ()
    assert vim().correct("max vim", "9", move()).vim == 9
    assert hit(vim(), 99).set_state("up", move()).vim == 1


@pytest.mark.parametrize("state", ["unconscious", "dying", "stable", "dead"])
@pytest.mark.parametrize("sheet", [vim(), stable(), hit(vim(), 99)])
def test_a_gm_can_set_any_state(sheet, state):
    assert sheet.set_state(state, move()).state.lower() == state
