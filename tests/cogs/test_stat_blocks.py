"""Stat blocks in play: labels on cards, and New enemy."""

import pytest


async def new_enemy(game, channel=None, **fields):
    return await game.gm.fill(await game.gm.click(await game.gm("/bestiary", channel), "New enemy"), **fields)


async def test_a_weapons_card_shows_how_its_line_was_read(game):
    await game.start("2d20", ana="name:Vera stress:20")
    said = await game.ana("/weapon add name:Lance damage:Reach 3, 6§, Pcng2, aggravated")
    assert "Lance: 6cd piercing 2, kind aggravated\nFor the GM to judge: Reach 3" in said.public


async def test_an_npcs_labels_are_as_secret_as_its_numbers(game):
    await game.start("2d20", ana="name:Vera stress:20")
    await game.play("/character create 2d20 name:Kroll stress:9 npc:true")
    for line in (
        "/weapon add name:Fang damage:2 Venomous target:Kroll",
        "/attack target:Vera by:Kroll",
        "/damage target:Kroll amount:1 Venomous",
    ):
        said = await game.gm(line)
        assert "Venomous" in said.private
        assert "Venomous" not in said.public
    for look in ("/history", "/status target:Kroll"):
        assert "Venomous" not in await game.ana(look)


async def test_amending_the_amount_keeps_a_kind_that_was_typed_in_it(game):
    await game.start("2d20", ana="name:Vera stress:20")
    await game.play("/damage target:Vera amount:2 aggravated fire")
    await game.gm.amend("/amend change:Vera amount:3")
    assert "Aggravated 1" in await game.status("Vera")
    assert (await game.sheet("Vera")).stress == 3


async def test_odds_read_the_same_lines(game):
    await game.start("2d20", ana="name:Vera stress:20")
    plain = await game.ana("/odds target:Vera amount:4cd vicious 1 kind:aggravated")
    assert (await game.ana("/odds target:Vera amount:4§ Vic1, Spread, aggravated damage")).private == plain.private


async def test_a_roster_reads_the_same_lines(game):
    await game.start("2d20")
    roster = b'name,stress,weapons\nVera,9,"Gun: 5 CD Spread, Vicious physical damage, Score 11, 2H; Knife: 2"'
    await game.gm.click(await game.gm("/character import", file=("cast.csv", roster)), "Apply")
    assert str((await game.sheet("Vera")).weapons[0]) == "Gun: 5cd vicious 1, Spread, physical, 2H, score 11"


async def test_new_enemy_is_one_private_change_that_is_undone_as_one(game):
    await game.start("2d20")
    weapons = "Flail: 4 CD Vicious, Spread, score 11\n\nKnife: 2"
    said = await new_enemy(game, Name="Gaoler", Stats="Stress 9, Health 2, Armour 1", Weapons=weapons)
    assert "Flail: 4cd vicious 1, score 11\nFor the GM to judge: Spread\nKnife: 2" in said.private
    assert not said.public
    [gaoler] = await game.characters()
    assert gaoler.pattern
    assert (gaoler.sheet.soak, len(gaoler.sheet.weapons)) == (1, 2)
    assert "Stress 0/9" in await game.status("Gaoler")
    assert "Gaoler" not in await game.ana("/history")
    await game.gm.click(said, "Undo")
    assert await game.characters() == []


@pytest.mark.parametrize(
    ("rules", "stats", "options"),
    [
        ("2d20", "STRESS: 9; hit points=2 | armor 1.", "stress:9 health:2 soak:1"),
        ("2d20", "Max Stress 9 Health2", "stress:9 health:2"),
        ("2d20", "9 Stress, 2 Health,", "stress:9 health:2"),
        ("2d20", "Tier minion", "tier:minion"),
        ("vim", "Vim 9, Vigor 12 + 10, Physical Resist 30", "vim:9 vigor:22 resist:30"),
        ("souls", "HP 7, Armour -", "health:7"),
    ],
)
async def test_stats_give_what_the_command_gives(game, rules, stats, options):
    await game.start(rules)
    await game.play(f"/character create {rules} name:Typed {options} bestiary:true")
    await new_enemy(game, Name="Filled", Stats=stats)
    assert await game.sheet("Filled") == await game.sheet("Typed")


