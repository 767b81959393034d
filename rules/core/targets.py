"""Turning what was typed as a target into characters."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rules import limits
from rules.core.cast import Cast
from rules.core.character import ALLIES, ENEMIES, ME, MENTION, PARTY, Character, Scene, by_number, character_name
from rules.refusal import Refusal
from rules.text import typed
from rules.text.words import family_of, listed, quoted

ALL = ("all", "everyone")
NO_CHARACTER = "You have no character in this campaign. Make one with /character create, or name a target."


class NoSuchName(Refusal):
    """A refusal of text that names nobody. Finding the nearest names is slow, so it waits until it is shown."""

    def __init__(self, text: str, among: Sequence[Character]) -> None:
        self._text, self._among = text, among

    def __str__(self) -> str:
        near = typed.nearest(self._text.rstrip("* "), (character.name for character in self._among))
        hint = f"Did you mean {listed(near, 'or')}?" if near else "/party lists everyone."
        return f"Nobody here is called {quoted(self._text.strip())}. {hint}"


def split_names(text: str, is_name: Callable[[str], bool]) -> Iterator[str]:
    """Split a comma list. A name may hold commas, so each piece is the longest run whose key `is_name` knows."""
    pieces = text.replace("\N{FULLWIDTH COMMA}", ",").split(",")
    keys = [typed.key(piece) for piece in pieces]
    start = 0
    while start < len(pieces):
        end, run = start + 1, keys[start]
        for further in range(start + 1, len(pieces)):
            run += "," + keys[further]
            if len(run) > 2 * limits.NAME:
                break
            if is_name(run):
                end = further + 1
        if end > start + 1 or keys[start]:
            yield ",".join(pieces[start:end])
        start = end


def new_name(text: str) -> str:
    """Return a name for a character, or refuse one that would take a group's place as a target."""
    name = character_name(text)
    refuse_group_word(name, "Choose another name.")
    return name


def refuse_group_word(name: str, advice: str) -> None:
    for key in typed.key(name).split(","):
        means_copies = key.endswith("*") and key.count("*") == 1
        if key in (ME, PARTY, ALLIES, ENEMIES, *ALL) or means_copies or MENTION.fullmatch(key):
            raise Refusal(f"{quoted(name)} already means something as a target. {advice}")


class Found(NamedTuple):
    characters: Sequence[Character]
    left_out: Sequence[Character] = ()  # of a group, for being in a scene elsewhere
    dead: Sequence[Character] = ()  # left out of `party`
    names_a_secret: bool = False  # the text itself gives someone hidden away, as `all` does not
    named: frozenset[int] = frozenset()  # those who were found by their name, and not as one of a group
    means_everyone: bool = False  # the text has that word, or `all`
    rest_of_mobs: frozenset[int] = frozenset()  # those behind the first of a mob that was named as a whole

    def for_a_hit(self) -> "Found":
        """Return only the first of each mob that was named as a whole, so that the hit spills over to the rest."""
        return self._replace(characters=[who for who in self.characters if who.id not in self.rest_of_mobs])

    def naming_too(self, others: Iterable[Character]) -> "Found":
        """Note whom another option of the same command names."""
        return self._replace(names_a_secret=self.names_a_secret or any(who.secret for who in others))

    @property
    def ids(self) -> tuple[int, ...]:
        return tuple(character.id for character in self.characters)


def _named(character: Character) -> Found:
    return Found([character], names_a_secret=character.secret, named=frozenset([character.id]))


def _merged(parts: Sequence[Found]) -> Found:
    characters = {who.id: who for part in parts for who in part.characters}
    left_out = {who.id: who for part in parts for who in part.left_out if who.id not in characters}
    dead = {who.id: who for part in parts for who in part.dead if who.id not in characters}
    return Found(
        list(characters.values()),
        list(left_out.values()),
        list(dead.values()),
        names_a_secret=any(part.names_a_secret for part in parts),
        named=frozenset(id_ for part in parts for id_ in part.named),
        means_everyone=any(part.means_everyone for part in parts),
        rest_of_mobs=frozenset(id_ for part in parts for id_ in part.rest_of_mobs),
    )


