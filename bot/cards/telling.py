"""Putting a change into words, for its card, for history and for refusals."""

from bot.cards import tracks
from bot.cards.text import escape
from bot.sight import SeenChange, SeenEntry
from rules.words import listed

# What is said of one character and of several, where the numbers cannot be told.
_DEEDS = {
    "create": ("joins", "join"),
    "delete": ("is deleted", "are deleted"),
    "edit": ("is updated", "are updated"),
    "damage": ("is hit", "are hit"),
    "heal": ("is treated", "are treated"),
    "roll": ("rolls", "roll"),
    "wound": ("is marked by a wound", "are marked by wounds"),
    "comeback": ("rallies", "rally"),
    "offer": ("acts", "act"),
    "condition": ("changes condition", "change condition"),
    "time": ("", ""),
}


def headline(change: SeenChange) -> str:
    """The change in one line of plain text."""
    if change.action == "time":
        return change.caption
    if change.subject:
        return sentence(change, change.subject)
    first = change.entries[0]
    names = [entry.character.name for entry in change.entries[bool(first.towards) :]]
    who = listed(names) if len(listed(names)) <= 60 else f"{names[0]} and {len(names) - 1} more"
    return f"{first.character.name} {first.towards} {who}" if first.towards else f"{who} {_DEEDS[change.action][1]}"


def sentence(change: SeenChange, entry: SeenEntry) -> str:
    return f"{tracks.name_of(entry.character)} {entry.headline or _DEEDS[change.action][0]}".strip()


def state_if_notable(entry: SeenEntry) -> str:
    """A fall or a rise. Where there are no tracks, the state is all there is to show."""
    state = entry.character.state
    notable = not entry.character.sheet or (state != entry.was and (state.down or entry.was.down))
    return f" · {state}" if notable and not entry.character.deleted else ""


def shared_lines(change: SeenChange) -> list[str]:
    caption = [escape(change.caption)] if change.caption and change.action != "time" else []
    return [*[f"*“{escape(change.note)}”*"] * bool(change.note), *caption]
