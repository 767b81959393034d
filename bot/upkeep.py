"""The hourly chores: the day's backup, and the servers that removed the bot."""

import asyncio
import logging

import discord
from discord.ext import tasks

from data import backups, erasure
from data.database import Database, WriteFailed

log = logging.getLogger(__name__)


class Upkeep:
    def __init__(self, client: discord.Client, db: Database) -> None:
        self._client, self._db = client, db

    def start(self) -> None:
        if not self.chores.is_running():
            self.chores.start()

    async def stop(self) -> None:
        self.chores.cancel()
        if task := self.chores.get_task():
            await asyncio.gather(task, return_exceptions=True)

    async def note_membership(self, server: int, member: bool) -> None:
        try:
            await self._db.write(
                erasure.note_removed, server, None if member else int(discord.utils.utcnow().timestamp())
            )
        except WriteFailed as error:
            log.error("Could not write to the database: %s", error)  # the next chores make up for it

    @tasks.loop(hours=1)
    async def chores(self) -> None:
        now = discord.utils.utcnow()
        try:
            await backups.make(self._db.path, now.date())
        except backups.BackupFailed as error:
            log.error("Trying again in an hour: %s", error)
        # `guilds` includes servers in an outage, so only a removal starts the count.
        present = [server.id for server in self._client.guilds]
        try:
            if erased := await erasure.reconcile(self._db, present, int(now.timestamp())):
                log.info("Erased %d servers that removed the bot %d days ago", erased, erasure.GRACE_DAYS)
        except WriteFailed as error:
            log.error("Could not write to the database: %s", error)
