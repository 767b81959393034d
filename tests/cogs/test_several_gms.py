"""Two GMs in one campaign: what one does never lands in the other's fight unasked."""

import pytest


@pytest.fixture
async def world(game):
    """`cy` runs Ash's scene in the keep, and plays Gil in the GM's fight in the cave."""
    await game.start("2d20", ana="name:Vera stress:10", bo="name:Ash stress:10", cy="name:Gil stress:10")
    game.notes, game.keep, game.cave = game.channel("notes"), game.thread(game.table), game.thread(game.table)
    await game.gm("/campaign gm", who=game.cy.actor)
    await game.gm("/campaign link name:Saga backstage:true", game.notes)
    await game.play("/character create 2d20 name:Ogre stress:90 npc:true", "/weapon add name:Axe damage:4 target:all")
    await game.cy("/scene start target:Ash", game.keep)
    await game.play("/fight start enemies:Ogre target:Gil, Vera", "/damage target:Vera amount:3", channel=game.cave)
    return game


async def desk_of(game, person):
    desk = (await person("/desk", game.notes)).private
    return next(name for name in ("keep", "cave") if f"<#{getattr(game, name).id}>" in desk)


async def days(game):
    return {who.name: who.sheet.day for who in await game.characters()}


@pytest.mark.parametrize(
    ("line", "desk"),
    [
        ("/attack target:Ogre", "keep"),
        ("/damage target:Ogre amount:2", "keep"),
        ("/damage target:Gil amount:2", "keep"),
        ("/character set stat:soak value:2", "keep"),
        ("/pool momentum:2", "keep"),
        ("/fight out target:Gil how:fled", "keep"),
        ("/attack target:Vera by:Ogre", "cave"),
        ("/time round", "cave"),
        ("/ask roll:test", "cave"),
    ],
)
async def test_only_running_a_scene_moves_the_desk(world, line, desk):
    assert (await world.cy(line, world.cave)).public
    assert await desk_of(world, world.cy) == desk


async def test_joining_a_fight_leaves_the_desk_where_it_was(world):
    await world.gm("/scene remove target:Gil", world.cave)
    assert "Gil" in (await world.cy.click(world.panel(world.cave), "Join fight")).public
    assert await desk_of(world, world.cy) == "keep"


async def test_a_gm_who_plays_here_gets_their_characters_recap(world):
    await world.gm("/damage target:Gil amount:2 note:a rock", world.cave)
    assert "a rock" in await world.cy("/recap", world.cave)
    assert "a rock" not in await world.cy("/recap", world.notes)
