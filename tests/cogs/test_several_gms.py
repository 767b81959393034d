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


@pytest.mark.parametrize("step", ["night", "scene", "rest", "pass duration:1m", "until day:3"])
async def test_a_long_step_from_backstage_asks_before_it_reaches_a_fight(world, step):
    await world.cy.is_refused(f"/time {step} target:Ash, Vera", f"<#{world.cave.id}>, round 1: Vera\n", world.notes)


async def test_it_is_passed_anyway_once_even_after_another_round(world):
    asked = await world.cy("/time night target:Vera", world.notes)
    await world.gm("/time round", world.cave)
    await world.cy.click(asked, "Pass it anyway")
    await world.cy.cannot_click(asked, "Pass it anyway", "moment has passed")
    assert (await days(world))["Vera"] == 2
    assert "A night passes" in world.shown_in(world.cave)


async def test_a_round_a_step_at_the_table_and_a_step_for_others_do_not_ask(world):
    await world.play("/time round", channel=world.notes)
    await world.play("/time night", channel=world.cave)
    await world.cy("/time pass duration:2 days", world.notes)
    assert await days(world) == {"Vera": 2, "Gil": 2, "Ogre": 2, "Ash": 3}


async def test_a_fight_that_began_since_the_question_is_asked_about_too(world):
    asked = await world.gm("/time night target:Ash, Vera", world.notes)
    await world.cy("/fight start", world.keep)
    again = await world.gm.click(asked, "Pass it anyway")
    assert (f"<#{world.keep.id}>" in again, f"<#{world.cave.id}>" in again) == (True, False)
    await world.restart()
    await world.gm.cannot_click(again, "Pass it anyway", "Use the command again")


async def test_a_step_for_everyone_in_a_scene_names_the_rest_and_can_include_them(world):
    await world.gm("/character create 2d20 name:Shade stress:9", world.notes)
    assert "Left out" not in await world.cy("/time night", world.keep)
    card = await world.cy("/time night target:everyone", world.keep)
    assert "Left out, since they are elsewhere: Vera, Gil and Ogre\n" in card.public
    assert ("Shade" in card.public, "Shade" in card.private) == (False, True)
    await world.cy.click(await world.cy.click(card, "Include them"), "Pass it anyway")
    assert await days(world) == {"Vera": 2, "Gil": 2, "Ogre": 2, "Shade": 2, "Ash": 3}
    assert await desk_of(world, world.cy) == "keep"


async def test_party_says_who_is_in_which_scene_but_names_no_private_thread(world):
    vault, hall = world.thread(world.table, private=True), world.channel("hall")
    await world.play("/scene start target:Vera", channel=vault)
    await world.play("/scene start target:Gil", channel=hall)
    for card in ((await world.bo("/party")).private, (await world.gm("/party share:true")).public):
        assert "Vera · Strained · in a scene elsewhere" in card
        assert f"Gil · Unhurt · in <#{hall.id}>" in card
        assert f"Ash · Unhurt · in <#{world.keep.id}>" in card
    assert f"Vera · Strained · in <#{vault.id}>" in await world.gm("/party")
    assert " in <#" not in await world.bo("/party", world.keep)


async def test_a_step_from_another_table_asks_too_and_is_told_in_the_fight(world):
    await world.cy.click(await world.cy("/time night target:Vera", world.keep), "Pass it anyway")
    assert "A night passes" in world.shown_in(world.cave)
    assert await desk_of(world, world.cy) == "keep"


async def test_another_gms_round_does_not_close_include_them(world):
    card = await world.cy("/time night target:everyone", world.keep)
    await world.gm.click(world.panel(world.cave), "Next round")
    await world.cy.click(await world.cy.click(card, "Include them"), "Pass it anyway")
    assert set((await days(world)).values()) == {2}
    await world.cy.cannot_click(card, "Include them", "moment has passed")


async def test_a_step_that_waited_does_not_name_someone_who_was_hidden_meanwhile(world):
    await world.play("/character create 2d20 name:Spy stress:9 npc:true")
    asked = await world.gm("/time night target:everyone", world.notes)
    await world.play("/character set stat:hidden value:yes target:Spy")
    await world.gm.click(asked, "Pass it anyway")
    assert "Left out, since they are elsewhere: Ash\n" in world.shown_in(world.cave)


async def test_a_step_for_ones_own_fight_and_anothers_asks_once(world):
    await world.cy("/fight start", world.keep)
    await world.cy.click(await world.cy("/time night target:Ash, Vera", world.keep), "Pass it anyway")
    assert await days(world) == {"Vera": 2, "Ash": 2, "Gil": 1, "Ogre": 1}
