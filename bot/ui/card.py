"""A card: an embed with its buttons, as a message."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any, NamedTuple

import discord

from bot.ui.custom_ids import CustomId, Undo
from bot.ui.form import MOST_CHOICES
from data.boards import Waiting

MOST_BUTTONS = 25
IN_A_ROW = 5
LAST_ROW = 4
# As many mentions as fit a message's 2,000 characters.
MOST_PINGS = 80


class Button(NamedTuple):
    label: str
    press: CustomId | str  # or a link
    style: discord.ButtonStyle = discord.ButtonStyle.secondary
    disabled: bool = False
    row: int | None = None  # by default, the first with room


class Picker(NamedTuple):
    """A list to choose one thing from, on a card's last row."""

    hint: str
    press: CustomId
    choices: Sequence[discord.SelectOption]


class Attachment(NamedTuple):
    name: str
    data: bytes
    alt_text: str | None = None


class Watch(NamedTuple):
    campaign: int
    waiting: Waiting


class Card(NamedTuple):
    embed: discord.Embed
    buttons: Sequence[Button] = ()
    pings: Sequence[str] = ()
    file: Attachment | None = None
    plain: str = ""  # for a member who has turned embeds off
    picker: Picker | None = None
    role_pings: Sequence[int] = ()
    watch: Watch | None = None  # so that it is kept current once it is posted

    def as_message(self) -> dict[str, Any]:
        message: dict[str, Any] = {"embed": self.embed}
        if self.buttons or self.picker:
            message["view"] = _Controls(self.buttons, self.picker)
        if self.plain:
            message["content"] = self.plain
        if self.pings or self.role_pings:
            users, roles = ([discord.Object(id_) for id_ in ids[:MOST_PINGS]] for ids in (self.pings, self.role_pings))
            message["content"] = " ".join([*(f"<@{it.id}>" for it in users), *(f"<@&{it.id}>" for it in roles)])
            message["allowed_mentions"] = discord.AllowedMentions(users=users, roles=roles or False)
        if self.file:
            message["file"] = discord.File(BytesIO(self.file.data), self.file.name, description=self.file.alt_text)
        return message

    def as_edit(self) -> dict[str, Any]:
        message = {"view": None} | self.as_message()
        if self.file:
            message["attachments"] = [message.pop("file")]
        return message


def primary(label: str, press: CustomId) -> Button:
    return Button(label, press, discord.ButtonStyle.primary)


def undo_button(campaign: int, number: int) -> Button:
    return Button("Undo", Undo(campaign, number))


class _Controls(discord.ui.View):
    """A card's buttons and list, only to be sent: every press goes to `bot.interactions.dispatch`.

    discord.py's own items are slow to make, and each waits for the garbage collector afterwards.
    """

    def __init__(self, buttons: Sequence[Button], picker: Picker | None) -> None:
        super().__init__(timeout=None)
        self.stop()  # so that discord.py does not keep it
        self._buttons, self._picker = buttons, picker

    def to_components(self) -> list[dict[str, Any]]:
        rows: list[list[object]] = [[] for _ in range(LAST_ROW if self._picker else LAST_ROW + 1)]
        for button in self._buttons[:MOST_BUTTONS]:
            row = next(it for it in rows if len(it) < IN_A_ROW) if button.row is None else rows[button.row]
            row.append(_button_json(button))
        if self._picker:
            rows.append([_picker_json(self._picker)])
        return [{"type": discord.ComponentType.action_row.value, "components": row} for row in rows if row]


def _button_json(button: Button) -> object:
    if isinstance(button.press, str):
        return discord.ui.Button(label=button.label, url=button.press).to_component_dict()
    return {
        "type": discord.ComponentType.button.value,
        "style": button.style.value,
        "label": button.label[:80],
        "custom_id": button.press.custom_id,
        "disabled": button.disabled,
    }


def _picker_json(picker: Picker) -> object:
    custom_id, choices = picker.press.custom_id, list(picker.choices[:MOST_CHOICES])
    return discord.ui.Select(custom_id=custom_id, placeholder=picker.hint, options=choices).to_component_dict()


def with_disabled(message: discord.Message, custom_id: str) -> discord.ui.View:
    view = discord.ui.View.from_message(message, timeout=None)
    for item in view.children:
        if isinstance(item, discord.ui.Button) and item.custom_id == custom_id:
            item.disabled = True
    view.stop()
    return view
