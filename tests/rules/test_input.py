from random import Random

import pytest
from rules.casting import Casting
from rules.character import Character
from rules.clock import DAY
from rules.targets import Roster

from rules import clock, dice, typed
from rules.refusal import Refusal
from tests.playing import Loaded, souls


@pytest.mark.parametrize(
    ("text", "lowest", "highest"),
    [
        ("7", 7, 7),
        ("12 + 10+14", 36, 36),
        ("d6", 1, 6),
        (" 2D6 - 1 ", 1, 11),
        ("2 d 6−1", 1, 11),
        ("5cd", 0, 10),
        ("d4-d4", -3, 3),
        ("9,999", 9999, 9999),
        ("100d1000", 100, 100_000),
    ],
)
def test_dice_are_read_as_people_type_them(text, lowest, highest):
    expression = dice.parse(text)
    assert (expression.lowest, expression.highest) == (lowest, highest)
    assert dice.parse(str(expression)) == expression


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *(
            (text, "not a number or dice")
            for text in ("", "lots", "1 0", "2d", "2d6+", "2d6 3", "1.5", "2²", "2*3", "--1")
        ),
        ("-3", "negative"),
        ("10000", "9,999"),
        ("9999+1", "9,999"),
        ("101d6", "100"),
        ("60d6+41cd", "100 dice"),
        ("d1001", "1,000"),
        ("d0", "sides"),
        ("1+" * 60 + "1", "100 characters"),
    ],
)
def test_bad_dice_are_refused_with_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        dice.parse(text)


@pytest.mark.parametrize(
    ("face", "score", "effects"), [(1, 1, 0), (2, 2, 0), (3, 0, 0), (4, 0, 0), (5, 1, 1), (6, 1, 1)]
)
def test_each_face_of_a_challenge_die(face, score, effects):
    random = Loaded()
    random.faces = [face]
    roll = dice.Dice(random).amount(dice.parse("1cd"))
    assert (roll.total, roll.effects) == (score, effects)


def test_an_amount_under_zero_counts_as_zero():
    assert dice.Dice(Random(1)).amount(dice.parse("d4-9")).total == 0


def test_entered_totals_come_first_and_the_bot_rolls_the_rest():
    hand = dice.Dice(Random(1), dice.parse_entered(" 2,  8 "))
    assert [hand.roll(dice.D6).total, hand.roll(dice.TWO_D6).total, hand.rolled] == [2, 8, False]
    assert (hand.roll(dice.D6).entered, hand.rolled) == (False, True)


def test_an_impossible_or_spare_total_is_refused():
    with pytest.raises(Refusal, match="2 to 12"):
        dice.Dice(Random(1), [1]).roll(dice.TWO_D6)
    with pytest.raises(Refusal, match="could use 4"):
        dice.Dice(Random(1), [4]).refuse_leftovers()


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("45m", 45),
        ("2 Hours", 120),
        ("1d 12h", 2160),
        ("1h30m", 90),
        ("1.5 days", 2160),
        ("1,5 days", 2160),
        ("2 weeks", 14 * DAY),
        ("1 day, 2 hrs and 5 mins.", DAY + 125),
        ("half an hour", 30),
        ("a week and two days", 9 * DAY),
        ("1,000 days", 1000 * DAY),
        ("10 years", 3650 * DAY),
    ],
)
def test_durations_are_read_as_people_type_them(text, minutes):
    assert clock.parse_duration(text) == minutes


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((text, "not a duration") for text in ("soon", "5", "-1h", "1h 30", "3 rounds", "1:30")),
        ("0m", "at least one"),
        ("1.5m", "whole minutes"),
        ("10y 1m", "10 years"),
    ],
)
def test_bad_durations_are_refused_with_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        clock.parse_duration(text)


@pytest.mark.parametrize(
    ("name", "typing"),
    [
        ("Zoë O’Hara", " zoe  o'hara"),
        ("Zoë", "ZOE\u0308"),
        ("Bjørn", "bjorn"),
        ("Straße", "STRASSE"),
        ("Thug 1", "thug1"),
    ],
)
def test_spellings_of_one_name_share_a_key(name, typing):
    assert typed.key(name) == typed.key(typing)


def test_marks_that_change_a_letter_keep_names_apart():
    assert typed.key("かき") != typed.key("がぎ")


def test_a_name_is_one_line_of_visible_text():
    assert typed.name(" Ve\u202era\n the\tBold ") == "Vera the Bold"


@pytest.mark.parametrize("name", ["", " \u200b", "\u3164", "Me", "PARTY", "<@123>", "x" * 61])
def test_a_name_that_could_not_be_targeted_is_refused(name):
    with pytest.raises(Refusal):
        Casting(name).parts("1", [])


def test_copies_are_numbered_on_from_the_highest():
    parts = Casting("Thug", copies=2).parts("1", ["thug 7", "Thug 2", "Thug Boss"])
    assert [part.name for part in parts] == ["Thug 8", "Thug 9"]


NAMES = ["Dan", "Daniel", "Smith", "Smith, Jr.", "Thug", "Thug 1", "Thug 2", "Thug Boss 1", "Star*"]


def resolve(text):
    cast = [Character(id=n, name=name, owner=str(n // 2 + 1), sheet=souls()) for n, name in enumerate(NAMES)]
    return [character.name for character in Roster(cast, cast[:2], "1", {"2": 2}).resolve(text)]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("dan", ["Dan"]),
        ("dani", ["Daniel"]),
        ("me", ["Daniel"]),
        ("<@2>", ["Smith"]),
        ("<@!1> <@2>", ["Daniel", "Smith"]),
        ("Party, dan,", ["Dan", "Daniel"]),
        ("thug*", ["Thug 1", "Thug 2"]),
        ("Star*", ["Star*"]),
        ("smith,jr.", ["Smith, Jr."]),
        ("Dan, Smith, Jr., Smith", ["Dan", "Smith, Jr.", "Smith"]),
    ],
)
def test_targets_resolve(text, found):
    assert resolve(text) == found


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("da", "Dan or Daniel"),
        ("Danile", "Did you mean Daniel"),
        ("Dan, Zzz", "Zzz"),
        ("<@99>", "no character"),
        (" , ", "Name a target"),
        ("*", "Nobody"),
    ],
)
def test_an_unclear_target_is_refused_with_the_nearest_names(text, cause):
    with pytest.raises(Refusal, match=cause):
        resolve(text)
