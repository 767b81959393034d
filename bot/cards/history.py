"""A page of /history."""

from collections.abc import Sequence

from bot.answer import Card
from bot.buttons import Button
from bot.cards import telling, text
from bot.cards.text import escape
from bot.sight import SeenChange

PAGE = 5
LONGEST = text.DESCRIPTION // PAGE - 3


def _details(change: SeenChange) -> list[str]:
    if change.subject:
        return list(change.subject.lines)
    in_full = change.action in ("time", "roll") or len(change.entries) <= 2
    return [
        telling.sentence(change, entry)
        + telling.state_if_notable(entry)
        + (f" ({'. '.join(entry.lines)})" if entry.lines and in_full else "")
        for entry in change.entries
    ]


def _told(change: SeenChange) -> str:
    title = text.clip(escape(telling.headline(change)), 180)
    if change.subject:
        title += telling.state_if_notable(change.subject)
    byline = f"{escape(change.by or 'Someone')}, <t:{change.at}:R>"
    if change.undone:
        heading = f"~~{title}~~\n{byline} · **undone** by {escape(change.undone_by or 'someone')}"
    else:
        heading = f"**{title}**\n{byline}"
    body = text.fit([*telling.shared_lines(change), *map(escape, _details(change))], LONGEST - len(heading) - 1)
    return f"{heading}\n{body}".strip()


def page(
    title: str, newest_first: Sequence[SeenChange], ids: tuple[int, int], has_newer: bool, has_older: bool
) -> Card:
    """`ids` are the campaign's and the character's, or 0 for everyone."""
    embed = text.embed(title, [f"\n{text.GAP}\n".join(map(_told, newest_first)) or "Nothing has happened yet."])
    if not newest_first or not (has_newer or has_older):
        return Card(embed)
    newer = Button("Newer", "history", (*ids, newest_first[0].number, "newer"), disabled=not has_newer)
    older = Button("Older", "history", (*ids, newest_first[-1].number, "older"), disabled=not has_older)
    return Card(embed, [newer, older])
