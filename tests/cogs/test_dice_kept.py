"""Dice that were rolled stay rolled, and entered ones are the roller's own."""

import pytest

BRAM = "name:Bram vim:15 vigor:900 resist:30"


@pytest.fixture
async def veil(game):
    await game.start("vim", ana=BRAM)
    await game.play("/character create vim name:Ogre vim:40 vigor:500 resist:60 npc:true")
    return game


@pytest.fixture
async def quay(game):
    await game.start("2d20", ana="name:Mira stress:40")
    await game.play("/character create 2d20 name:Brute stress:90 health:9 npc:true")
    await game.ana("/weapon add name:Axe damage:4cd vicious 1 score:12")
    return game


@pytest.mark.parametrize(
    ("amount", "shown", "lost"),
    [
        ("3d10+2", "3d10+2: 21 (3, 7, 9)", 21),
        ("2d10", "2d10: 10 (3, 7)", 10),
        ("(3d10+1)*2", "(3d10+1)×2: 40 (3, 7, 9)", 40),
    ],
)
async def test_an_amended_amount_keeps_its_faces(veil, amount, shown, lost):
    veil.load_dice(3, 7, 9)
    await veil.play("/damage target:Bram amount:3d10+20")
    preview = await veil.gm(f"/amend change:Bram amount:{amount}")
    assert ("Was: Bram loses 39 Vigor" in preview, shown in preview) == (True, True)
    assert shown in (await veil.gm.click(preview, "Apply")).public
    assert (await veil.sheet("Bram")).vigor == 900 - lost


async def test_more_dice_are_marked_as_new_and_stay_the_same_in_later_amendments(veil):
    veil.load_dice(3, 7)
    await veil.play("/damage target:Bram amount:2d100")
    card = await veil.gm.amend("/amend change:Bram amount:3d100")
    third = 900 - 10 - (await veil.sheet("Bram")).vigor
    assert f"(3, 7, {third}; new: {third})" in card.public
    assert f"(3, 7, {third}, " in await veil.gm.amend("/amend change:Bram amount:4d100")


async def test_a_bonus_is_amended_as_a_bonus_by_command_and_by_form(veil):
    await veil.ana("/weapon add name:Maul damage:2d10")
    veil.load_dice(4, 5)
    await veil.ana("/attack target:Ogre bonus:20")
    await veil.gm.amend("/amend change:Ogre bonus:2")
    assert (await veil.sheet("Ogre")).vigor == 489
    form = await veil.gm.click(await veil.gm("/history target:Ogre"), "#4 Amend")
    await veil.gm.click(await veil.gm.fill(form, Bonus="0"), "Apply")
    assert (await veil.sheet("Ogre")).vigor == 491
    await veil.play("/damage target:Bram amount:3")
    await veil.gm.is_refused("/amend change:Bram bonus:1", "Only an attack has a bonus")


async def test_real_damage_dice_keep_their_total_and_lose_no_die(veil):
    await veil.ana("/weapon add name:Maul damage:2d10+10")
    await veil.ana("/attack target:Ogre roll:7")
    assert "2d10 made 7" in await veil.gm.amend("/amend change:Ogre bonus:3")
    assert (await veil.sheet("Ogre")).vigor == 480
    await veil.gm.is_refused("/amend change:Ogre amount:1d10", "Only the total of 2d10 is known: 7")


async def test_a_spare_roll_is_never_the_enemys(veil):
    await veil.ana("/weapon add name:Sword damage:2d10+500 score:40 difficulty:15")
    await veil.ana.is_refused("/attack target:Ogre roll:25 3 7", "You make no roll here that could use 7")
    await veil.ana.is_refused("/attack target:Ogre roll:25 21", "2d10 shows 2 to 20")
    assert (await veil.ana("/attack target:Ogre roll:25 3")).public.count("entered") == 2
    assert (await veil.sheet("Ogre")).vim == 37


async def test_entered_challenge_dice_come_with_their_effects(quay):
    await quay.ana.is_refused("/attack target:Brute roll:4 19 5", "how many of its dice showed an effect")
    await quay.ana.is_refused("/attack target:Brute roll:4 19 effects:2", "The effects count only with")
    await quay.ana.is_refused("/attack target:Brute roll:4 19 5 effects:5", "from 0 to 4")
    await quay.ana.is_refused("/attack target:Brute roll:4 19 7 effects:2", "those dice cannot come to 7")
    await quay.ana("/attack target:Brute roll:4 19 5 effects:2")
    assert (await quay.sheet("Brute")).stress == 7
    assert "misses" in await quay.ana("/attack target:Brute roll:18 19 5")


async def test_a_bonus_of_fewer_dice_makes_the_pool_smaller(quay):
    assert "Damage, 3cd:" in await quay.ana("/attack target:Brute roll:4 19 bonus:-1cd")
    await quay.ana.is_refused("/attack target:Brute bonus:-5cd", "more challenge dice than 4cd has")
    assert "3cd:" in await quay.ana("/roll dice:4cd-1cd")


async def test_a_plain_roll_counts_its_qualities(game):
    game.load_dice(5, 6, 1, 2, 3)
    rolled = await game.ana("/roll dice:5cd Vicious 2 for the door")
    assert ("Rolled 9 for the door" in rolled, "Vicious 2: 4 more damage" in rolled) == (True, True)
    await game.ana.is_refused("/roll dice:5cd axe vicious 2", "would not be counted")
    assert "Rolled 1 vicious rumours" in await game.ana("/roll dice:1 vicious rumours")


async def test_a_die_added_to_real_ones_is_marked_as_new_and_a_bonus_is_not(veil):
    await veil.ana("/weapon add name:Maul damage:2d10")
    await veil.ana("/attack target:Ogre roll:7")
    assert "new:" not in await veil.gm.amend("/amend change:Ogre bonus:3")
    card = await veil.gm.amend("/amend change:Ogre bonus:d6+3")
    added = 500 - 7 - 3 - (await veil.sheet("Ogre")).vigor
    assert f"2d10 made 7; new: {added}" in card
