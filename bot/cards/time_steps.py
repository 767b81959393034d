"""The question before a time step from afar reaches a running fight."""

from collections.abc import Sequence
from typing import NamedTuple

import discord

from bot.cards import headlines
from bot.ui import custom_ids, markdown
from bot.ui.card import Button, Card
from bot.ui.markdown import escape
from bot.visibility import Seen


class Reached(NamedTuple):
    channel: int
    round: int
    fighters: Sequence[Seen]


def fights_in_the_way(fights: Sequence[Reached], press: custom_ids.PassAnyway) -> Card:
    named = (f"<#{it.channel}>, round {it.round}: {escape(headlines.names(it.fighters, 120))}" for it in fights)
    title = "That would pass time in a running fight" if len(fights) == 1 else "That would pass time in running fights"
    lines = [
        markdown.fit(named, 2000),
        "Nothing has changed yet. To leave a fight alone, use /time and name only the others.",
    ]
    return Card(
        markdown.embed(title, lines, markdown.AMBER), [Button("Pass it anyway", press, discord.ButtonStyle.danger)]
    )
