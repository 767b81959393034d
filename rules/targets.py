"""Turning what was typed as a target into characters."""

from collections.abc import Mapping, Sequence

from rules import limits, typed
from rules.character import ME, MENTION, PARTY, Character, family_of
from rules.refusal import Refusal
from rules.words import listed, quoted

NO_CHARACTER = "You have no character in this campaign. Make one with /character create, or name a target."


def is_one_name(text: str) -> bool:
    """Whether the text can only be a name or its beginning, so that one look-up settles it."""
    key = typed.key(text)
    return bool(key) and key not in (ME, PARTY) and not any(sign in key for sign in ",*<")


class Roster:
    """The characters that someone can name. Whoever is hidden from them is simply not in it."""

    def __init__(
        self, characters: Sequence[Character], party: Sequence[Character], caller: str, picks: Mapping[str, int]
    ) -> None:
        self._by_key = {typed.key(character.name): character for character in characters}
        self._party, self._caller, self._picks = party, caller, picks

    def resolve(self, text: str) -> list[Character]:
        if whole := self._by_key.get(typed.key(text)):
            return [whole]
        pieces = text.split(",")
        keys = [typed.key(piece) for piece in pieces]
        found: dict[int, Character] = {}
        seen = {""}
        start = 0
        while start < len(pieces):
            end = self._end_of_name(keys, start)
            if (key := ",".join(keys[start:end])) not in seen:
                seen.add(key)
                found |= {character.id: character for character in self._one(key, ",".join(pieces[start:end]))}
            start = end
        if not found:
            raise Refusal("Name a target: a character, me, party, or copies such as Thug*.")
        return list(found.values())

    def _end_of_name(self, keys: list[str], start: int) -> int:
        """A name may hold commas, so take the longest run of pieces that is a name or a family of copies."""
        longest, run = start + 1, keys[start]
        for end in range(start + 2, min(len(keys), start + limits.NAME + 1) + 1):
            run += "," + keys[end - 1]
            if run in self._by_key or (run.endswith("*") and self._copies(run[:-1])):
                longest = end
        return longest

    def _one(self, key: str, text: str) -> Sequence[Character]:
        if key in self._by_key:
            return [self._by_key[key]]
        if key == PARTY:
            if not self._party:
                raise Refusal("The party is empty: no living player character is here. See /character create.")
            return self._party
        if key == ME:
            return [self._played_by(self._caller)]
        if not MENTION.sub("", key):
            return [self._played_by(player) for player in MENTION.findall(key)]
        if key.endswith("*") and (copies := self._copies(key[:-1])):
            return copies
        begun = [character for known, character in self._by_key.items() if known.startswith(key)]
        if len(begun) == 1:
            return begun
        if begun:
            raise Refusal(
                f"{quoted(text.strip())} could be {listed((c.name for c in begun), 'or', 6)}. Type more of it."
            )
        near = typed.nearest(key.rstrip("*"), (character.name for character in self._by_key.values()))
        hint = f"Did you mean {listed(near, 'or')}?" if near else "/party lists everyone."
        raise Refusal(f"Nobody here is called {quoted(text.strip())}. {hint}")

    def _copies(self, stem: str) -> list[Character]:
        begun = (character for known, character in self._by_key.items() if stem and known.startswith(stem))
        return [character for character in begun if typed.key(family_of(character.name) or "") == stem]

    def _played_by(self, player: str) -> Character:
        if theirs := [character for character in self._by_key.values() if character.owner == player]:
            return max(theirs, key=lambda character: (character.id == self._picks.get(player), character.id))
        if player == self._caller:
            raise Refusal(NO_CHARACTER)
        raise Refusal("That player has no character in this campaign. They can make one with /character create.")
