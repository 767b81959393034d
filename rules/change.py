"""A change as history keeps it: who did what, with each character before and after."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from rules import limits
from rules.character import Character

Action = Literal[
    "create", "delete", "edit", "damage", "heal", "roll", "wound", "comeback", "offer", "condition", "time"
]


class Person(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The name is kept because a mention in an embed can show as a bare number."""

    id: limits.UserId
    name: limits.NameOrBlank


class Entry(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    before: Character
    after: Character
    headline: str = ""
    towards: str = ""
    lines: tuple[str, ...] = ()


class Change(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    number: limits.Serial  # counts up within a campaign, and is never used twice
    at: Annotated[int, Meta(ge=0, le=2**35)]  # Unix time
    actor: Person | None = None  # None once they are forgotten
    by_gm: bool = False
    action: Action
    caption: str = ""  # what all its characters share: the time that passed, or the dice of an amount
    note: Annotated[str, Meta(max_length=limits.NOTE)] = ""
    rolled: bool = False  # by the bot
    undone: bool = False
    undone_by: Person | None = None
    entries: tuple[Entry, ...]
