"""`woundkeeper demo`: the real bot on a throwaway database, in SimCord's browser preview."""

import asyncio
import tempfile
import webbrowser
from pathlib import Path
from typing import Any, NamedTuple

import discord
import simcord

from bot.cards import text
from bot.client import Woundkeeper
from bot.startup.config import CannotStart
from bot.startup.serve import stop_signal
from data.opening import open_database

GM, PLAYERS = "GM", ("Player 1", "Player 2")


class Fight(NamedTuple):
    campaign: str
    characters: list[tuple[str, dict[str, Any]]]  # who creates each, and with what
    hits: list[dict[str, Any]]
    suggestions: list[str]


FIGHTS = {
    "2d20": Fight(
        "Trouble at the Docks",
        [
            (PLAYERS[0], {"name": "Vera", "stress": 10, "soak": 2}),
            (PLAYERS[1], {"name": "Ash", "stress": 7, "soak": 1}),
            (GM, {"name": "Thug", "tier": "minion", "count": 3}),
        ],
        [{"target": "Ash", "amount": "4"}, {"target": "Vera", "amount": "8", "note": "a boat hook"}],
        [
            "`/damage` target `Vera`, amount `7`, and see how she can come back",
            "`/damage` target `Thug*`, amount `3cd`, then press Undo",
            "`/time pass` duration `5 days`",
        ],
    ),
    "vim": Fight(
        "The Torn Veil",
        [
            (PLAYERS[0], {"name": "Iris", "vim": 15, "vigor": "30", "resist": 30, "fortitude": 12, "recovery": 12}),
            (PLAYERS[1], {"name": "Bram", "vim": 20, "vigor": "45", "resist": 42, "fortitude": 21, "recovery": 9}),
            (GM, {"name": "Ghoul", "vim": 8, "vigor": "12", "resist": 20, "count": 3}),
        ],
        [{"target": "Bram", "amount": "17"}, {"target": "Iris", "amount": "26", "note": "claws"}],
        [
            "`/damage` target `Iris`, amount `10`, then press Roll",
            "`/damage` target `Ghoul*`, amount `4d6`, then press Undo",
            "`/time night`",
        ],
    ),
    "souls": Fight(
        "Under the Ash Moon",
        [
            (PLAYERS[0], {"name": "Odo", "health": 9}),
            (PLAYERS[1], {"name": "Mara", "health": 8, "instinct": 12}),
            (GM, {"name": "Husk", "health": 4, "count": 3}),
        ],
        [{"target": "Mara", "amount": "2"}, {"target": "Odo", "amount": "6", "note": "a rusted cleaver"}],
        [
            "`/damage` target `Odo`, amount `3`, then press Roll",
            "`/heal` target `Mara`, healer `Mara`",
            "`/stresscheck` target `party`",
        ],
    ),
}


async def set_the_scene(env: simcord.Env, rules: str) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    fight = FIGHTS[rules]
    env.backend.bot_user.name = "Woundkeeper"
    server = env.create_guild("Woundkeeper demo")
    channel = server.create_text_channel("table")
    staff = server.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
    people = {name: server.add_member(env.create_user(name), roles=[staff] * (name == GM)) for name in (GM, *PLAYERS)}
    await people[GM].slash(channel, "campaign create", name=fight.campaign, rules=rules)
    for who, options in fight.characters:
        await people[who].slash(channel, f"character create {rules}", **options)
    for hit in fight.hits:
        await people[GM].slash(channel, "damage", **hit)
    await people[GM].slash(channel, "campaign board")
    welcome = text.embed(
        "You are the GM, and a fight is under way",
        [
            "Type one of these in the box below, and scroll down to its card:",
            *(f"{number}. {suggestion}" for number, suggestion in enumerate(fight.suggestions, start=1)),
            "",
            "**Viewing as**, at the top, switches to a player. `/help` has the rest. Nothing here is kept.",
        ],
    )
    await env.bot.get_partial_messageable(channel.id).send(embed=welcome)
    return channel, list(people.values())


async def run(rules: str, open_browser: bool) -> None:
    stop = stop_signal()
    with tempfile.TemporaryDirectory(prefix="woundkeeper-demo-") as folder:
        async with (
            open_database(Path(folder) / "demo.db") as db,
            simcord.run(Woundkeeper(db, board_pause=0), shard_count=1, check_errors=False) as env,
        ):
            channel, people = await set_the_scene(env, rules)
            try:
                async with env.preview(channel, viewers=people, layout="channel") as preview:
                    print(f"The demo is at {preview.url}\nStop it with Ctrl-C.", flush=True)
                    if open_browser:
                        await asyncio.to_thread(webbrowser.open, preview.url)
                    endings = [asyncio.create_task(stop.wait()), asyncio.create_task(preview.wait_closed())]
                    await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
            except simcord.SetupError as error:
                raise CannotStart(f"The demo cannot start. {error}") from None
