"""No number that players see gives a hidden copy away."""

import pytest


@pytest.fixture
async def ambush(game):
    await game.start("2d20", ana="name:Vera stress:9")
    await game.play(
        "/character create 2d20 name:Husk tier:minion bestiary:true",
        "/fight start enemies:3 Husks",
        "/fight add enemies:3 Husks hidden:true",
    )
    return game


async def visible(game):
    return [who.name for who in await game.characters() if who.npc and not who.secret]


@pytest.mark.parametrize(
    "gap", ["/character delete target:Husk 4", "/character set stat:name value:Boss target:Husk 4"]
)
async def test_a_copy_that_appears_takes_the_next_number_whatever_became_of_the_others(ambush, gap):
    await ambush.play(gap, "/character set stat:hidden value:no target:Husk 6")
    assert await visible(ambush) == ["Husk 1", "Husk 2", "Husk 3", "Husk 4"]


async def test_several_appear_in_order(ambush):
    await ambush.play("/character set stat:hidden value:no target:Husk 6, Husk 5")
    names = [who.name for who in await ambush.characters() if who.fight_copy]
    assert (names[3:], len(await visible(ambush))) == (["Husk 6", "Husk 4", "Husk 5"], 5)


async def test_so_does_one_that_is_handed_to_a_player(ambush):
    assert "Husk 4 has a new player" in await ambush.gm("/character give target:Husk 6", to=ambush.bo.actor)


async def test_a_number_that_the_gm_typed_stays(ambush):
    await ambush.play("/character create 2d20 name:Agent 47 stress:1 hidden:true")
    assert "Agent 47 appears" in await ambush.gm("/character set stat:hidden value:no target:Agent 47")
