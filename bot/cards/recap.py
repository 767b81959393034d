"""The card for someone who comes back."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.cards import headlines, party, tracks
from bot.ui import markdown
from bot.ui.card import Card
from bot.ui.markdown import escape
from bot.visibility import Seen, SeenChange
from data.campaigns import Campaign
from rules.core.lines import Deed
from rules.text.words import counted

TOLD_OF_OWN = 8


class Fate(NamedTuple):
    character: Seen
    changes: Sequence[SeenChange]  # newest first


def _what_happened(who: Seen, change: SeenChange) -> str:
    """Return the character's part in the change with its cause, or "" if it has nothing to tell of them."""
    entry = next((it for it in change.entries if it.character.id == who.id), None)
    if not entry or entry.weapon or not headlines.is_news(entry):
        return ""
    own = entry.headline or "; ".join(entry.lines) or f"is {entry.character.state}"
    if entry.headline and entry.character.state.down and entry.character.state is not entry.was:
        own += f" and is {entry.character.state}"
    agents = [it for it in change.entries if it.towards and it is not entry and it.aimed_at in (0, who.id)]
    causes = [it for it in agents if it.deed is not Deed.MISSES] or agents
    parts = [f"{change.title}: {own}" if change.title else own[:1].upper() + own[1:]]
    if causes:
        weapon = f"'s {causes[0].weapon}" if len(causes) == 1 and causes[0].weapon else ""
        parts.append(f"by {headlines.names(it.character for it in causes)}{weapon}")
    if change.note:
        parts.append(f"“{change.note}”")
    return markdown.clip(escape(", ".join(parts)), 260)


def _told(fate: Fate) -> list[str]:
    return list(filter(None, (_what_happened(fate.character, change) for change in fate.changes)))


def _heading(who: Seen, campaign: Campaign) -> str:
    return f"{party.sign_of(who.state, campaign)}**{escape(tracks.name_of(who))}** · {who.out or who.state}"


def _own(fate: Fate, campaign: Campaign) -> list[str]:
    who, told = fate.character, _told(fate)
    lines = [f"• {line}" for line in reversed(told[:TOLD_OF_OWN])] or ["Nothing has happened to them."]
    if len(told) > TOLD_OF_OWN:
        lines.insert(0, "…and more before this, in /history")
    assert who.sheet
    return [_heading(who, campaign), *lines, tracks.in_brief(who.sheet), *tracks.owed(who.sheet, campaign)]


def _other(fate: Fate, campaign: Campaign) -> str:
    who, told = fate.character, _told(fate)
    numbers = [tracks.numbers(who.sheet)] if who.sheet else []
    return "\n".join([_heading(who, campaign), *(f"• {markdown.clip(it, 140)}" for it in told[:1]), *numbers])


def card(
    since: int | None, own: Sequence[Fate], others: Sequence[Fate], more: int, waits: Sequence[str], campaign: Campaign
) -> Card:
    """Draw the recap. `since` is a Unix time, `more` counts others who are left out, and `waits` are plain lines."""
    top = [f"Since your last change, <t:{since}:R>" if since else "The latest:"]
    theirs = markdown.fit((line for fate in own for line in [*_own(fate, campaign), ""]), 2200).strip()
    changed = [_other(fate, campaign) for fate in others if _told(fate)]
    rest = [markdown.fit(changed, 1300, "…and {} more in /party")] if changed else []
    if same := [fate.character for fate in others if not _told(fate)]:
        rest.append(escape(f"Nothing new for {headlines.names(same, 120)}."))
    if more:
        rest.append(f"/party has {counted(more, 'other')}.")
    waiting = ["**Waiting for you**", markdown.fit(map(escape, waits), 300)] if waits else []
    return Card(markdown.embed(f"Recap of {campaign.name}", markdown.paragraphs(top, [theirs], rest, waiting)))
