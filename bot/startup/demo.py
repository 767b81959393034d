"""`woundkeeper demo`: the real bot on a throwaway database, in SimCord's browser preview."""

import asyncio
import tempfile
import webbrowser
from pathlib import Path

import discord
import simcord

from bot.cards import offers, presses, text, tracks
from bot.cards.card import Button, Card, primary
from bot.client import Woundkeeper
from bot.startup.config import CannotStart
from bot.startup.demo_fights import FIGHTS, FIRST, GM, SECOND, Fight
from bot.startup.serve import stop_signal
from bot.visibility import Viewer
from data.opening import open_database
from data.store import Store


async def _welcome(store: Store, server: int, fight: Fight) -> Card:
    """Its buttons are the ones that the bot's own cards carry."""
    [campaign] = (await store.server(server, keep=False)).campaigns.values()
    roster = (await store.present(campaign, keep=False)).roster
    [scene] = roster.scenes
    [fallen] = Viewer(campaign.settings).look(filter(None, [roster.named(fight.fallen)]))
    assert fallen.sheet
    second = offers.buttons(campaign.id, fallen)[0]
    odds = "".join(f": {line}" for line in tracks.owed(fallen.sheet, campaign)[1:])
    lines = [
        f"1. Press **Attack**, pick **{fight.standing}** as Target, then **Submit**.",
        f"2. Press **{second.label}**. {fight.second_step}{odds}.",
        f"3. Press **Chronicle** for {fight.fallen}'s story.",
        "Each answer comes below, so scroll back up for the next step.",
        "To type, enter `/help` and pick it from the list. Each option then has its own box. "
        "**Viewing as** switches to a player.",
    ]
    buttons = [
        primary("Attack", presses.Attack(campaign.id, scene)),
        second,
        Button("Chronicle", presses.ShowChronicle(campaign.id, fallen.id)),
    ]
    return Card(text.embed("You are the GM, and a fight is under way", lines), buttons)


async def set_the_scene(
    env: simcord.Env, store: Store, rules: str
) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    fight = FIGHTS[rules]
    env.backend.bot_user.name = "Woundkeeper"
    server = env.create_guild("Woundkeeper demo")
    channel = server.create_text_channel("table")
    staff = server.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
    people = {
        name: server.add_member(env.create_user(name), roles=[staff] if name == GM else [])
        for name in (GM, FIRST, SECOND)
    }
    await people[GM].slash(channel, "campaign create", name=fight.campaign, rules=rules)
    for who, command, options in fight.story:
        await people[who].slash(channel, command, **options)
    welcome = await _welcome(store, server.id, fight)
    await env.bot.get_partial_messageable(channel.id).send(**welcome.as_message())
    return channel, list(people.values())


async def run(rules: str, open_browser: bool) -> None:
    stop = stop_signal()
    with tempfile.TemporaryDirectory(prefix="woundkeeper-demo-") as folder:
        async with (
            open_database(Path(folder) / "demo.db") as db,
            simcord.run(bot := Woundkeeper(db, board_pause=0), shard_count=1, check_errors=False) as env,
        ):
            channel, people = await set_the_scene(env, bot.services.store, rules)
            try:
                async with env.preview(channel, viewers=people, layout="channel") as preview:
                    print(f"The demo is at {preview.url}\nStop it with Ctrl-C.", flush=True)
                    if open_browser:
                        await asyncio.to_thread(webbrowser.open, preview.url)
                    endings = [asyncio.create_task(stop.wait()), asyncio.create_task(preview.wait_closed())]
                    await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
            except simcord.SetupError as error:
                raise CannotStart(f"The demo cannot start. {error}") from None
