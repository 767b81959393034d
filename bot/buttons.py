"""Buttons hold no state: a verb and some ids. Each click loads and checks everything again."""

from collections.abc import Sequence
from typing import NamedTuple

import discord

MOST = 25


class Button(NamedTuple):
    label: str
    verb: str
    ids: tuple[int | str, ...]
    style: discord.ButtonStyle = discord.ButtonStyle.secondary
    disabled: bool = False


def view_of(buttons: Sequence[Button]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for label, verb, ids, style, disabled in buttons:
        custom_id = ":".join(map(str, (verb, *ids)))
        view.add_item(discord.ui.Button(label=label[:80], custom_id=custom_id, style=style, disabled=disabled))
    return _unstored(view)


def with_disabled(message: discord.Message, custom_id: str) -> discord.ui.View:
    view = discord.ui.View.from_message(message, timeout=None)
    for item in view.children:
        if isinstance(item, discord.ui.Button) and item.custom_id == custom_id:
            item.disabled = True
    return _unstored(view)


def _unstored(view: discord.ui.View) -> discord.ui.View:
    """discord.py does not keep a stopped view, so none can expire and take `bot.click.Click` down with it."""
    view.stop()
    return view
