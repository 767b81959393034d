"""The Delete button in front of what cannot be undone."""

from datetime import timedelta

import discord

from bot.buttons import Button
from bot.call import Interaction
from rules.refusal import Refusal

GOOD_FOR_MINUTES = 15


def button(verb: str, *ids: int) -> Button:
    return Button("Delete", verb, ids, discord.ButtonStyle.danger)


def use_up(click: Interaction) -> None:
    asked = click.message
    fresh = asked and click.created_at - asked.created_at <= timedelta(minutes=GOOD_FOR_MINUTES)
    if not (asked and fresh and click.client.arrivals.is_first_use(asked.id)):
        raise Refusal(f"That button works once, within {GOOD_FOR_MINUTES} minutes. Use the command again.")
