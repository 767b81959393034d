"""The Discord client."""

import asyncio
import importlib
import pkgutil
import runpy
from random import Random
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.interactions import dispatch
from bot.interactions.services import BaseBot, Services
from bot.live import board_updater
from bot.registration import register_commands
from bot.throttle import Throttle
from bot.upkeep import Upkeep
from data.database import Database
from data.store import Store

# Seconds that a stop waits for commands under way.
STOP_WAIT_SECONDS = 30
# And for a registration under way, which the next start would otherwise repeat.
REGISTRATION_WAIT_SECONDS = 1


def identify_budget() -> Throttle:
    """Return a throttle of 820 identifies a day. Discord resets the token of a bot that passes 1,000."""
    return Throttle(burst=100, seconds_each=120)


class Woundkeeper(BaseBot):
    def __init__(
        self,
        db: Database,
        random: Random | None = None,
        board_pause: float = board_updater.PAUSE,
        identifies: Throttle | None = None,
        **options: Any,
    ) -> None:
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
            **options,
        )
        store = Store(db)
        live = board_updater.BoardUpdater(self, store, board_pause)
        self.services = Services(store, random or Random(), live, Upkeep(self, store, live))
        self._identifies = identifies or identify_budget()
        self._registering: asyncio.Task[None] | None = None

    async def setup_hook(self) -> None:
        for package in ("cogs", "cogs.games"):  # in this order, since a game adds to the shared groups
            for module in pkgutil.iter_modules(importlib.import_module(package).__path__):
                if not module.ispkg:
                    await self._load_commands(f"{package}.{module.name}")
        dispatch.require_every_handler()
        await self.services.upkeep.prepare()
        self._registering = asyncio.create_task(register_commands(self.tree, self.services.store.db))
        await self.services.live.resume()

    async def _load_commands(self, module: str) -> None:
        """Add a file's cogs and `SUBCOMMANDS`. It is run afresh, so that each bot has its own commands and buttons."""
        defined = runpy.run_module(module)
        for value in defined.values():
            if isinstance(value, commands.CogMeta):
                await self.add_cog(value())
        for group, command in defined.get("SUBCOMMANDS", {}).items():
            self.add_subcommand(group, command)

    def add_subcommand(self, group: str, command: app_commands.Command[Any, ..., None]) -> None:
        """Put a game's command in a group that all games share, such as `character create`."""
        groups = (it for it in self.tree.walk_commands() if isinstance(it, app_commands.Group))
        next(it for it in groups if it.qualified_name == group).add_command(command)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await super().before_identify_hook(shard_id, initial=initial)
        while wait := self._identifies.wait_for():  # noqa: ASYNC110
            await asyncio.sleep(wait)

    async def on_interaction(self, interaction: discord.Interaction[BaseBot]) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await dispatch.dispatch_press(interaction)

    async def on_ready(self) -> None:
        self.services.upkeep.start()

    async def on_shard_connect(self, shard: int) -> None:
        self.services.upkeep.shard_connected(shard)

    async def on_shard_ready(self, shard: int) -> None:
        self.services.upkeep.shard_ready(shard)

    async def on_guild_available(self, server: discord.Guild) -> None:
        await self.services.upkeep.server_present(server.id)

    async def on_guild_join(self, server: discord.Guild) -> None:
        await self.services.upkeep.server_present(server.id)

    async def on_guild_remove(self, server: discord.Guild) -> None:
        self.services.upkeep.server_gone(server.id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.services.upkeep.channel_deleted(channel.guild.id, channel.id)

    async def on_thread_join(self, thread: discord.Thread) -> None:
        self.services.live.let_in(thread.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.services.upkeep.channel_deleted(event.guild_id, event.thread_id)

    async def on_guild_role_delete(self, role: discord.Role) -> None:
        await self.services.upkeep.role_deleted(role.guild.id, role.id)

    async def finish_commands(self) -> None:
        """Answer what has begun, and turn away what comes after."""
        services = self.services
        services.long_jobs.closed = services.short_jobs.closed = True
        await services.arrivals.close(STOP_WAIT_SECONDS)
        if self._registering and not self._registering.done():
            await asyncio.wait([self._registering], timeout=REGISTRATION_WAIT_SECONDS)
            self._registering.cancel()
        await services.upkeep.stop()
        await services.live.stop()

    async def close(self) -> None:
        """Finish the commands under way, then close. discord.py also calls this when it loses the gateway."""
        await self.finish_commands()
        await super().close()
