"""The one place that decides what a viewer sees. Cards are drawn from its values, never from stored characters."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rules.change import Action, Change, Entry
from rules.character import Character
from rules.readout import State
from rules.refusal import Refusal
from rules.settings import Settings
from rules.sheet import Sheet


class Seen(NamedTuple):
    id: int
    name: str
    state: State
    npc: bool
    hidden: bool
    deleted: bool
    sheet: Sheet | None  # None where the numbers are kept from this viewer


class SeenEntry(NamedTuple):
    character: Seen
    was: State
    headline: str = ""
    towards: str = ""
    lines: tuple[str, ...] = ()


class SeenChange(NamedTuple):
    number: int
    at: int
    by: str | None
    action: Action
    caption: str
    note: str
    undone: bool
    undone_by: str | None
    entries: tuple[SeenEntry, ...]

    @property
    def subject(self) -> SeenEntry | None:
        """The one character that it is about, if there is one. A time step is about the time."""
        return self.entries[0] if len(self.entries) == 1 and self.action != "time" else None


class Viewer(NamedTuple):
    settings: Settings
    gm: bool = False

    @property
    def sees_hidden(self) -> bool:
        return self.gm

    def sees(self, character: Character) -> bool:
        return self.sees_hidden or not character.hidden

    def sees_numbers(self, character: Character) -> bool:
        return self.sees(character) and (self.gm or not character.npc or self.settings.npc_numbers == "shown")

    def require_numbers(self, character: Character) -> None:
        if not self.sees_numbers(character):
            raise Refusal(f"{character.name} is an NPC, whose numbers only a GM sees. /status shows their state.")

    def look(self, characters: Iterable[Character]) -> list[Seen]:
        return [_seen(character, self.sees_numbers(character)) for character in characters if self.sees(character)]

    def read(self, change: Change, now: Mapping[int, Character] | None = None) -> SeenChange | None:
        """A change as it happened. What was secret then, or is secret `now`, stays out."""
        return self._read(change, [(entry, entry.after, (now or {}).get(entry.after.id)) for entry in change.entries])

    def read_undone(self, change: Change) -> SeenChange | None:
        """A change just taken back, with its characters as they are again."""
        return self._read(change, [(entry, entry.before, entry.after) for entry in change.entries])

    def _read(self, change: Change, parts: list[tuple[Entry, Character, Character | None]]) -> SeenChange | None:
        entries = []
        for entry, shown, other in parts:
            if not (self.sees(shown) and self.sees(other or shown)):
                continue
            was = (entry.before if shown is entry.after else entry.after).sheet.state
            if self.sees_numbers(shown) and self.sees_numbers(other or shown):
                entries.append(SeenEntry(_seen(shown, True), was, entry.headline, entry.towards, entry.lines))
            else:
                entries.append(SeenEntry(_seen(shown, False), was, towards=entry.towards))
        if not entries:
            return None
        # A GM's dice against NPCs alone are part of their arithmetic. A player's dice are the player's own.
        open_caption = change.action == "time" or not change.by_gm or any(entry.character.sheet for entry in entries)
        if change.action == "time":
            entries = [
                entry for entry in entries if entry.headline or entry.lines or entry.was != entry.character.state
            ]
        return SeenChange(
            change.number,
            change.at,
            change.actor.name if change.actor else None,
            change.action,
            change.caption if open_caption else "",
            change.note,
            change.undone,
            change.undone_by.name if change.undone_by else None,
            tuple(entries),
        )


def _seen(character: Character, with_numbers: bool) -> Seen:
    return Seen(
        character.id,
        character.name,
        character.sheet.state,
        character.npc,
        character.hidden,
        character.deleted,
        character.sheet if with_numbers else None,
    )
