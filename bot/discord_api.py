"""Requests to Discord that may fail without failing a command."""

import logging
from collections.abc import Awaitable

import aiohttp
import discord

log = logging.getLogger(__name__)

UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, ALREADY_ANSWERED = 10003, 10008, 40060
NETWORK_ERRORS = (aiohttp.ClientError, OSError, TimeoutError)
DISCORD_ERRORS = (discord.HTTPException, discord.RateLimited, *NETWORK_ERRORS)
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)


async def delivered(request: Awaitable[object], what: str) -> bool:
    try:
        await request
    except DISCORD_ERRORS as error:
        log.warning("Could not %s: %r", what, error)
        return False
    return True


def invite_link(client: discord.Client) -> str:
    return discord.utils.oauth_url(client.application_id or 0, permissions=PERMISSIONS)
