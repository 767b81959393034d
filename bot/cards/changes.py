"""The card of a change: its arithmetic, each consequence with its reason, and the tracks after it."""

from collections.abc import Mapping, Sequence

import discord

from bot.answer import Card
from bot.buttons import MOST, Button
from bot.cards import crowd, offers, text, tracks
from bot.cards.telling import headline, shared_lines, state_if_notable
from bot.cards.text import escape
from bot.sight import Seen, SeenChange
from data.campaigns import Campaign
from rules.readout import Offer, State
from rules.settings import Settings
from rules.words import listed

LONGEST_STORY = 1200


def card(
    change: SeenChange,
    campaign: Campaign,
    extra_offers: Mapping[int, Sequence[Offer]],
    passed_over: Sequence[Seen],
    undoable: bool,
) -> Card:
    top = shared_lines(change)
    if not change.entries:
        top.append("Nothing to report.")
    elif passed_over and change.action != "time":
        names = (f"{who.name} (Dead)" if who.state is State.DEAD else who.name for who in passed_over)
        top.append(text.clip(escape(f"Passed over: {listed(names, most=4)}"), 300))
    # A check changes nothing, so the tracks would only be noise.
    embed = _embed(headline(change), top, change, campaign.settings, with_tracks=undoable)
    undo = [Button("Undo", "undo", (campaign.id, change.number))] * undoable
    return Card(embed, _buttons(change, campaign, extra_offers, all_offers=undoable)[: MOST - 1] + undo)


def undone_card(change: SeenChange, campaign: Campaign) -> Card:
    bare = change._replace(entries=tuple(entry._replace(headline="", lines=()) for entry in change.entries))
    embed = _embed(f"Undone: {headline(change)}", [], bare, campaign.settings)
    embed.colour = text.GREY
    return Card(embed, _buttons(change, campaign, {})[:MOST])


def _buttons(
    change: SeenChange, campaign: Campaign, extra_offers: Mapping[int, Sequence[Offer]], all_offers: bool = True
) -> list[Button]:
    named = change.subject is None
    buttons = []
    for entry in change.entries:
        extra = extra_offers.get(entry.character.id, ())
        # A crowd of fallen NPCs would bury the players' buttons. /status has theirs.
        if (extra or all_offers) and not (named and entry.character.npc):
            buttons += offers.buttons(campaign.id, entry.character, change.number, extra, named)
    return sorted(buttons, key=lambda button: button.verb != "roll")


def _embed(
    title: str, top: list[str], change: SeenChange, settings: Settings, with_tracks: bool = True
) -> discord.Embed:
    entries = change.entries
    if not entries:
        return text.embed(title, top, text.BLUE)
    worst = min((entry.character.state for entry in entries), key=lambda state: state.rank)
    colour = text.BLUE if change.action == "time" or not with_tracks else tracks.COLOURS[worst]
    if subject := change.subject:
        story = text.fit([*top, *map(escape, subject.lines)], LONGEST_STORY)
        drawn = _drawn(subject.character, change.number, settings) if with_tracks else []
        return text.embed(title + state_if_notable(subject), text.paragraphs([story], *drawn), colour)
    return text.embed(title, crowd.lines(top, change, settings, with_tracks), colour)


def _drawn(character: Seen, change: int, settings: Settings) -> list[list[str]]:
    sheet = character.sheet
    if not sheet or character.deleted:
        return []
    return [[*tracks.tracks(sheet, settings), *tracks.afflictions(sheet, longest=300)], tracks.owed(sheet, change)]
