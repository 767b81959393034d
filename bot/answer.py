"""What a command hands back, to be sent once its locks are released."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any, NamedTuple

import discord

from bot.buttons import Button, view_of

# As many mentions as fit a message's 2,000 characters.
MOST_PINGS = 80


class Card(NamedTuple):
    embed: discord.Embed
    buttons: Sequence[Button] = ()
    pings: Sequence[str] = ()
    file: tuple[str, bytes] | None = None

    def as_message(self) -> dict[str, Any]:
        message: dict[str, Any] = {"embed": self.embed}
        if self.buttons:
            message["view"] = view_of(self.buttons)
        if pinged := self.pings[:MOST_PINGS]:
            message["content"] = " ".join(f"<@{owner}>" for owner in pinged)
            message["allowed_mentions"] = discord.AllowedMentions(users=[discord.Object(owner) for owner in pinged])
        if self.file:
            message["file"] = discord.File(BytesIO(self.file[1]), self.file[0])
        return message

    def as_edit(self) -> dict[str, Any]:
        message = {"view": None} | self.as_message()
        if self.file:
            message["attachments"] = [message.pop("file")]
        return message


@dataclass
class Answer:
    private: Card | None = None
    public: Card | None = None
    in_place: Card | None = None  # of the message whose button was pressed
    elsewhere: dict[int, Card] = field(default_factory=dict)  # by channel, from backstage
    warning: Card | None = None  # privately, after the rest
    spends_button: bool = False