async def test_souls_rolls_the_health_that_was_left_out(game):
    await game.start("souls")
    game.load_dice(3, 4)
    await new_enemy(game, Name="Ghoul")
    assert (await game.sheet("Ghoul")).health == 7


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"Name": "vera"}, "is taken"),
        ({"Stats": ""}, "stress"),
        ({"Stats": "Stress 9, Luck 2"}, "“Luck 2” is not a stat"),
        ({"Stats": "Stress 9, Owner 123456789012345678"}, "is not a stat"),
        ({"Stats": "Stress 9, Soak 1, Armour 2"}, "give soak one value"),
        ({"Stats": "Stress nine"}, "Stats: Stress takes a whole number"),
        ({"Weapons": "Flail: 4 vicous"}, "Weapons: “vicous”"),
        ({"Weapons": "Bow: Range C, 4cd, Reach: 3"}, "one colon in each"),
        ({"Weapons": "Flail: 4 CD\n FLAIL : 2"}, "Weapons: Two weapons are named “FLAIL”"),
        ({"Weapons": "Flail: 4 CD, score 9, TN 11"}, "its score twice"),
        ({"Weapons": "Flail (TN 11): 4 CD"}, "as the weapon's score"),
        ({"Weapons": "Flail: 3/5, TN 11"}, "Weapons: “3/5” looks like a choice"),
    ],
)
async def test_a_bad_enemy_is_refused_and_changes_nothing(game, fields, cause):
    await game.start("2d20", ana="name:Vera stress:20")
    await game.expect_refusal(new_enemy(game, **{"Name": "Gaoler", "Stats": "Stress 9"} | fields), cause)


async def test_an_enemy_made_backstage_is_a_pattern_whose_copies_are_armed(game):
    await game.start("2d20", ana="name:Vera stress:20")
    backstage = game.channel("backstage")
    await game.gm("/campaign link name:Saga backstage:true", backstage)
    await new_enemy(game, backstage, Name="Gaoler", Stats="Stress 9", Weapons="Knife: 2")
    assert "Gaoler" not in game.shown_in(game.table)
    await game.play("/fight start enemies:1 Gaoler", "/attack target:Vera by:Gaoler 1")
    assert (await game.sheet("Vera")).stress == 2


async def test_forgetme_takes_a_players_labels_and_changes_no_number(game):
    await game.start("2d20", ana="name:Vera stress:20")
    await game.play("/character create 2d20 name:Kroll stress:30 health:9 npc:true")
    await game.play("/damage target:Kroll amount:1 note:first", "/damage target:Vera amount:1 Zorbish")
    roster = b'name,weapons\nVera,"Bow: 3 Zorbic, score 11, Zorbal; Pin: 1"'
    await game.gm.click(await game.gm("/character import", file=("cast.csv", roster)), "Apply")
    for line in ("/weapon add name:Axe damage:2 Zorbed aggravated", "/attack target:Kroll weapon:Axe"):
        assert "Zorbed" in await game.ana(line)
    assert "Zorbing" in await game.ana("/damage target:Kroll amount:3 Zorbing")
    refused = await game.ana.fill(await game.ana.press("join:1"), Name="Zorba", Stress="oops")
    await game.ana.click(await game.ana("/forgetme"), "Delete")
    assert "zorb" not in repr(await game.everything_stored()).lower()
    await game.ana.cannot_click(refused, "Correct it", "no such form")
    await game.gm.amend("/amend change:first amount:2")
    assert (await game.sheet("Kroll")).stress == 7
    assert "Aggravated 1" in await game.status("Kroll")


async def test_a_target_number_in_a_weapons_line_is_its_score(game):
    await game.start("2d20")
    lines = ["4 CD, TN 11", "4 CD (tn11)", "TN 11, 4 CD", "4 CD Target Number 11.", "(TN=11) 4 CD"]
    weapons = "\n".join(f"Flail {number}: {line}" for number, line in enumerate(lines))
    said = await new_enemy(game, Name="Gaoler", Stats="Stress 9", Weapons=weapons)
    assert [(str(it.damage), it.score) for it in (await game.sheet("Gaoler")).weapons] == [("4cd", 11)] * len(lines)
    assert "always hits" not in said.private


async def test_the_card_of_a_weapon_with_no_score_says_that_it_always_hits(game):
    await game.start("2d20", ana="name:Vera stress:20")
    assert "always hits" in await game.ana("/weapon add name:Knife damage:2")
    assert "always hits" not in await game.ana("/weapon add name:Axe damage:2 score:11")
    said = await new_enemy(game, Name="Gaoler", Stats="Stress 9", Weapons="Knife: 2")
    assert "always hits" in said.private
    assert "always hits" not in (await game.gm("/weapon add name:Fang damage:2 target:Gaoler")).public


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/weapon add name:Sword damage:1d8/1d10 slashing", "a choice"),
        ("/weapon add name:Sword damage:3/5", "a choice"),
        ("/weapon add name:Flail damage:4 CD, TN 11", "score"),
        ("/damage target:Vera amount:1d8/1d10", "a choice"),
        ("/odds target:Vera amount:1d8/1d10", "a choice"),
    ],
)
async def test_a_command_refuses_a_line_that_it_would_misread(game, line, cause):
    await game.start("2d20", ana="name:Vera stress:20")
    await game.expect_refusal(game.ana(line), cause)


async def test_a_roster_refuses_two_weapons_of_one_name(game):
    await game.start("2d20")
    roster = b'name,stress,weapons\nVera,9,"Flail: 4 CD\nFlail: 2"'
    said = await game.gm("/character import", file=("cast.csv", roster))
    assert "column weapons" in said.private
    assert "Two weapons are named" in said.private
