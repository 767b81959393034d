"""Buttons hold no state: a verb and some ids. Each click loads and checks everything again."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import discord

if TYPE_CHECKING:
    from bot.client import Woundkeeper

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
    """discord.py does not keep a stopped view, so none can expire and take `Click` down with it."""
    view.stop()
    return view


# At most 18 digits to a number, so that whatever a custom id holds fits SQLite's integers.
class Click(discord.ui.DynamicItem[discord.ui.Button[Any]], template=r"[a-z_]+(:([0-9]{1,18}|[a-z ]+))*"):
    """Catches every button, also those posted before a restart, and hands it to the cog that registered its verb."""

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: discord.ui.Item[Any], match: re.Match[str]
    ) -> Self:
        return cls(discord.ui.Button(custom_id=match[0]))

    async def callback(self, interaction: "discord.Interaction[Woundkeeper]") -> None:  # type: ignore[override]
        verb, *ids = self.custom_id.split(":")
        await interaction.client.buttons[verb](interaction, *(int(part) if part.isdigit() else part for part in ids))
