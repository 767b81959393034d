"""A page of /history."""

from collections.abc import Sequence

from bot.answer import Card
from bot.buttons import Button
from bot.cards import changes, text
from bot.cards.text import escape
from bot.sight import SeenChange

PAGE = 6
LONGEST = text.DESCRIPTION // PAGE - 2


def _person(user: str | None) -> str:
    return f"<@{user}>" if user else "someone"


def _told(change: SeenChange) -> str:
    title = text.clip(escape(changes.headline(change)), 200)
    undone = f" · **undone** by {_person(change.undone_by)}" if change.undone else ""
    if len(change.entries) == 1 and change.action != "time":
        title += changes.state_if_notable(change.entries[0])
        details = list(change.entries[0].lines)
    else:
        details = [
            changes.sentence(change, entry)
            + changes.state_if_notable(entry)
            + f": {'; '.join(entry.lines)}" * bool(entry.lines)
            for entry in change.entries
        ]
    top = [f"~~{title}~~" if change.undone else f"**{title}**", f"{_person(change.actor)} · <t:{change.at}:f>{undone}"]
    heading = "\n".join(top)
    body = text.fit([*changes.shared_lines(change), *map(escape, details)], LONGEST - len(heading) - 1)
    return f"{heading}\n{body}".strip()


def page(
    title: str, newest_first: Sequence[SeenChange], ids: tuple[int, int], has_newer: bool, has_older: bool
) -> Card:
    """`ids` are the campaign's and the character's, or 0 for everyone."""
    embed = text.embed(title, ["\n\n".join(map(_told, newest_first)) or "Nothing has happened yet."])
    if not newest_first or not (has_newer or has_older):
        return Card(embed)
    newer = Button("Newer", "history", (*ids, newest_first[0].number, "newer"), disabled=not has_newer)
    older = Button("Older", "history", (*ids, newest_first[-1].number, "older"), disabled=not has_older)
    return Card(embed, [newer, older])
