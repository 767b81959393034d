"""What a GM is told when Discord keeps a card or panel from a channel."""

import math

from bot.cards.notices import NEEDS_TO_POST
from bot.ui import markdown
from bot.ui.card import Card
from rules.text.words import counted

HOW_TO_LET_IN = f"In a private thread, @mention the bot in a message to add it. It also needs {NEEDS_TO_POST}."


def _warning(title: str, *lines: str) -> Card:
    return Card(markdown.embed(title, lines, markdown.AMBER))


def _minutes(seconds: float) -> str:
    return counted(math.ceil(seconds / 60), "minute")


def panel_not_live() -> Card:
    return _warning("The bot cannot post here", "The panel works, but cannot keep itself current.", HOW_TO_LET_IN)


def not_posted(channel: int) -> Card:
    return _warning("The change was saved", f"Its card could not go to <#{channel}>.", HOW_TO_LET_IN)


def delayed(channel: int, seconds: float) -> Card:
    line = f"Discord is limiting posts in <#{channel}>, so its card follows in about {_minutes(seconds)}."
    return _warning("The change was saved", line)


def limited(seconds: float) -> Card:
    return _warning("", f"Discord is limiting the bot's posts here. Try again in {_minutes(seconds)}.")
