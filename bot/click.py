"""Catching every click, also on a card from before a restart, for the cog that registered the button's verb."""

import re
from typing import Any, Self

import discord

from bot.answer import Answer
from bot.call import Call, Interaction, attend
from rules.refusal import MomentPassed


async def _unknown(call: Call) -> Answer:
    raise MomentPassed


# At most 18 digits to a number, so that whatever a custom id holds fits SQLite's integers.
class Click(discord.ui.DynamicItem[discord.ui.Button[Any]], template=r"[a-z_]+(:([0-9]{1,18}|[a-z ]+))*"):
    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: discord.ui.Item[Any], match: re.Match[str]
    ) -> Self:
        return cls(discord.ui.Button(custom_id=match[0]))

    async def callback(self, interaction: Interaction) -> None:  # type: ignore[override]
        verb, *ids = self.custom_id.split(":")
        if handler := interaction.client.buttons.get(verb):
            await handler(interaction, *(int(part) if part.isdigit() else part for part in ids))
        else:
            await attend(interaction, _unknown)
