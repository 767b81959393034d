"""The Delete button in front of what cannot be undone."""

from datetime import timedelta

import discord

from bot.buttons import Button
from rules.refusal import Refusal

GOOD_FOR_MINUTES = 15


def button(verb: str, *ids: int) -> Button:
    return Button("Delete", verb, ids, discord.ButtonStyle.danger)


def require_fresh(click: discord.Interaction) -> None:
    if not click.message or click.created_at - click.message.created_at > timedelta(minutes=GOOD_FOR_MINUTES):
        raise Refusal(
            f"That button was good for {GOOD_FOR_MINUTES} minutes, so nothing was deleted. Use the command again."
        )
