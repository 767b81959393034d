"""The dice that a replay has to add."""

from rules.dice.parsing import parse
from rules.dice.same_dice import SameDice


def test_a_new_die_can_show_each_of_its_faces_and_no_other():
    assert {SameDice([], str(seed)).amount(parse("d6"), 1).total for seed in range(100)} == {1, 2, 3, 4, 5, 6}
