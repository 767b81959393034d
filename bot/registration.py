"""Registering the commands with Discord, beside play. Until that succeeds, the ones that it had stay in use."""

import asyncio
import hashlib
import json
import logging
from typing import Any

import discord
from discord import app_commands

from bot.discord_api import DISCORD_ERRORS, is_temporary
from data import meta
from data.database import Database, WriteFailed

log = logging.getLogger(__name__)

FIRST_BACK_OFF = 60
LONGEST_BACK_OFF = 60 * 60


async def register_commands(tree: app_commands.CommandTree[Any], db: Database) -> None:
    """Keep trying until Discord has the commands, or refuses them for good."""
    back_off = FIRST_BACK_OFF
    while True:
        try:
            await _sync_if_changed(tree, db)
            return
        except discord.RateLimited as limit:
            log.warning("Discord limits registering commands, so the bot will try again in %.0f s", limit.retry_after)
            await asyncio.sleep(limit.retry_after)
        except (*DISCORD_ERRORS, WriteFailed) as error:
            if isinstance(error, discord.HTTPException) and not is_temporary(error):
                log.error("Discord refused the commands, so the ones that it had stay in use:\n%s", error)
                return
            log.warning("Could not check the commands with Discord, and will try again: %r", error)
            await asyncio.sleep(back_off)
            back_off = min(LONGEST_BACK_OFF, 2 * back_off)


async def _sync_if_changed(tree: app_commands.CommandTree[Any], db: Database) -> None:
    """Send the commands only if they changed, since Discord rations that."""
    ours = tree.get_commands()
    definitions = json.dumps([tree.client.application_id, *(command.to_dict(tree) for command in ours)])
    digest = hashlib.sha256(definitions.encode()).hexdigest()
    registered = {command.name for command in await tree.fetch_commands()}
    if digest != await meta.recall(db, "commands") or registered != {command.name for command in ours}:
        await tree.sync()
        await db.write(meta.remember, "commands", digest)
