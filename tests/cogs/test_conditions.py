"""What a condition costs, and when it runs out."""

import pytest


@pytest.fixture
async def odo(game):
    await game.start("souls", ana="name:Odo health:9")
    return game


async def test_a_condition_costs_what_it_is_given_until_it_is_removed(odo):
    for line, penalty in (
        ("add name:Blessed penalty:-2", -2),
        ("add name:Dazed", -1),
        ("add name:blessed penalty:0", 1),
        ("remove name:Blessed", 1),
        ("add name:Blessed", 2),
    ):
        await odo.ana(f"/condition {line}")
        assert (await odo.sheet("Odo")).penalty == penalty
    await odo.ana.is_refused("/condition add name:drained penalty:3", "The rules give drained its penalty")


async def test_only_souls_has_penalties_for_conditions(game):
    await game.start("2d20", ana="name:Vera stress:9")
    await game.ana.is_refused("/condition add name:Dazed penalty:1", "only a label")


@pytest.mark.parametrize(
    ("duration", "step", "ends"),
    [
        ("2 turns", "round", False),
        ("1 turn", "round", True),
        ("until the end of the fight", "scene lull:false", True),
        ("End of encounter", "round", False),
        ("10 minutes", "scene", True),
        ("10 minutes", "scene lull:false", False),
        ("11 minutes", "scene", False),
    ],
)
async def test_a_condition_runs_out_as_tables_say_it(odo, duration, step, ends):
    await odo.play(f"/condition add name:Dazed target:Odo duration:{duration}", f"/time {step}")
    assert ((await odo.sheet("Odo")).conditions == ()) == ends


@pytest.mark.parametrize(
    ("typed", "shown"), [("1 hour", "1 hour"), ("an hour", "1 hour"), ("2r", "2 rounds"), ("1d1 turns", "1 round")]
)
async def test_only_a_unit_of_its_own_is_read_as_rounds(game, typed, shown):
    await game.start("souls", ana="name:Odo health:9")
    assert f"Dazed ({shown})" in await game.ana(f"/condition add name:Dazed duration:{typed}")