@dataclass(eq=False)
class Finder:
    """A search for characters by one caller in one channel. It never finds those who are secret from the caller."""

    cast: Cast
    caller: str
    gm: bool
    scene: Scene | None
    filling: bool = False  # a scene, so a group also takes those who are in none
    patterns: bool = False

    def knows(self, character: Character) -> bool:
        return (self.gm or not character.secret) and (self.patterns or not character.pattern)

    def is_here(self, character: Character) -> bool:
        scene = self.cast.scene_of(character)
        return scene == self.scene or (self.filling and not scene)

    @cached_property
    def known(self) -> dict[str, Character]:
        characters = self.cast.characters
        return {key: characters[id_] for key, id_ in self.cast.ids_by_key.items() if self.knows(characters[id_])}

    @cached_property
    def _families(self) -> dict[str, list[Character]]:
        families = defaultdict(list)
        for character in self.known.values():
            if (family := family_of(character.name)) and character.in_play:
                families[typed.key(family)].append(character)
        return {typed.behind_emoji(key): copies for key, copies in families.items()} | families

    def exactly(self, text: str) -> Character | None:
        character = self.cast.named(text)
        return character if character and self.knows(character) else None

    def resolve(self, text: str) -> Found:
        if whole := self.exactly(text):
            return _named(whole)
        pieces = {typed.key(piece): piece for piece in split_names(text, self._is_name)}
        if not pieces:
            raise Refusal("Name a target: a character, me, party, enemies, all, or copies such as Thug*.")
        return _merged([self._resolve_piece(piece) for piece in pieces.values()])

    def everyone(self) -> Found:
        return self._group([character for character in self.known.values() if character.in_play])

    def party(self) -> Found:
        players = [who for who in self.known.values() if who.in_play and not who.npc and who.side == "party"]
        dead = [who for who in players if who.sheet.dead and self.is_here(who)]
        return self._group([character for character in players if not character.sheet.dead])._replace(dead=dead)

    def _side(self, belongs: Callable[[Character], bool]) -> Found:
        return self._group([who for who in self.known.values() if belongs(who) and who.alive_in_play])

    def _is_name(self, key: str) -> bool:
        return key in self.known or (key.endswith("*") and key[:-1] in self._families)

    def _group(self, characters: list[Character]) -> Found:
        elsewhere = [who for who in characters if not self.is_here(who)] if self.filling or not self.scene else []
        return Found(list(filter(self.is_here, characters)), elsewhere)

    def _resolve_piece(self, text: str) -> Found:
        key = typed.key(text)
        if key in self.known:
            return _named(self.known[key])
        if key == ME:
            return Found([self._character_of(self.caller)])
        if not MENTION.sub("", key):
            return Found([self._character_of(player) for player in MENTION.findall(key)])
        if key == PARTY:
            return self._require_any(self.party(), "The party is empty: no living player character is here.")
        if key == ENEMIES:
            return self._require_any(self._side(lambda who: who.side == "enemies"), "No living enemy is here.")
        if key == ALLIES:
            allies = self._side(lambda who: who.npc and who.side == "party")
            return self._require_any(allies, "No NPC here is on the party's side.")
        if key in ALL:
            return self._require_any(self.everyone(), "There is nobody here.")._replace(means_everyone=True)
        if key.endswith("*") and key[:-1] in self._families:
            copies = self._require_any(
                self._group(self._families[key[:-1]]), f"No copy of {quoted(text.strip())} is here."
            )
            is_secret = all(copy.secret for copy in copies.characters)
            return copies._replace(names_a_secret=is_secret, named=frozenset(copies.ids))
        return self._mob_called(key) or _named(self._by_beginning(key, text))

    def _mob_called(self, key: str) -> Found | None:
        """Return the standing members of the mob here that has that name. A visible one comes before a hidden one."""
        meant = [mob for mob, it in self.cast.mob_names().items() if typed.key(it.name) == key]
        for mob in sorted(meant, key=lambda mob: mob.hidden):
            members = sorted((who for who in self.known.values() if who.mob_key == mob), key=by_number)
            if members and self.is_here(members[0]):
                members = [who for who in members if who.standing] or members
                ids = [who.id for who in members]
                return Found(members, names_a_secret=mob.hidden, named=frozenset(ids), rest_of_mobs=frozenset(ids[1:]))
        return None

    def _require_any(self, group: Found, if_empty: str) -> Found:
        """Return the group without those who are out of a fight that is under way, and refuse an empty one."""
        group = group._replace(
            characters=[who for who in group.characters if not (who.out and self.cast.fight_of(who))]
        )
        if not group.characters:
            elsewhere = " Those in another channel's scene are left out, unless you name them."
            raise Refusal(if_empty + (elsewhere if self.cast.scenes else " See /character create."))
        return group

    @cached_property
    def _bare_keys(self) -> list[tuple[str, str, Character]]:
        return [(key, typed.behind_emoji(key), character) for key, character in self.known.items()]

    def _by_beginning(self, key: str, text: str) -> Character:
        """Return whose name begins so, preferring those here. An NPC of another scene needs their whole name."""
        found = [character for _, bare, character in self._bare_keys if bare == key]
        if not found:
            begun = [
                who
                for full, bare, who in self._bare_keys
                if key in full and (typed.begins(full, key) or typed.begins(bare, key))
            ]
            here = [character for character in begun if self.scene and self.is_here(character)]
            found = here or [who for who in begun if self.is_here(who) or not (who.npc and self.cast.scene_of(who))]
        if not found:
            raise NoSuchName(text, list(self.known.values()))
        if len(found) > 1:
            names = listed((character.name for character in found), "or", 6)
            raise Refusal(f"{quoted(text.strip())} could be {names}. Type more of it.")
        return found[0]

    def _character_of(self, player: str) -> Character:
        if character := self.cast.character_of(player):
            return character
        if player == self.caller:
            raise Refusal(NO_CHARACTER)
        raise Refusal("That player has no character in this campaign. They can make one with /character create.")
