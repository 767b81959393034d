"""In Souls of the Chaos, a fight leaves time only for plain tending."""

import pytest


@pytest.fixture
async def chaos(game):
    await game.start("souls", ana="name:Odo health:9", bo="name:Pell health:9 instinct:19")
    await game.play("/fight start", "/damage target:party amount:8")
    return game


async def test_an_empath_tends_as_anyone_does_and_it_takes_their_turn(chaos):
    assert "in a fight this is plain tending" in await chaos.bo("/heal target:Odo roll:6")
    assert ((await chaos.sheet("Odo")).health, (await chaos.sheet("Pell")).tended_today) == (2, 0)
    await chaos.bo.is_refused("/heal target:Odo roll:6", "Tending takes a turn, and Pell has acted")
    await chaos.gm("/time round")
    await chaos.bo.is_refused("/heal target:party", "Name only one")
    assert "regains 5 health" in await chaos.gm("/heal target:Odo amount:5")


async def test_an_empath_outside_the_fight_cannot_reach_into_it(chaos):
    await chaos.gm("/scene remove target:Pell")
    await chaos.bo.is_refused("/heal target:Odo outcome:success", "Pell is not in that fight. Press Join fight")
    await chaos.gm("/heal target:Odo healer:Pell outcome:success")
    assert (await chaos.sheet("Odo")).health == 2


async def test_after_the_fight_the_hour_is_there_and_a_replay_keeps_both(chaos):
    await chaos.bo("/heal target:Pell roll:6")
    await chaos.gm("/fight end")
    await chaos.bo("/heal target:Odo roll:3")
    await chaos.gm.amend("/amend change:Odo amount:7")
    assert [(await chaos.sheet(name)).health for name in ("Odo", "Pell")] == [9, 3]
