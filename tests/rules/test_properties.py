"""What holds in all three rule sets, for any sheet that play can reach."""

from contextlib import suppress
from random import Random

import msgspec
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from rules.character import Character
from rules.clock import DAY
from rules.draft import Draft
from rules.editing import edit
from rules.move import Hit
from rules.readout import State
from rules.settings import Settings

from rules import clock
from rules.dice import Dice
from rules.refusal import Refusal
from tests.playing import souls, two_d20, vim

small = st.integers(0, 12)
minutes = st.one_of(
    st.integers(1, 2 * DAY), st.integers(1, 40).map(lambda days: days * DAY), st.integers(1, 5 * clock.YEAR)
)
steps = st.one_of(
    st.sampled_from([clock.REST, clock.NIGHT, clock.scene_end(False)]),
    st.builds(clock.passing, st.integers(1, 3 * DAY), st.booleans()),
)
FRESH = {
    "2d20": st.builds(
        two_d20, small, health=st.integers(1, 5), soak=st.integers(0, 2), healing=st.sampled_from([0, 33, 50, 100, 250])
    ),
    "vim": st.builds(vim, st.integers(1, 30), small, st.integers(0, 50), st.integers(0, 30), small),
    "souls": st.builds(souls, st.integers(1, 20), instinct=small, stress=st.integers(1, 6)),
}
in_every_game = pytest.mark.parametrize("rules", FRESH)


class SameFace(Random):
    """Dice that do not depend on how many were rolled before. Never two sixes, which Melt Down would reroll."""

    def __init__(self, face):
        super().__init__()
        self.face = face

    def choices(self, population, *, k):
        return [min(self.face, len(population))] * k


def played(character, action, random, number=1):
    draft = Draft(number, Dice(random), Settings(), gm=True)
    action(draft, [character])
    return draft.entries()[0].after


def passed(character, *lengths, rested=True, face=5):
    for length in lengths:
        if not character.sheet.dead:
            character = played(
                character, lambda draft, who, n=length: draft.pass_time(who, clock.passing(n, rested)), SameFace(face)
            )
    return character


@st.composite
def actions(draw, sheet):
    def one_of(options):
        return draw(st.sampled_from([None, *options]))

    amount, step = draw(small), draw(steps)
    damage, healing, cure = one_of(sheet.DAMAGE_KINDS), one_of(sheet.HEAL_KINDS), one_of([*sheet.cures(), "stabilise"])
    stress, offer, stat = one_of(sheet.STRESS_NAMES), one_of(sheet.offers()), one_of(sheet.STATS)
    state, care = draw(st.sampled_from(sheet.STATES)), draw(st.sampled_from(["strenuous", "hospital"]))
    verbs = [
        *[lambda sheet, move: sheet.damage(Hit(amount, damage), move)] * 3,
        *[lambda sheet, move: sheet.stress_check(stress, move)] * 2,
        lambda sheet, move: sheet.heal(amount, healing, move),
        lambda sheet, move: sheet.treat(cure, move),
        *[lambda sheet, move: sheet.resist(None, move)] * 2,
        lambda sheet, move: sheet.lasting_wound("Burns", False, None, move),
        lambda sheet, move: sheet.accept(offer.verb, offer.mark, move) if offer else sheet.condition_roll(move),
        lambda sheet, move: sheet.set_care(care, move),
    ]
    others = [
        lambda draft, who: draft.pass_time(who, step),
        lambda draft, who: draft.pass_rounds(who, amount + 1),
        lambda draft, who: draft.revise(
            who, lambda one, move: edit(one, stat or "state", str(amount - 2) if stat else state, move)
        ),
    ]
    return draw(st.sampled_from([*(lambda draft, who, verb=verb: draft.play(who, verb) for verb in verbs), *others]))


@st.composite
def lives(draw, rules):
    """Each state that one character goes through."""
    life = [Character(id=1, name="Vera", sheet=draw(FRESH[rules]))]
    random = Random(draw(small))
    for number in range(1, draw(st.integers(2, 12))):
        with suppress(Refusal):
            life.append(played(life[-1], draw(actions(life[-1].sheet)), random, number))
    return life


def ready_for_time(life):
    ready = [who for who in life if not who.sheet.owed_marks() and who.sheet.state not in (State.DYING, State.DEAD)]
    return ready[-1]


@in_every_game
@given(data=st.data())
def test_no_track_leaves_its_range_and_every_sheet_can_be_stored(rules, data):
    for character in data.draw(lives(rules)):
        sheet = character.sheet
        assert all(
            track.value <= track.maximum and (track.value >= 0 or track.label == "Vim") for track in sheet.tracks()
        )
        assert not (sheet.dead and (sheet.owed_marks() or sheet.offers()))
        assert msgspec.json.decode(msgspec.json.encode(character), type=Character) == character


@in_every_game
@given(data=st.data(), amount=st.integers(0, 110_000))
def test_a_hit_always_lands_on_the_living_and_never_helps(rules, data, amount):
    before = ready_for_time(data.draw(lives(rules)))
    after = played(
        before, lambda draft, who: draft.play(who, lambda sheet, move: sheet.damage(Hit(amount), move)), Random(1)
    )
    assert all(new.spent >= old.spent for old, new in zip(before.sheet.tracks(), after.sheet.tracks(), strict=True))
    assert after.sheet.state.rank <= before.sheet.state.rank


@in_every_game
@given(data=st.data(), first=minutes, second=minutes, rested=st.booleans(), face=st.integers(1, 5))
def test_two_short_passes_equal_one_long_one(rules, data, first, second, rested, face):
    character = ready_for_time(data.draw(lives(rules)))
    assert passed(character, first, second, rested=rested, face=face) == passed(
        character, first + second, rested=rested, face=face
    )


@in_every_game
@given(data=st.data(), days=st.integers(1, 25), rested=st.booleans(), face=st.integers(1, 5))
def test_a_long_pass_equals_walking_day_by_day(rules, data, days, rested, face):
    character = ready_for_time(data.draw(lives(rules)))
    assert passed(character, *[DAY] * days, rested=rested, face=face) == passed(
        character, days * DAY, rested=rested, face=face
    )


def is_whole(sheet):
    calm = all(
        track.spent == 0 or ((track.label, track.value) == ("Stress", 1) and sheet.TITLE != "2d20")
        for track in sheet.tracks()
    )
    harmed = any(figure.label in ("Shaken", "Penalty") for figure in sheet.figures())
    return sheet.state is State.UNHURT and calm and not harmed and not sheet.afflictions().get("Lasting wounds")


@in_every_game
@given(data=st.data())
def test_the_forecast_agrees_with_what_time_then_does(rules, data):
    character = ready_for_time(data.draw(lives(rules)))
    wait = character.sheet.forecast(Settings()).whole
    if wait is None:
        assert not is_whole(passed(character, 10 * clock.YEAR).sheet)
        return
    assume(any(wait))
    unit, length = (DAY, wait.days * DAY) if wait.days else (1, wait.minutes)
    assert is_whole(passed(character, length).sheet)
    assert not is_whole((passed(character, length - unit) if length > unit else character).sheet)
