"""When a fight ends, a lent enemy goes back to the GM, and some copies stay."""

import pytest


@pytest.fixture
async def raid(duel):
    await duel.play(
        "/character create 2d20 name:Warlock stress:14 health:4 bestiary:true",
        "/character create 2d20 name:Rat stress:9 bestiary:true",
        "/fight start enemies:Ogre, Warlock, 2 Rats",
    )
    return duel


async def npcs(game):
    return [who.name for who in await game.characters() if who.npc and not who.pattern]


async def lend(game, name):
    return await game.gm(f"/character give target:{name}", to=game.bo.actor)


async def test_a_lent_enemy_goes_back_with_its_numbers_secret_again(raid):
    assert "It is a loan" in await lend(raid, "Ogre, Rat 1")
    await raid.bo("/attack by:Ogre target:Vera roll:5 19")
    assert "No longer lent: Ogre and Rat 1" in (await raid.gm("/fight end")).public
    assert await npcs(raid) == ["Ogre"]
    assert "987" not in f"{await raid.bo('/status target:Ogre')}{await raid.bo('/history target:Ogre')}"
    await raid.gm("/undo")
    assert (await raid.cast()).named("Ogre").owner == str(raid.bo.id)


async def test_the_borrower_can_neither_delete_nor_erase_nor_keep_it(raid):
    await lend(raid, "Rat 1, Ogre")
    for edit in (
        "/character delete",
        "/character set stat:name value:Mine",
        "/character set stat:soak value:50",
        "/weapon add name:Axe damage:9",
    ):
        await raid.bo.is_refused(f"{edit} target:Ogre", "only lent to you")
    assert (await raid.bo("/character set stat:cover value:1 target:Ogre")).public
    await raid.bo.click(await raid.bo("/forgetme"), "Delete")
    assert {"Ogre", "Rat 1"} <= set(await npcs(raid))
    await raid.gm("/fight end")
    assert await npcs(raid) == ["Ogre"]


async def test_a_former_character_of_the_borrowers_is_not_erased_while_it_is_lent(raid):
    await raid.play(
        "/character set stat:owner value:npc target:Ash", "/character set stat:side value:enemies target:Ash"
    )
    await lend(raid, "Ash")
    await raid.bo.click(await raid.bo("/forgetme"), "Delete")
    assert "Ash" in await npcs(raid)


@pytest.mark.parametrize("line", ["/scene remove target:Ogre", "/character set stat:state value:retired target:Ogre"])
async def test_the_loan_ends_when_it_leaves_the_fight(raid, line):
    await lend(raid, "Ogre")
    await raid.play(line)
    assert "Ogre" in await npcs(raid)


async def test_a_roster_lends_too_and_an_ally_or_a_gift_outside_a_fight_is_for_good(raid):
    await raid.gm.click(
        await raid.gm("/character import", file=("r.csv", f"name,owner\nOgre,{raid.bo.mention}".encode())), "Apply"
    )
    await raid.gm("/character set stat:side value:party target:Rat 1")
    await lend(raid, "Rat 1")
    await raid.gm("/fight end")
    assert (await npcs(raid), (await raid.cast()).named("Rat 1").owner) == (["Ogre"], str(raid.bo.id))
    await lend(raid, "Ogre")
    await raid.play("/fight start", "/fight end")
    assert await npcs(raid) == []


async def test_an_ally_and_a_lone_fugitive_stay_and_the_summary_names_those_in_sight(raid):
    await raid.play(
        "/damage target:Warlock 1 amount:6",
        "/fight out target:Warlock 1, Rat 1 how:fled",
        "/character set stat:side value:party target:Rat 2",
    )
    await raid.gm("/fight add enemies:Warlock hidden:true ally:true")
    ended = await raid.gm("/fight end")
    assert "Staying in the campaign: Warlock 1 and Rat 2\n" in ended.public
    assert await npcs(raid) == ["Ogre", "Warlock 1", "Rat 2", "Warlock 2"]
    assert "Injuries 1/4" in await raid.status("Warlock 1")


async def test_undoing_the_flight_afterwards_takes_the_villain_away_with_the_fight(raid):
    fled = await raid.gm("/fight out target:Warlock 1 how:fled")
    await raid.gm("/fight end")
    await raid.gm.click(await raid.gm.click(fled, "Undo"), "Apply")
    assert await npcs(raid) == ["Ogre"]


async def test_a_player_character_who_changed_sides_is_no_loan(raid):
    await raid.gm("/character set stat:side value:enemies target:Ash")
    assert "Back with the party: Ash" in await raid.gm("/fight end")
