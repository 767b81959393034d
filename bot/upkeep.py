"""The chores: backups, the servers that removed the bot, and finishing whatever is to be erased."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

import discord

from bot.live.keeper import Keeper
from data import backups, campaigns, erasure, forgetting
from data.database import WriteFailed
from data.store import Store

log = logging.getLogger(__name__)

HOUR = 60 * 60


class Upkeep:
    def __init__(self, client: discord.Client, store: Store, live: Keeper) -> None:
        self._client, self._store, self._db, self._live = client, store, store.db, live
        self._tasks: set[asyncio.Task[None]] = set()
        self._started = False
        self._counting: set[int] = set()
        # `client.guilds` keeps a server that went while a session was lost, so this keeps its own roll.
        self._present: set[int] = set()
        self._shards_connecting: set[int] = set()

    async def prepare(self) -> None:
        """Before any interaction: take up what the last run left unfinished."""
        self._counting = await erasure.being_counted(self._db)
        await self._db.write(erasure.condemn_unfinished_imports)
        for server, person in await forgetting.unfinished(self._db):
            self.run(self.finish_forgetting(server, person))

    def start(self) -> None:
        if not self._started:
            self._started = True
            self.run(self._hourly())

    def run(self, chore: Coroutine[Any, Any, None]) -> None:
        """In the background. A stop may cut it off, so it must be something that the next start finishes."""
        task = asyncio.create_task(_logging_failure(chore))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def stop(self) -> None:
        tasks = list(self._tasks)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def shard_connected(self, shard: int) -> None:
        self._shards_connecting.add(shard)
        self._present -= {server.id for server in self._client.guilds if server.shard_id == shard}

    def shard_ready(self, shard: int) -> None:
        self._shards_connecting.discard(shard)

    def server_gone(self, server: int) -> None:
        self._present.discard(server)

    async def server_present(self, server: int) -> None:
        self._present.add(server)
        await self.heard_from(server)

    async def heard_from(self, server: int) -> None:
        """Any interaction calls the count off, since a server can have the commands without the bot."""
        if server in self._counting and self._client.application_id:
            await _logging_failure(self._db.write(erasure.note_present, [server], self._client.application_id))
            self._counting.discard(server)

    async def channel_deleted(self, server: int, channel: int) -> None:
        async with self._db.server_lock(server):
            await _logging_failure(self._store.write(server, campaigns.drop_channel, server, channel))

    async def role_deleted(self, server: int, role: int) -> None:
        async with self._db.server_lock(server):
            await _logging_failure(self._store.write(server, campaigns.drop_gm, server, role))

    async def finish_forgetting(self, server: int, person: str) -> None:
        async with self._db.server_lock(server):
            try:
                behind = await forgetting.finish(self._db, server, person)
            finally:
                self._store.forget(server)
        self._live.refresh(behind)
        await self._scrub_the_log()

    async def erase(self, campaign: int) -> None:
        await erasure.erase(self._db, campaign)
        await self._scrub_the_log()

    async def _scrub_the_log(self) -> None:
        async def keep_trying() -> None:
            while not await self._db.empty_the_log():  # noqa: ASYNC110
                await asyncio.sleep(1)

        if not await self._db.empty_the_log():
            self.run(keep_trying())

    async def _hourly(self) -> None:
        """By the event loop's own clock, which nobody can set."""
        an_hour_passed = False
        while True:
            try:
                await backups.make(self._db.path, discord.utils.utcnow().date())
            except backups.BackupFailed as error:
                log.error("Trying again in an hour: %s", error)
            await _logging_failure(self._count_and_erase(an_hour_passed))
            await asyncio.sleep(HOUR)
            an_hour_passed = True

    async def _count_and_erase(self, an_hour_passed: bool) -> None:
        application = self._client.application_id or 0
        # A server in an outage is not gone.
        present = self._present | {server.id for server in self._client.guilds if server.unavailable}
        await self._db.write(erasure.adopt_unmarked, present, application)
        await self._db.write(erasure.note_present, present, application)
        if an_hour_passed:
            await self._db.write(erasure.count_an_hour_deleted, application)
            if not self._shards_connecting:
                await self._db.write(erasure.count_an_hour_gone, present, application)
            self._counting = await erasure.being_counted(self._db)
            for server in await erasure.overdue_servers(self._db):
                async with self._db.server_lock(server):
                    await self._store.write(server, erasure.condemn_overdue, server)
            for server, person in await forgetting.unfinished(self._db):
                await self.finish_forgetting(server, person)
        for campaign in await erasure.condemned(self._db):
            await self.erase(campaign)
            log.info("Erased campaign %d, whose time had run out or whose import was cut off", campaign)


async def _logging_failure(chore: Coroutine[Any, Any, None]) -> None:
    try:
        await chore
    except WriteFailed as error:
        log.error("Could not write to the database: %s", error)  # the next hour's chores make up for it
