"""What a card says is what happened, and what a button promises is what it does."""

import pytest


async def test_a_rounds_headline_adds_up_every_persistent_hit(game):
    await game.start("2d20", ana="name:Mira stress:40 health:9")
    await game.play(*["/damage target:Mira amount:1 persistent 3 effects:1"] * 2)
    game.load_dice(2, 2, 2, 2, 2, 1)
    assert "takes 11 stress and 2 injuries" in await game.gm("/time round")


async def test_a_defeated_npc_stops_burning_and_a_defeated_player_character_does_not(game):
    await game.start("2d20", ana="name:Mira stress:1 health:1")
    await game.play("/character create 2d20 name:Rat tier:minion")
    await game.play("/damage target:Mira, Rat amount:1 persistent 1 effects:3")
    assert [len((await game.sheet(name)).persistent) for name in ("Mira", "Rat")] == [1, 0]


@pytest.mark.parametrize(
    ("rules", "stats", "strain"),
    [
        ("2d20", "stress:9", "/damage target:Vera amount:1"),
        ("vim", "vim:9 vigor:9 resist:9", "/damage target:Vera amount:1"),
        ("souls", "health:9", "/stresscheck target:Vera roll:1"),
    ],
)
async def test_strain_with_no_wound_is_not_unhurt(game, rules, stats, strain):
    await game.start(rules, ana=f"name:Vera {stats}")
    await game.play(strain)
    assert "Vera · Strained" in await game.status("Vera")


async def test_a_day_without_rest_heals_as_low_care_does_and_care_ends_with_the_wounds(game):
    await game.start("vim", ana="name:Iris vim:15 vigor:0 resist:30")
    await game.play("/character set stat:vim value:5 target:Iris", "/care level:hospital target:Iris")
    assert "2 Vim heals, at 1 a day: with no rest" in await game.gm("/time pass duration:2 days rested:false")
    assert "care goes from hospital back to low" in await game.gm("/time pass duration:2 days")
    assert ((sheet := await game.sheet("Iris")).vim, sheet.care) == (15, "low")


async def test_someone_down_offers_no_heal_and_their_earlier_offer_lapses(game):
    await game.start("2d20", ana="name:Vera stress:9", bo="name:Ash stress:9")
    await game.play("/damage target:Vera amount:2")
    offer = await game.bo("/heal target:Vera amount:1")
    await game.play("/character set stat:state value:dead target:Ash")
    await game.bo.is_refused("/heal target:Vera amount:1", "Ash is Dead")
    await game.ana.cannot_click(offer, "Accept", "Ash is Dead")


async def test_spend_fortune_is_never_mistaken_for_getting_up(game):
    await game.start("2d20", ana="name:Vera stress:1 health:2")
    earlier = await game.ana("/status")
    await game.play("/damage target:Vera amount:5")
    assert "[Spend Fortune]" not in await game.ana("/status")
    await game.ana.cannot_click(earlier, "Spend Fortune", "would not get them up")


async def test_an_npc_healer_tends(game):
    await game.start("souls", ana="name:Odo health:9")
    await game.play("/character create souls name:Priest health:9 instinct:14 npc:true", "/damage target:Odo amount:3")
    await game.play("/heal target:Odo healer:Priest")
    assert "Priest tends wounds" in await game.ana("/history target:Priest")


async def test_hours_and_days_of_a_condition_read_differently(game):
    await game.start("2d20", ana="name:Vera stress:9")
    assert "It lasts 24 hours" in await game.ana("/condition add name:Numb duration:24h")
    assert "It lasts 1 day" in await game.ana("/condition add name:Numb duration:1 day")


async def test_a_hidden_attackers_hit_is_not_put_down_to_a_visible_one(game):
    await game.start("2d20", ana="name:Vera stress:40")
    await game.play(
        "/character create 2d20 name:Thug stress:9 npc:true",
        "/character create 2d20 name:Shade stress:9 hidden:true",
        "/weapon add name:Club damage:1 target:Thug",
        "/weapon add name:Garrotte damage:7 target:Shade",
    )
    assert "Hit by Thug and Someone unseen" in (await game.gm("/attack target:Vera by:Thug, Shade")).public
    story = await game.ana("/chronicle")
    assert ("by Thug's Club and Someone unseen" in story, "Garrotte" in story) == (True, False)


async def test_a_stress_is_not_counted_as_a_wound(game):
    await game.start("souls", ana="name:Odo health:9", bo="name:Mara health:9")
    await game.play("/stresscheck target:Odo name:Dropsies")
    assert "Odo · Strained · 1 stress" in await game.ana("/chronicle target:party")


async def test_a_wounds_name_hides_no_state(game):
    await game.start("souls", ana="name:Odo health:1")
    assert "His arm is dead · Dead" in await game.gm("/lastingwound target:Odo name:His arm is dead new:true")


async def test_what_a_gm_amends_into_a_players_hit_stays_with_the_npcs_numbers(game):
    await game.start("2d20", ana="name:Vera stress:9")
    await game.play("/character create 2d20 name:Ogre stress:900 npc:true")
    assert "against a soak of 3" in (await game.ana("/damage target:Ogre amount:50 soak:3")).public
    card = await game.gm.amend("/amend change:Ogre soak:37 amount:4d6+41")
    told = card.public + (await game.ana("/history")).private
    assert ("37" in card.private, "37" in told, "4d6" in told) == (True, False, False)


async def test_a_correction_keeps_the_secret_of_an_attacker_who_has_appeared_since(game):
    await game.start("2d20", ana="name:Vera stress:40")
    await game.play(
        "/character create 2d20 name:Orc stress:9 npc:true",
        "/character create 2d20 name:Shade stress:9 hidden:true",
        "/weapon add name:Club damage:1 score:5 target:Orc",
        "/weapon add name:Fang damage:6 target:Shade",
        "/attack target:Vera by:Orc, Shade roll:19 19",
        "/character set stat:hidden value:no target:Shade",
    )
    card = await game.gm.amend("/amend change:Vera amount:7")
    assert "Hit by Someone unseen\nMissed by Orc" in card.public
    assert "Hit by Shade" in card.private


async def test_amending_a_players_hit_to_what_it_was_changes_nothing(game):
    await game.start("2d20", ana="name:Vera stress:9")
    await game.play("/character create 2d20 name:Ogre stress:90 npc:true")
    await game.ana("/damage target:Ogre amount:d8 soak:1")
    await game.gm.is_refused("/amend change:Ogre amount:d8", "changes nothing")


async def test_the_table_sees_a_plain_undo_where_only_secrets_came_after(game):
    await game.start("2d20", ana="name:Vera stress:9")
    await game.play("/character create 2d20 name:Spy stress:9 hidden:true", "/damage target:all amount:2")
    await game.play("/damage target:Spy amount:1")
    card = await game.gm.amend("/undo target:Vera")
    assert ("Undone" in card.public, "[Undo]" in card.public) == (True, False)
    assert [(await game.sheet(name)).stress for name in ("Vera", "Spy")] == [0, 1]


async def test_the_gms_card_comes_first_only_where_the_command_names_a_secret(game):
    await game.start("2d20", ana="name:Vera stress:9")
    await game.play("/character create 2d20 name:Spy stress:9 hidden:true")
    for target, first_is_private in (("all", False), ("Vera, Spy", True)):
        said = await game.gm(f"/damage target:{target} amount:1")
        assert (said.messages[0].flags.ephemeral, "Spy" in said.private) == (first_is_private, True)
