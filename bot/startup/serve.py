"""Running the bot against Discord until it is told to stop."""

import asyncio
import logging
import signal

import discord

from bot.client import PERMISSIONS, Woundkeeper
from bot.reply import DISCORD_ERRORS
from bot.startup.config import CannotStart, Config, TokenRejected
from data.opening import SQLITE_VERSION, open_database

log = logging.getLogger(__name__)

LOGIN_SECONDS = 60


def stop_signal() -> asyncio.Event:
    """Set by SIGTERM or Ctrl-C. `signal.signal`, because Windows has no `loop.add_signal_handler`."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()

    def handle(*_: object) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(stop.set)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, handle)
    return stop


async def serve(config: Config) -> None:
    stop = stop_signal()
    async with open_database(config.database) as db:
        bot = Woundkeeper(db)
        running, stopping = asyncio.create_task(_run(bot, config.token)), asyncio.create_task(stop.wait())
        try:
            await asyncio.wait((running, stopping), return_when=asyncio.FIRST_COMPLETED)
            if not stop.is_set():
                running.result()
        finally:
            await bot.finish_commands()
            running.cancel()
            await asyncio.gather(running, return_exceptions=True)


async def _run(bot: Woundkeeper, token: str) -> None:
    try:
        async with bot:
            async with asyncio.timeout(LOGIN_SECONDS):
                await bot.login(token)
            invite = discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS)
            print(f"Connected to Discord as {bot.user}. Stop with Ctrl-C.")
            print(f"Invite it to a server: {invite}")
            print(f"Its data is in {bot.db.path}", flush=True)
            log.info("Using SQLite %s", SQLITE_VERSION)
            await bot.connect()
    except discord.LoginFailure:
        raise TokenRejected from None
    except (discord.HTTPException, discord.ConnectionClosed) as error:
        raise CannotStart(f"Discord turned the bot away: {str(error).splitlines()[0][:200]}") from None
    except (*DISCORD_ERRORS, discord.GatewayNotFound) as error:
        raise CannotStart(
            f"Cannot reach Discord ({type(error).__name__}). Check the network, then try again."
        ) from None
