"""Numbering copies, so that no gap in the numbers gives a hidden one away."""

from collections.abc import Iterable, Sequence
from itertools import count, islice

from rules import limits
from rules.core.character import Character, by_number
from rules.text import typed
from rules.text.words import family_of

Renames = tuple[tuple[limits.Serial, limits.Name], ...]


def numbered(family: str, number: int) -> str:
    return typed.name(f"{family} {number}", "A name with its number")


class Numbering:
    """The names of one change's copies, and the hidden copies that are renumbered to make way."""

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
        """Name new copies, numbered from the lowest that is free or else on from the highest."""
        limits.within("the number of copies", copies, 1, limits.COPIES)
        holders = self._holders(family)
        taken = {number for number, who in holders.items() if hidden or not (who and who.secret)}
        start = 1 if lowest_free else max(taken, default=0) + 1
        numbers = list(islice((number for number in count(start) if number not in taken), copies))
        self._hand_out(family, numbers)
        return [numbered(family, number) for number in numbers]

    def reveal(self, revealed: Sequence[Character]) -> None:
        """Give each hidden copy the lowest number that nobody visible has, whatever became of other hidden ones."""
        copies = [(family, who) for who in revealed if who.hidden and who.numbered and (family := family_of(who.name))]
        for family, character in sorted(copies, key=lambda copy: by_number(copy[1])):
            holders = self._holders(family)
            own = next(number for number, who in holders.items() if who and who.id == character.id)
            del holders[own]
            lowest = next(number for number in count(1) if _is_free_to_players(holders, number))
            self._hand_out(family, [lowest], vacated=own)
            if lowest != own or character.id in self._renames:
                self._renames[character.id] = numbered(family, lowest)

    def _hand_out(self, family: str, numbers: list[int], vacated: int = 0) -> None:
        """Take the numbers, and move whoever is hidden under one of them to the `vacated` number or else up."""
        holders = self._holders(family)
        displaced = [who for number in numbers if (who := holders.get(number))]
        holders |= dict.fromkeys(numbers)
        for character in displaced:
            holders[other := vacated or max(holders) + 1] = character
            self._renames[character.id] = numbered(family, other)


def _is_free_to_players(holders: dict[int, Character | None], number: int) -> bool:
    return number not in holders or bool((who := holders[number]) and who.secret)
