"""Running the bot against Discord until it is told to stop."""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import suppress

import discord

from bot.client import Woundkeeper, identify_budget
from bot.discord_api import DISCORD_ERRORS, invite_link, outwait_limits
from bot.startup import connections
from bot.startup.config import CannotStart, Config, TokenRejected
from data.database import Database
from data.opening import SQLITE_VERSION, open_database

log = logging.getLogger(__name__)

LOGIN_SECONDS = 60
LONGEST_BACK_OFF = 120
# A connection that lasted this many seconds was sound, so the back-off starts again.
STABLE_SECONDS = 600
TOKEN_REFUSED = 4004
# The gateway's other close codes that no new attempt can mend: a bad shard, version or intent.
FATAL_CLOSE_CODES = range(4010, 4015)
ENDPOINT_IS_SET = (
    "No command can reach the bot, because its application has an Interactions Endpoint URL. Clear that field under "
    "General Information at https://discord.com/developers/applications and save. No restart is needed."
)


def stop_signal() -> asyncio.Event:
    """Return an event that SIGTERM or Ctrl-C sets. Windows has no `loop.add_signal_handler`."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()

    def handle(*_: object) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(stop.set)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, handle)
    return stop


async def serve(config: Config) -> None:
    stop = stop_signal()
    # A command changes threads several times, and beside a heavy job each would wait the usual 5 ms.
    sys.setswitchinterval(0.0005)
    gc.freeze()  # so that a heavy job does not have the imported modules searched for garbage again and again
    gc.set_threshold(2000)  # as in Python 3.13, so that a tap of many attacks seldom waits for a search
    async with open_database(config.database) as db:
        runner = _Runner(db, config.token)
        running, stopping = asyncio.create_task(runner.run()), asyncio.create_task(stop.wait())
        try:
            await asyncio.wait((running, stopping), return_when=asyncio.FIRST_COMPLETED)
            if not stop.is_set():
                running.result()
        finally:
            if runner.bot:
                await runner.bot.finish_commands()
            running.cancel()
            await asyncio.gather(running, return_exceptions=True)


class _Runner:
    """The loop that starts a new client whenever discord.py gives up reconnecting."""

    def __init__(self, db: Database, token: str) -> None:
        self._db, self._token = db, token
        self._identifies = identify_budget()
        self._certificates = connections.load_certificates()
        self._has_logged_in = self._has_endpoint = False
        self.bot: Woundkeeper | None = None

    async def run(self) -> None:
        clock, back_off = asyncio.get_running_loop().time, 1
        while True:
            began = clock()
            try:
                await self._connect()
            except discord.RateLimited as limit:
                log.warning("Discord limits this bot's requests, so it will connect in %.0f s", limit.retry_after)
                await asyncio.sleep(limit.retry_after)
            except Exception as error:
                self._raise_if_fatal(error)
                log.warning("Lost Discord (%r), and will connect again", error)
            back_off = 1 if clock() - began > STABLE_SECONDS else min(LONGEST_BACK_OFF, 2 * back_off)
            await asyncio.sleep(back_off)

    async def _connect(self) -> None:
        options = connections.client_options(self._certificates)
        bot = self.bot = Woundkeeper(self._db, identifies=self._identifies, **options)
        connections.report_discords_time(bot, bot.services.arrivals)
        async with bot:
            async with asyncio.timeout(LOGIN_SECONDS):
                await bot.login(self._token)
            if not self._has_logged_in:
                self._has_logged_in = True
                print(f"Connected to Discord as {bot.user}. Stop with Ctrl-C.")
                print(f"Invite it to a server: {invite_link(bot)}")
                print(f"Its data is in {self._db.path}", flush=True)
                log.info("Using SQLite %s", SQLITE_VERSION)
            self._warn_of_endpoint(bot.application)
            warming = asyncio.create_task(self._keep_warm(bot))
            try:
                await bot.connect()
            finally:
                warming.cancel()

    async def _keep_warm(self, bot: Woundkeeper) -> None:
        """Keep a connection open by reading the application's record, which also shows a newly set endpoint."""
        while True:
            await asyncio.sleep(connections.WARM_EVERY)
            with suppress(*DISCORD_ERRORS):
                self._warn_of_endpoint(await outwait_limits(bot.application_info))

    def _warn_of_endpoint(self, application: discord.AppInfo | None) -> None:
        had_endpoint = self._has_endpoint
        self._has_endpoint = bool(application and application.interactions_endpoint_url)
        if self._has_endpoint and not had_endpoint:
            log.error(ENDPOINT_IS_SET)

    def _raise_if_fatal(self, error: Exception) -> None:
        code = error.code if isinstance(error, discord.ConnectionClosed) else None
        if isinstance(error, discord.LoginFailure) or code == TOKEN_REFUSED:
            raise TokenRejected from None
        if code in FATAL_CLOSE_CODES or (isinstance(error, discord.HTTPException) and not self._has_logged_in):
            raise CannotStart(f"Discord turned the bot away: {' '.join(str(error).split())[:500]}") from None
        if not self._has_logged_in:
            if not isinstance(error, DISCORD_ERRORS):
                raise error
            raise CannotStart(
                f"Cannot reach Discord ({type(error).__name__}). Check the network, then try again."
            ) from None
