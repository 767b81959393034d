"""Campaign files on their way to and from Discord. The slow parts run on a thread."""

import asyncio
import re

import discord

from bot.answer import Card
from bot.cards import notices
from bot.reply import DISCORD_ERRORS
from bot.table import Table
from data import export_file, transfer
from rules import typed
from rules.refusal import Refusal
from rules.words import counted

# Left free in a request for the card that goes with the file.
ENVELOPE = 16 << 10


async def export_card(table: Table, title: str, *lines: str) -> Card:
    export = await transfer.gather(table.call.db, table.campaign)
    file = await asyncio.to_thread(export_file.pack, export, table.call.interaction.filesize_limit - ENVELOPE)
    if file.changes_left_out:
        lines += (
            f"Even compressed it was too large, so the oldest {counted(file.changes_left_out, 'change')} are left out.",
        )
    stem = "-".join(re.findall("[a-z0-9]+", " ".join(map(typed.key, export.name.split())))) or "campaign"
    return notices.done(title, *lines)._replace(file=(f"{stem}.{file.extension}", file.data))


async def read_export(file: discord.Attachment) -> export_file.Export:
    export_file.refuse_oversized(file.size)
    try:
        data = await file.read()
    except DISCORD_ERRORS:
        raise Refusal("Discord did not hand the file over. Attach it and try again.") from None
    return await asyncio.to_thread(export_file.unpack, data)
