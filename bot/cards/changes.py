"""The card of a change: its arithmetic, each consequence with its reason, and the tracks after it."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import discord

from bot.answer import Card
from bot.buttons import MOST, Button
from bot.cards import offers, text, tracks
from bot.cards.text import escape
from bot.sight import Seen, SeenChange, SeenEntry
from data.campaigns import Campaign
from rules.readout import Offer, State
from rules.settings import Settings
from rules.words import listed

# Up to this many characters are told of in full. More get a line each.
IN_FULL = 6
LONGEST_STORY = 1200
LONGEST_SUMMARY = 2400

# What is said of one character and of several, where the numbers cannot be told.
DEEDS = {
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
    if len(change.entries) == 1:
        return sentence(change, change.entries[0])
    first = change.entries[0]
    names = [entry.character.name for entry in change.entries[bool(first.towards) :]]
    who = listed(names) if len(listed(names)) <= 60 else f"{names[0]} and {len(names) - 1} more"
    return f"{first.character.name} {first.towards} {who}" if first.towards else f"{who} {DEEDS[change.action][1]}"


def sentence(change: SeenChange, entry: SeenEntry) -> str:
    return f"{tracks.name_of(entry.character)} {entry.headline or DEEDS[change.action][0]}".strip()


def state_if_notable(entry: SeenEntry) -> str:
    """A fall or a rise. Where there are no tracks, the state is all there is to show."""
    state = entry.character.state
    notable = not entry.character.sheet or (state != entry.was and (state.down or entry.was.down))
    return f" · {state}" if notable and not entry.character.deleted else ""


def shared_lines(change: SeenChange) -> list[str]:
    caption = [escape(change.caption)] if change.caption and change.action != "time" else []
    return [*[f"*“{escape(change.note)}”*"] * bool(change.note), *caption]


def card(
    change: SeenChange,
    campaign: Campaign,
    extra_offers: Mapping[int, Sequence[Offer]],
    passed_over: Sequence[Seen],
    undoable: bool,
) -> Card:
    top = shared_lines(change)
    if passed_over and change.action != "time":
        names = (f"{who.name} (Dead)" if who.state is State.DEAD else who.name for who in passed_over)
        top.append(text.clip(escape(f"Passed over: {listed(names, most=4)}"), 300))
    # A check changes nothing, so the tracks would only be noise.
    embed = _embed(headline(change), top, change, campaign.settings, with_tracks=undoable)
    undo = [Button("Undo", "undo", (campaign.id, change.number))] * undoable
    return Card(embed, _buttons(change, campaign, extra_offers, all_offers=undoable)[: MOST - 1] + undo)


def undone_card(change: SeenChange, campaign: Campaign) -> Card:
    bare = change._replace(entries=tuple(entry._replace(headline="", lines=()) for entry in change.entries))
    embed = _embed(f"Undone: {headline(change)}", [], bare, campaign.settings, undone=True)
    embed.colour = text.GREY
    return Card(embed, _buttons(change, campaign, {})[:MOST])


def _buttons(
    change: SeenChange, campaign: Campaign, extra_offers: Mapping[int, Sequence[Offer]], all_offers: bool = True
) -> list[Button]:
    named = len(change.entries) > 1 or change.action == "time"
    buttons = []
    for entry in change.entries:
        extra = extra_offers.get(entry.character.id, ())
        # A crowd of fallen NPCs would bury the players' buttons. /status has theirs.
        if (extra or all_offers) and not (named and entry.character.npc):
            buttons += offers.buttons(campaign.id, entry.character, change.number, extra, named)
    return sorted(buttons, key=lambda button: button.verb != "roll")


def _embed(
    title: str, top: list[str], change: SeenChange, settings: Settings, with_tracks: bool = True, undone: bool = False
) -> discord.Embed:
    entries = change.entries
    if not entries:
        return text.embed(title, [] if undone else ["Nothing to report."], text.BLUE)
    worst = min((entry.character.state for entry in entries), key=lambda state: state.rank)
    colour = text.BLUE if change.action == "time" or not with_tracks else tracks.COLOURS[worst]
    if len(entries) == 1 and change.action != "time":
        story = text.fit([*top, *map(escape, entries[0].lines)], LONGEST_STORY)
        drawn = _drawn(entries[0].character, change.number, settings) if with_tracks else []
        return text.embed(title + state_if_notable(entries[0]), _paragraphs([story], *drawn), colour)
    if entries[0].towards:
        top, entries = [*top, text.fit(map(escape, entries[0].lines), LONGEST_STORY // 2)], entries[1:]
    groups = _alike(entries)
    if len(groups) <= IN_FULL:
        blocks = [_block(group, change, settings, with_tracks) for group in groups]
        if len("\n".join(lines := _paragraphs(top, *blocks))) <= text.DESCRIPTION:
            return text.embed(title, lines, colour)
    tally = Counter(entry.character.state for entry in entries)
    summary = " · ".join(f"{tally[state]:,} {state}" for state in State if state in tally)
    listing = text.fit(map(_line, groups), LONGEST_SUMMARY, "…and {} more. /history has each one's part.")
    return text.embed(title, _paragraphs([*top, summary], [listing]), colour)


def _paragraphs(*blocks: list[str]) -> list[str]:
    return [line for block in blocks if any(block) for line in (text.GAP, *filter(None, block))][1:]


def _drawn(character: Seen, change: int, settings: Settings) -> list[list[str]]:
    sheet = character.sheet
    if not sheet or character.deleted:
        return []
    mark = offers.roll_to_offer(sheet, change)
    return [
        [*tracks.tracks(sheet, settings), *tracks.afflictions(sheet, longest=300)],
        [] if mark is None else tracks.owed(sheet, mark),
    ]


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


def _block(group: list[SeenEntry], change: SeenChange, settings: Settings, with_tracks: bool) -> list[str]:
    """Boxes are for the player characters in a fight. NPCs, and everyone as time passes, get a line of numbers."""
    who = group[0].character
    lines = [_heading(group), *map(escape, group[0].lines)]
    if not (with_tracks and who.sheet) or who.deleted:
        return lines
    if who.npc or change.action == "time":
        lines.append(tracks.numbers(who.sheet))
    else:
        lines += tracks.tracks(who.sheet, settings, explained=False)
    mark = offers.roll_to_offer(who.sheet, change.number)
    return lines if mark is None else [*lines, *tracks.owed(who.sheet, mark)]


def _line(group: list[SeenEntry]) -> str:
    first, sheet = group[0], group[0].character.sheet
    story = [] if first.headline else [text.clip(escape("; ".join(first.lines)), 200)]
    details = " · ".join(filter(None, [*story, tracks.numbers(sheet) if sheet and not first.character.deleted else ""]))
    return f"{_heading(group)}\n{details}".strip()
