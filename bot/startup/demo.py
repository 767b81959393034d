"""`woundkeeper demo`: the real bot on a throwaway database, in SimCord's browser preview."""

import asyncio
import tempfile
import webbrowser
from pathlib import Path
from typing import Any

import discord
import simcord

from bot.startup.config import CannotStart
from bot.startup.demo_fights import FIGHTS, FIRST, GM, SECOND
from bot.startup.demo_tour import DemoBot
from bot.startup.serve import stop_signal
from data.opening import open_database


async def run(rules: str, open_browser: bool) -> None:
    stop = stop_signal()
    with tempfile.TemporaryDirectory(prefix="woundkeeper-demo-") as folder:
        async with (
            open_database(Path(folder) / "demo.db") as db,
            simcord.run(bot := DemoBot(db, board_pause=0), shard_count=1, check_errors=False) as env,
        ):
            try:
                await _show(env, bot, rules, open_browser, stop)
            except simcord.SetupError as error:
                raise CannotStart(f"The demo cannot start. {error}") from None


def _scroll_to_the_newest(preview: Any) -> None:
    """Scroll SimCord's pages down. They stop following when the layout shifts, and have no public way."""
    for page in preview._pages.values():
        page.target_id = preview._initial_target(page.viewer, page.channel_id)


async def _show(env: simcord.Env, bot: DemoBot, rules: str, open_browser: bool, stop: asyncio.Event) -> None:
    env.backend.bot_user.name = "Woundkeeper"
    server = env.create_guild("Woundkeeper demo")
    channel = server.create_text_channel("table")
    staff = server.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
    people = {
        name: server.add_member(env.create_user(name), roles=[staff] if name == GM else [])
        for name in (GM, FIRST, SECOND)
    }
    fight = FIGHTS[rules]
    await people[GM].slash(channel, "campaign create", name=fight.campaign, rules=rules)
    for who, command, options in fight.story:
        await people[who].slash(channel, command, **options)
    await bot.begin_tour(server.id, channel.id, fight)
    async with env.preview(channel, viewers=list(people.values()), layout="channel") as preview:
        bot.after_each_answer = lambda: _scroll_to_the_newest(preview)
        print(f"The demo is at {preview.url}\nStop it with Ctrl-C.", flush=True)
        if open_browser:
            await asyncio.to_thread(webbrowser.open, preview.url)
        endings = [asyncio.create_task(stop.wait()), asyncio.create_task(preview.wait_closed())]
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
