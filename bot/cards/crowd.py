"""The body of a card that tells of several characters."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from bot.cards import text, tracks
from bot.cards.telling import state_if_notable
from bot.cards.text import escape
from bot.sight import SeenChange, SeenEntry
from rules.readout import State
from rules.settings import Settings
from rules.words import listed

# Up to this many are told of in full. More get a line each.
IN_FULL = 6
LONGEST_LEAD = 600
LONGEST_SUMMARY = 2400


def lines(top: list[str], change: SeenChange, settings: Settings, with_tracks: bool) -> list[str]:
    entries = change.entries
    if entries[0].towards:
        top, entries = [*top, text.fit(map(escape, entries[0].lines), LONGEST_LEAD)], entries[1:]
    groups = _alike(entries)
    if len(groups) <= IN_FULL:
        blocks = [_block(group, change, settings, with_tracks) for group in groups]
        if len(groups) == 1 and len(entries) > 1 and change.action != "time":  # the title has named them
            blocks[0][0] = _heading_for_all(entries[0])
        if len("\n".join(in_full := text.paragraphs(top, *blocks))) <= text.DESCRIPTION:
            return in_full
    tally = Counter(entry.character.state for entry in entries)
    summary = " · ".join(f"{tally[state]:,} {state}" for state in State if state in tally)
    rest = "…and {} more" + ". /history has each one's part." * with_tracks
    listing = text.fit((_line(group, change) for group in groups), LONGEST_SUMMARY, rest)
    return text.paragraphs([*top, summary], [listing])


def _alike(entries: Sequence[SeenEntry]) -> list[list[SeenEntry]]:
    """NPCs who fared exactly alike are told of together, after the player characters."""
    groups: dict[object, list[SeenEntry]] = defaultdict(list)
    for entry in sorted(entries, key=lambda entry: entry.character.npc):
        who = entry.character
        fate = (who.sheet, who.state, who.hidden, entry.was, entry.headline, entry.lines)
        groups[fate if who.npc else who.id].append(entry)
    return list(groups.values())


def _heading(group: list[SeenEntry]) -> str:
    first = group[0]
    names = listed((entry.character.name for entry in group), most=max(1, 60 // (len(first.character.name) + 2)))
    deed = f"{': each' * (len(group) > 1)} {escape(first.headline)}" if first.headline else ""
    return f"**{escape(names)}**{' (hidden)' * first.character.hidden}{deed}{state_if_notable(first)}"


def _heading_for_all(entry: SeenEntry) -> str:
    if entry.headline:
        return f"Each {escape(entry.headline)}{state_if_notable(entry)}"
    return "" if entry.character.deleted else f"All are {entry.character.state}"


def _block(group: list[SeenEntry], change: SeenChange, settings: Settings, with_tracks: bool) -> list[str]:
    """Boxes are for the player characters in a fight. NPCs, and everyone as time passes, get a line of numbers."""
    who = group[0].character
    block = [_heading(group), *map(escape, group[0].lines)]
    if not (with_tracks and who.sheet) or who.deleted:
        return block
    if who.npc or change.action == "time":
        block.append(tracks.numbers(who.sheet))
    else:
        block += tracks.tracks(who.sheet, settings, explained=False)
    return [*block, *tracks.owed(who.sheet, change.number)]


def _line(group: list[SeenEntry], change: SeenChange) -> str:
    first, sheet = group[0], group[0].character.sheet
    story = [text.clip(escape("; ".join(first.lines)), 200)] if change.action in ("time", "roll") else []
    details = " · ".join(filter(None, [*story, tracks.numbers(sheet) if sheet and not first.character.deleted else ""]))
    return f"{_heading(group)}\n{details}".strip()
