"""The Discord client."""

import hashlib
import json
from collections.abc import Awaitable, Callable
from random import Random

import discord
from discord import app_commands
from discord.ext import commands

from bot import board
from bot.arrivals import Arrivals
from bot.click import Click
from bot.upkeep import Upkeep
from data import meta
from data.database import Database

COGS = ("play", "sheets", "time", "offers", "lookup", "history", "character", "campaign", "scene", "forgetme", "help")
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
# Seconds that a stop waits for commands under way.
LAST_ORDERS = 30


class Woundkeeper(commands.AutoShardedBot):
    def __init__(self, db: Database, random: Random | None = None, board_pause: float = board.PAUSE) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            member_cache_flags=discord.MemberCacheFlags.none(),
            chunk_guilds_at_startup=False,
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.db = db
        self.random = random or Random()
        self.arrivals = Arrivals()
        self.boards = board.Boards(self, db, board_pause)
        self.upkeep = Upkeep(self, db)
        self.buttons: dict[str, Callable[..., Awaitable[None]]] = {}  # by verb; each cog adds its own

    async def setup_hook(self) -> None:
        for cog in COGS:
            await self.load_extension(f"cogs.{cog}")
        self.add_dynamic_items(Click)
        await self._register_commands()
        await self.boards.resume()

    async def _register_commands(self) -> None:
        """Only when they changed, here or at Discord, which rations registrations."""
        ours = self.tree.get_commands()
        definitions = json.dumps([self.application_id, *(command.to_dict(self.tree) for command in ours)])
        digest = hashlib.sha256(definitions.encode()).hexdigest()
        registered = {command.name for command in await self.tree.fetch_commands()}
        if digest != await meta.recall(self.db, "commands") or registered != {command.name for command in ours}:
            await self.tree.sync()
            await self.db.write(meta.remember, "commands", digest)

    async def on_ready(self) -> None:
        self.upkeep.start()

    async def on_guild_join(self, server: discord.Guild) -> None:
        await self.upkeep.note_membership(server.id, member=True)

    async def on_guild_remove(self, server: discord.Guild) -> None:
        await self.upkeep.note_membership(server.id, member=False)

    async def finish_commands(self) -> None:
        """Answer what has begun, and turn away what comes after. `close` alone would cut them off."""
        await self.arrivals.close(LAST_ORDERS)
        await self.upkeep.stop()
        await self.boards.stop()
