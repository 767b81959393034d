"""A character's story and its picture."""

import io

import pytest
from PIL import Image

from tests.characters import MARA, ODO, VERA


@pytest.fixture
async def scarred(game):
    await game.start("2d20", ana=VERA, bo="name:Ash stress:9")
    await game.play(
        "/character create 2d20 name:Kroll stress:9 npc:true",
        "/weapon add name:Hook damage:8 target:Kroll",
        "/damage target:Vera amount:3 note:a scratch",
        "/attack target:Vera by:Kroll",
        "/lastingwound target:Vera name:Cracked ribs note:it hurts to laugh",
        "/time pass duration:2d",
        "/heal target:Vera kind:Cracked ribs note:the surgeon",
        "/character set stat:health value:1 target:Vera",
        "/damage target:Vera amount:7 note:the crane",
        "/undefeated target:Vera",
    )
    return game


async def test_the_story_gives_each_wound_fall_and_comeback_with_its_day_and_cause(scarred):
    assert (await scarred.ana("/chronicle")).private.splitlines() == [
        "The chronicle of Vera",
        "Day 1 · Injury: Cracked ribs",
        "by Kroll's Hook, “it hurts to laugh”; healed by Day 3, “the surgeon”",
        "Day 3 · Injury · Defeated",
        "“the crane”",
        "Day 3 · Back up",
        "Vera gets back up with Undefeated",
    ]


async def test_the_story_follows_an_amendment(scarred):
    await scarred.gm.amend("/amend change:crane amount:3")
    assert "Defeated" not in await scarred.ana("/chronicle")


@pytest.mark.parametrize("target", ["Vera", "party"])
async def test_it_comes_with_a_picture_and_alt_text(scarred, target):
    said = await scarred.bo(f"/chronicle target:{target} share:true")
    picture = Image.open(io.BytesIO(await said.file.read()))
    assert (said.private, picture.format, picture.mode, picture.width) == ("", "PNG", "RGB", 720)
    assert "Vera: 2 wounds, 1 fall" in said.file.description


async def test_a_long_story_is_paged(game):
    await game.start("vim", ana="name:Iris vim:9 vigor:9 resist:9")
    await game.play(*(f"/lastingwound name:Scar {number} target:Iris" for number in range(1, 11)))
    assert "Scar 10\nPage 2 of 2" in await game.ana.click(await game.ana("/chronicle"), "Next")


async def test_the_dead_are_listed_last_and_their_status_gives_the_day_and_cause(game):
    await game.start("souls", ana=ODO, bo=MARA)
    await game.play("/time night", "/damage target:Odo amount:9 note:the bell", "/resist target:Odo roll:1")
    assert "Died on Day 2: “the bell”, Odo loses the roll for life" in await game.bo("/status target:Odo")
    party = (await game.bo("/party")).private
    assert party.index("Mara") < party.index("Odo")
