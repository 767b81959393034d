"""A page of /history, and the form and preview of a correction."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.cards import headlines, tracks
from bot.ui import custom_ids, markdown
from bot.ui.card import Button, Card
from bot.ui.form import Choice, ChoiceField, Form, TextField
from bot.ui.markdown import escape
from bot.visibility import Seen, SeenChange, SeenEntry
from data.campaigns import Campaign
from rules.core.action import CORRECTIONS
from rules.text.words import counted

PAGE = 5
PARTS_TOLD = 3  # of one later change in a preview
LONGEST = markdown.DESCRIPTION // PAGE - 3


class Page(NamedTuple):
    title: str
    character: int  # 0 for everyone
    newest_first: Sequence[SeenChange]
    newer: int | None  # where the next page in each direction starts, if there is one
    older: int | None


def _details(change: SeenChange) -> list[str]:
    if change.subject and (change.subject.headline or not change.title):
        return list(change.subject.lines)
    if change.kind in ("scene", "fight"):
        return [headlines.names((entry.character for entry in change.entries), 200)] if change.entries else []
    entries = [entry for entry in change.entries if headlines.is_news(entry)]
    in_full = change.kind in ("time", "roll", "check", *CORRECTIONS) or len(entries) <= 2

    def part(entry: SeenEntry) -> str:
        lines = f" ({'. '.join(line.removesuffix('.') for line in entry.lines)})" if entry.lines and in_full else ""
        return headlines.sentence(entry) + headlines.state_if_notable(entry) + lines

    return list(map(part, entries))


def _told(change: SeenChange) -> str:
    title = markdown.clip(escape(headlines.headline(change)), 180)
    if change.subject:
        title += headlines.state_if_notable(change.subject)
    byline = [f"{escape(change.by or 'Someone')}, <t:{change.at}:R>"]
    if change.number:
        byline.insert(0, f"\\#{change.number}")
    if days := headlines.days(change):
        byline.append(days)
    if change.status == "dropped":
        byline.append("**taken back** by a correction")
    elif change.status != "live":
        byline.append(f"**undone** by {escape(change.undone_by or 'someone')}")
    elif change.amended:
        byline.append("**amended**")
    heading = f"**{title}**" if change.status == "live" else f"~~{title}~~"
    heading += f"\n{' · '.join(byline)}"
    body = markdown.fit(
        [*headlines.shared_lines(change), *map(escape, _details(headlines.without_the_undone(change)))],
        LONGEST - len(heading) - 1,
    )
    return f"{heading}\n{body}".strip()


def page(shown: Page, campaign: Campaign) -> Card:
    embed = markdown.embed(
        shown.title, markdown.paragraphs(*([_told(it)] for it in shown.newest_first)) or ["Nothing has happened yet."]
    )
    buttons = []
    if shown.newer or shown.older:
        newer = custom_ids.HistoryPage(campaign.id, shown.character, shown.newer or 0, "newer")
        older = custom_ids.HistoryPage(campaign.id, shown.character, shown.older or 0, "older")
        buttons = [Button("Newer", newer, disabled=not shown.newer), Button("Older", older, disabled=not shown.older)]
    for change in shown.newest_first:
        if change.number and change.status == "live":
            buttons.append(Button(f"#{change.number} Undo", custom_ids.Undo(campaign.id, change.number)))
            if change.amendable:
                buttons.append(Button(f"#{change.number} Amend", custom_ids.Amend(campaign.id, change.number)))
    return Card(embed, buttons)


def amend_form(change: SeenChange, targets: Sequence[Seen], press: custom_ids.AmendForm) -> Form:
    choices = [Choice(tracks.name_of(who), str(who.id)) for who in targets]
    fields: list[TextField | ChoiceField] = [
        TextField("amount", "Amount", "What it should have been. Blank: as it was")
    ]
    if choices:
        fields.append(
            ChoiceField("target", "Target", choices, "As it was", required=False, several=True, beyond="use /amend")
        )
    fields.append(TextField("kind", "Kind", "Blank: as it was"))
    if change.kind != "heal":
        fields.append(TextField("soak", "Soak", "Blank: as it was"))
    if change.kind == "attack":
        fields.append(TextField("bonus", "Bonus", "Blank: as it was"))
    return Form(f"Amend: {headlines.headline(change)}", press, fields)


def _state_and_tracks(who: Seen) -> str:
    assert who.sheet
    return "not in the campaign" if who.deleted else f"{who.state} · {tracks.in_brief(who.sheet)}"


def _one_line(change: SeenChange) -> str:
    if change.kind == "answer":  # whose lines tell of the pools and tracks of its own moment
        return escape(headlines.headline(change))
    parts = [headlines.headline(change), *change.shared_lines]
    for entry in [entry for entry in change.entries if entry.lines][:3]:
        parts.append(("" if change.subject else f"{entry.character.name}: ") + "; ".join(entry.lines))
    return markdown.clip(escape(" · ".join(parts)), 340)


def _now_and_after(now: Seen, after: Seen) -> str:
    name = f"**{escape(tracks.name_of(now))}**"
    if now.name != after.name or now.hidden != after.hidden:
        name += f" becomes {escape(tracks.name_of(after))}"
    if now.npc != after.npc:
        name += f" becomes {'an NPC' if after.npc else 'a player character'}"
    if _state_and_tracks(now) == _state_and_tracks(after):
        return f"{name}: the same tracks"
    return f"{name}\nNow: {_state_and_tracks(now)}\nAfter: {_state_and_tracks(after)}"


class Replayed(NamedTuple):
    """A change now and after a correction."""

    old: SeenChange
    new: SeenChange
    taken_back: Sequence[str]  # each part that no longer fits, with why


def _fate(change: Replayed) -> list[str]:
    number = f"\\#{change.new.number}"
    lost = [f"{number} {markdown.clip(escape(text), 340)}" for text in change.taken_back[:PARTS_TOLD]]
    if len(change.taken_back) > PARTS_TOLD:
        lost.append(f"{number} The same goes for {len(change.taken_back) - PARTS_TOLD:,} more.")
    if change.new.status != "live":
        return lost or [f"{number} Taken back: {escape(headlines.headline(change.old))}"]
    return [f"{number} {'Changed to' if change.old.status == 'live' else 'Back again'}: {_one_line(change.new)}", *lost]


def preview(
    title: str, changes: Sequence[Replayed], characters: Sequence[tuple[Seen, Seen]], pool_lines: Sequence[str]
) -> Card:
    """Draw a correction's preview. The corrected change is first, and each character is given now and after."""
    (old, new, _), *later = changes
    top = [f"Was: {_one_line(old)}" if old.status == "live" else f"Comes back: {_one_line(new)}"]
    if old.status == new.status == "live":
        top.append(f"Becomes: {_one_line(new)}")
    replayed = []
    if later:
        fates = [line for change in later for line in _fate(change)]
        replayed = [f"**{counted(len(later), 'later change')}**", markdown.fit(fates, 1600)]
    people = markdown.fit((_now_and_after(*pair) for pair in characters), 1400) or "Everyone ends up as they are now."
    pools = [markdown.fit(map(escape, pool_lines), 200)]
    lines = markdown.paragraphs(top, [people], pools, replayed, ["Nothing changes until you press **Apply**."])
    return Card(markdown.embed(title, lines, markdown.AMBER))
