"""Numbering copies, so that no gap in the numbers gives a hidden one away."""

from collections.abc import Iterable, Sequence
from itertools import count, islice

from rules import limits
from rules.core.character import Character, family_of
from rules.text import typed

Renames = tuple[tuple[limits.Serial, limits.Name], ...]


def numbered(family: str, number: int) -> str:
    return typed.name(f"{family} {number}", "A name with its number")


class Numbering:
    """Hands out the names of one change's copies, and notes which hidden ones move up to make way."""

    def __init__(self, everyone: Iterable[Character]) -> None:
        self._keys = {typed.key(character.name): character for character in everyone}
        self._families: dict[str, dict[int, Character | None]] = {}  # None holds a number that was just handed out
        self._renames: dict[int, str] = {}

    @property
    def renames(self) -> Renames:
        return tuple(self._renames.items())

    def _holders(self, family: str) -> dict[int, Character | None]:
        stem = typed.key(family)
        if stem not in self._families:
            endings = {key.removeprefix(stem): who for key, who in self._keys.items() if key.startswith(stem)}
            self._families[stem] = {int(ending): who for ending, who in endings.items() if ending.isdecimal()}
        return self._families[stem]

    def names(self, family: str, copies: int, hidden: bool, lowest_free: bool) -> list[str]:
        """Numbered from the lowest that is free, or else on from the highest."""
        limits.within("the number of copies", copies, 1, limits.COPIES)
        holders = self._holders(family)
        taken = {number for number, who in holders.items() if hidden or not (who and who.secret)}
        start = 1 if lowest_free else max(taken, default=0) + 1
        numbers = list(islice((number for number in count(start) if number not in taken), copies))
        displaced = [who for number in numbers if (who := holders.get(number))]
        holders |= dict.fromkeys(numbers)
        for character in displaced:
            holders[higher := max(holders) + 1] = character
            self._renames[character.id] = numbered(family, higher)
        return [numbered(family, number) for number in numbers]

    def reveal(self, revealed: Sequence[Character]) -> None:
        """Those who appear take the lowest of the hidden numbers."""
        ids = {character.id for character in revealed}
        families: dict[str, str] = {}
        for character in revealed:
            if family := family_of(character.name):
                families[typed.key(family)] = family
        for family in families.values():
            hidden = sorted((number, who.id) for number, who in self._holders(family).items() if who and who.hidden)
            in_new_order = sorted(hidden, key=lambda holder: holder[1] not in ids)
            for (number, _), (old_number, id_) in zip(hidden, in_new_order, strict=True):
                if number != old_number:
                    self._renames[id_] = numbered(family, number)
