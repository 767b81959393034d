"""The one place that decides what a viewer sees. Cards are drawn from its values, never from stored characters."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rules.core.action import Kind
from rules.core.change import Change, Entry, Person, Status
from rules.core.character import Character, Subject
from rules.core.readout import State
from rules.core.settings import Settings
from rules.core.sheet import Sheet
from rules.refusal import Refusal

# What is said of a character whose numbers cannot be told, where the rule had no words of its own for that.
DEEDS: dict[Kind, str] = {
    "create": "appears",
    "delete": "is deleted",
    "edit": "has their sheet corrected",
    "damage": "is hit",
    "heal": "is healed",
    "roll": "makes a roll",
    "wound": "is marked by a wound",
    "comeback": "rallies",
    "offer": "acts",
    "condition": "changes condition",
}


class Seen(NamedTuple):
    id: int
    name: str
    state: State
    npc: bool
    hidden: bool
    deleted: bool
    sheet: Sheet | None  # as it is now, or None where the numbers are kept from this viewer
    pattern: bool = False
    acted: bool = False
    unclaimed: bool = False


class SeenEntry(NamedTuple):
    character: Seen
    was: State
    headline: str = ""
    towards: str = ""
    weapon: str = ""
    lines: tuple[str, ...] = ()
    day: int = 0
    also_target: bool = False  # of their own act, as a healer can be
    only_ticked: bool = False


class SeenChange(NamedTuple):
    number: int | None  # a player could count hidden changes by the gaps
    at: int
    by: str | None
    offered_by: str | None
    kind: Kind
    title: str
    shared_lines: tuple[str, ...]
    note: str
    status: Status
    undone_by: str | None
    amended: bool
    amendable: bool
    entries: tuple[SeenEntry, ...]
    passed_over: tuple[Seen, ...]

    @property
    def subject(self) -> SeenEntry | None:
        """The one character that it is about, if there is one. A time step or a scene is about more."""
        about_more = self.kind in ("time", "scene", "fight")
        return self.entries[0] if len(self.entries) == 1 and not about_more else None


class Viewer(NamedTuple):
    settings: Settings
    gm: bool = False

    def sees(self, character: Character) -> bool:
        return self.gm or not character.secret

    def sees_numbers(self, character: Character) -> bool:
        return self.sees(character) and self._sees_numbers_of(character.npc)

    def _sees_numbers_of(self, npc: bool) -> bool:
        return self.gm or not npc or self.settings.npc_numbers == "shown"

    def sees_all_of(self, entry: Entry) -> bool:
        """Whether that part was open to them when it happened."""
        return (self.gm or not entry.hidden) and self._sees_numbers_of(entry.npc)

    def require_numbers(self, character: Character) -> None:
        if not self.sees_numbers(character):
            raise Refusal(f"{character.name} is an NPC, whose numbers only a GM sees. /status shows their state.")

    def look(self, characters: Iterable[Character]) -> list[Seen]:
        return [self._seen(character) for character in characters if self.sees(character)]

    def _seen(self, who: Character) -> Seen:
        sheet = who.sheet if self.sees_numbers(who) else None
        unclaimed = not (who.npc or who.owner)
        return Seen(
            who.id,
            who.name,
            who.sheet.state,
            who.npc,
            who.secret,
            who.deleted,
            sheet,
            who.pattern,
            who.acted,
            unclaimed,
        )

    def read(self, change: Change, now: Mapping[int, Subject]) -> SeenChange | None:
        """A change as it happened. What was secret then, or is secret `now`, stays out."""
        entries, passed_over = [], []
        lent: dict[int, list[str]] = defaultdict(list)
        for entry in change.entries:
            character = now.get(entry.id)
            if not isinstance(character, Character) or not self.sees(character) or (entry.hidden and not self.gm):
                continue
            with_numbers = self.sees_numbers(character) and self.sees_all_of(entry)
            sheet = character.sheet if with_numbers else None
            seen = Seen(
                entry.id, entry.name, entry.state, entry.npc, entry.hidden, entry.deleted, sheet, character.pattern
            )
            if entry.idle:
                passed_over.append(seen)
                continue
            if with_numbers:
                for other, line in entry.about:
                    lent[other].append(line)
            entries.append(_told(entry, seen, change.kind))
        if not entries and not any(entry.is_scene and entry.after for entry in change.entries):
            return None
        if lent:
            entries = [entry._replace(lines=(*lent[entry.character.id], *entry.lines)) for entry in entries]
        # A GM's dice against NPCs alone are part of their arithmetic. A player's dice are the player's own.
        open_lines = bool(change.title) or not change.by_gm or any(entry.character.sheet for entry in entries)
        return SeenChange(
            change.number if self.gm else None,
            change.at,
            _name(change.actor),
            _name(change.offered_by),
            change.kind,
            change.title,
            change.shared_lines if open_lines else (),
            change.note if self.gm or not change.secret_note else "",
            change.status,
            _name(change.undone_by),
            change.amended,
            change.amendable,
            tuple(entries),
            tuple(passed_over),
        )


def _name(person: Person | None) -> str | None:
    return person.name if person else None


def _told(entry: Entry, seen: Seen, kind: Kind) -> SeenEntry:
    headline, lines, day = entry.headline, entry.lines, entry.day
    if not seen.sheet:
        headline, lines, day = entry.public or DEEDS.get(kind, ""), (), 0
    return SeenEntry(
        seen,
        entry.was or entry.state,
        headline,
        entry.towards,
        entry.weapon,
        lines,
        day,
        also_target=any(other == entry.id for other, _ in entry.about),
        only_ticked=entry.after.keys() == {"acted"},
    )
