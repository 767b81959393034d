"""Any run of amendments and undos ends where the same game played right, with the same dice, would."""

import re
from dataclasses import dataclass
from random import Random

import msgspec
import pytest
from hypothesis import settings

from tests.game import Game
from tests.playing import SameFace

STATS = {"2d20": "stress:5 health:2", "vim": "vim:9 vigor:3 resist:25 recovery:2", "souls": "health:6 instinct:10"}
HITS = ["/damage target:{target} amount:{amount}"] * 4 + ["/heal target:{target} amount:{amount}"]
OTHERS = [
    "/attack target:{name} by:Ogre",
    "/attack target:Ogre by:{name}",
    "/lastingwound target:{name} name:Burns new:true",
    "/condition add name:poisoned duration:2 rounds target:{name}",
    "/character set stat:soak value:+1 target:{name}",
    "/time round",
    "/time night",
    "/time pass duration:5d target:{name}",
]
OWN = {
    "2d20": [
        "/undefeated target:{name}",
        "/undefeated target:{name} how:last stand",
        "/fortune change:-1 target:{name}",
    ],
    "vim": ["roll", "roll", "/heal target:{name} kind:stabilise", "/heal target:{name}"],
    "souls": ["roll", "/stresscheck target:{name}", "/heal target:{name} healer:Ash"],
}
TARGETS = ["Vera", "Vera", "Ash", "Vera, Ash", "Ogre"]


@dataclass
class Step:
    line: str
    name: str
    target: str
    amount: str
    number: int = 0
    owed: tuple = ()  # for a roll: its character, and the change that called for it


async def begun(game, rules):
    await game.start(rules, ana=f"name:Vera {STATS[rules]}", bo=f"name:Ash {STATS[rules]}")
    await game.play(
        f"/character create {rules} name:Ogre npc:true {STATS[rules]}", "/weapon add name:Club damage:d4+1 target:all"
    )
    [(game.campaign,)] = await game.db.read("SELECT id FROM campaigns WHERE server = ?", (game.server.id,))
    return game


async def newest(game):
    return (await game.db.read("SELECT max(number) FROM changes WHERE campaign = ?", (game.campaign,)))[0][0]


async def take(game, step, numbers=None):
    """`numbers` turns the first game's change numbers into this one's."""
    if step.line != "roll":
        return await game.gm(step.line.format(**vars(step)))
    who, mark = step.owed
    return await game.gm.press(f"roll:{game.campaign}:{who}:{mark if numbers is None else numbers.get(mark, 0)}")


async def play_with_mistakes(game, rules, random, steps):
    for _ in range(random.randint(3, 8)):
        line = random.choice(HITS * 2 + OTHERS + OWN[rules] * 2)
        step = Step(line, random.choice(["Vera", "Ash"]), random.choice(TARGETS), random.choice(["d8", *"123579"]))
        owed = [(who.id, mark) for who in await game.characters() for mark in who.sheet.owed_change_numbers()]
        if owed and random.random() < 0.5:
            step.line = "roll"
        step.owed = random.choice(owed or [(1, 0)])
        if "[Undo]" in await take(game, step):
            step.number = await newest(game)
            steps.append(step)


async def correct_one(game, random, steps):
    hits = [step for step in steps if step.line in HITS]
    if hits and random.random() < 0.7:
        step, (field, value) = random.choice(hits), random.choice([("amount", "1"), ("amount", "8"), ("target", "Ash")])
        preview = await game.gm(f"/amend change:{step.number} {field}:{value}")
        if "[Apply]" in preview:
            before = await game.characters()
            await game.gm.click(preview, "Apply")
            if random.random() < 0.25:
                await game.gm("/undo")
                assert await game.characters() == before
            else:
                setattr(step, field, value)
    elif steps:
        said = await game.gm(f"/undo change:{(step := random.choice(steps)).number}")
        if "Undone" in (await game.gm.click(said, "Apply") if "[Apply]" in said else said):
            steps.remove(step)


async def play_right(game, steps):
    numbers = {}
    for step in steps:
        said = await take(game, step, numbers)
        if "[Roll for them]" in said:
            await game.gm.click(said, "Roll for them")
            said = await take(game, step, numbers)
        if "[Undo]" in said:
            numbers[step.number] = await newest(game)


async def standing(game):
    """Without the members' ids and the change numbers, which differ between the two games."""
    return re.sub(r'"(mark|owner)":"?\d+', "", msgspec.json.encode(await game.characters()).decode()).split('"id"')


@pytest.mark.parametrize("seed", range(settings().max_examples // 12))
@pytest.mark.parametrize("rules", STATS)
async def test_corrections_end_where_playing_it_right_would(game, monkeypatch, rules, seed):
    random, steps = Random(f"{rules} {seed}"), []
    dice = game.bot.services.random = SameFace(random.randint(1, 5))
    monkeypatch.setattr("rules.dice.same_dice.Random", lambda _: dice)
    await begun(game, rules)
    for _ in range(2):
        await play_with_mistakes(game, rules, random, steps)
        for _ in range(random.randint(1, 3)):
            await correct_one(game, random, steps)
    await play_right(right := await begun(Game(game.env, game.db), rules), steps)
    assert await standing(game) == await standing(right), steps
