"""Who new characters are to be: their names, and whether a player or the GM runs them."""

from collections.abc import Iterable
from typing import NamedTuple

from rules import limits, typed
from rules.character import character_name
from rules.refusal import Refusal


class Part(NamedTuple):
    name: str
    owner: str | None  # None for an NPC
    hidden: bool


class Casting(NamedTuple):
    """The options of /character create that every rule set shares."""

    name: str
    owner: str | None = None
    npc: bool | None = None
    copies: int | None = None
    hidden: bool | None = None
    npc_stats: bool = False  # such as a tier

    @property
    def is_npc(self) -> bool:
        return bool(self.npc or self.hidden or self.npc_stats or self.copies is not None)

    def needs_gm(self, caller: str) -> bool:
        return self.is_npc or self.owner not in (None, caller)

    def parts(self, caller: str, taken: Iterable[str]) -> list[Part]:
        if self.is_npc and (self.owner or self.npc is False):
            raise Refusal("Npc, tier, count and hidden each make an NPC, which has no owner. Leave one side out.")
        name = character_name(self.name)
        names = [name] if self.copies is None else _copies(name, self.copies, taken)
        return [Part(name, None if self.is_npc else self.owner or caller, bool(self.hidden)) for name in names]


def _copies(family: str, count: int, taken: Iterable[str]) -> list[str]:
    """Numbered on from the highest."""
    limits.within("count", count, 1, limits.COPIES)
    stem = typed.key(family)
    numbers = [key.removeprefix(stem) for key in map(typed.key, taken) if key.startswith(stem)]
    highest = max((int(number) for number in numbers if number.isdecimal()), default=0)
    return [typed.name(f"{family} {highest + n}", "A name with its number") for n in range(1, count + 1)]
