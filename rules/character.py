"""A character: a sheet with a name and a place at the table."""

import re
from collections.abc import Iterable
from typing import Any, Self

import msgspec

from rules import limits, typed
from rules.games import AnySheet
from rules.refusal import Refusal
from rules.words import quoted

ME, PARTY = "me", "party"
MENTION = re.compile(f"<@!?({limits.USER_ID})>")


class Character(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Before its creation and after its deletion a character is `deleted`, so that both undo like any change."""

    id: limits.Serial
    name: limits.Name
    owner: limits.UserId | None = None
    npc: bool = False
    hidden: bool = False
    deleted: bool = False
    sheet: AnySheet

    def __post_init__(self) -> None:
        self.sheet.validate()
        if (self.hidden and not self.npc) or (self.npc and self.owner):
            raise Refusal("Only an NPC can be hidden, and an NPC has no owner.")

    def but(self, **changes: Any) -> Self:
        return type(self)(**msgspec.structs.asdict(self) | changes)


def character_name(text: str) -> str:
    name = typed.name(text)
    if typed.key(name) in (ME, PARTY) or MENTION.fullmatch(typed.key(name)):
        raise Refusal(f"{quoted(name)} already means something as a target. Choose another name.")
    return name


def party(characters: Iterable[Character]) -> list[Character]:
    return [character for character in characters if not character.npc and not character.sheet.dead]


def family_of(name: str) -> str | None:
    """`Thug` for `Thug 12`."""
    family, _, number = name.rpartition(" ")
    return family if family and number.isdecimal() else None
