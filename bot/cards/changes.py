"""The card of a change: its arithmetic, each consequence with its reason, and the tracks after it."""

from collections.abc import Sequence
from typing import NamedTuple

import discord

from bot.cards import asked_rolls, follow_ups, headlines, multi_target, scenes, tracks
from bot.ui import custom_ids, markdown
from bot.ui.card import MOST_BUTTONS, Button, Card, primary
from bot.ui.markdown import escape
from bot.visibility import Seen, SeenChange
from data.campaigns import Campaign
from rules.core.action import CORRECTIONS, Action
from rules.core.readout import State
from rules.text.words import listed

LONGEST_STORY = 1400


class Extras(NamedTuple):
    """What a card shows that history does not keep."""

    number: int
    kept: bool = True  # in history
    fight: int = 0  # the scene, if there is a fight in it
    action: Action | None = None
    left_out: Sequence[Seen] = ()
    buttons: Sequence[Button] = ()
    roll: int = 0  # the change whose roll can be answered from this card
    undoable: bool = True


def card(change: SeenChange, campaign: Campaign, extras: Extras) -> Card:
    if change.kind == "ask":
        return asked_rolls.card(change, campaign, extras.number)
    top = headlines.shared_lines(change)
    passed_over = [who for who in change.passed_over if not (change.title and who.state is State.DEAD)]
    if passed_over and change.kind not in (*CORRECTIONS, "create"):
        names = (f"{who.name} ({who.state})" if who.state.down else who.name for who in passed_over)
        top.append(markdown.clip(escape(f"Passed over: {listed(names, most=4)}"), 300))
    if extras.left_out:
        top.append(escape(f"Left out, in a scene elsewhere: {headlines.names(extras.left_out, 120)}"))
    embed = _embed(headlines.headline(change), top, change, campaign, extras.number if extras.kept else None)
    undo = [Button("Undo", custom_ids.Undo(campaign.id, extras.number))] if extras.undoable else []
    return Card(embed, [*_buttons(change, campaign, extras, room=MOST_BUTTONS - len(undo)), *undo])


def undone_card(change: SeenChange, now: Sequence[Seen], campaign: Campaign, extras: Extras) -> Card:
    """Draw an undone change, with its characters as they are `now`."""
    current = {who.id: who for who in now}
    entries = tuple(
        entry._replace(
            character=current[entry.character.id]._replace(sheet=entry.character.sheet),
            was=entry.character.state,
            deed=None,
            headline="",
            towards="",
            lines=(),
            also_target=False,
            answers=(),
            sheet_changed=entry.sheet_changed and change.kind != "ask",
        )
        for entry in change.entries
        if (entry.also_target or not entry.towards) and not current[entry.character.id].deleted
    )
    bare = change._replace(kind="undo", title="", entries=() if change.kind in ("scene", "fight") else entries)
    title = f"Undone: {headlines.headline(change)}"
    embed = _embed(title, [], bare, campaign, extras.number, named=change.subject is not None)
    embed.colour = markdown.GREY
    return Card(embed, _buttons(bare, campaign, extras, MOST_BUTTONS))


def _buttons(change: SeenChange, campaign: Campaign, extras: Extras, room: int) -> list[Button]:
    told = [entry for entry in change.entries if not entry.towards and change.kind not in ("scene", "fight")]
    named = len(told) > 1 or change.kind == "time"
    next_steps, has_own_follow_ups = [], any(it.after is type(extras.action) for it in campaign.game.follow_ups)
    for entry in told:
        # The buttons of fallen enemies would bury the players'. /status has theirs.
        buried = entry.character.npc and (named or bool(extras.fight))
        if (extras.kept or has_own_follow_ups) and not buried:
            next_steps += follow_ups.buttons(campaign, entry.character, extras.number, extras.action, named)
    next_steps.sort(key=lambda button: not isinstance(button.press, custom_ids.RollOwed))
    last = [*follow_ups.answers(campaign, change, extras.roll), *extras.buttons]
    if extras.fight:
        last.append(primary("Attack", custom_ids.Attack(campaign.id, extras.fight)))
    return [*next_steps[: room - len(last)], *last]


def _embed(
    title: str, top: list[str], change: SeenChange, campaign: Campaign, change_number: int | None, named: bool = True
) -> discord.Embed:
    """Draw the card's embed. `named` says whether the title is about its only character."""
    if change.kind in ("scene", "fight"):
        return markdown.embed(title, [*top, *scenes.lines(change)])
    states = (entry.character.state for entry in change.entries if not entry.towards)
    worst = min(states, key=lambda state: state.rank, default=State.UNHURT)
    colour = (
        markdown.BLUE if change.kind in ("time", "check", "pool") or change_number is None else tracks.COLOURS[worst]
    )
    if (subject := change.subject) and named and (subject.headline or not change.title):
        story = markdown.fit([*top, *map(escape, subject.lines)], LONGEST_STORY)
        drawn = (
            []
            if change_number is None or not subject.sheet_changed
            else _drawn(subject.character, campaign, change_number)
        )
        return markdown.embed(title + headlines.state_if_notable(subject), markdown.paragraphs([story], *drawn), colour)
    if change.kind == "time" and not any(map(headlines.is_news, change.entries)):
        top = [*top, "Nothing to report."]
    embed = markdown.embed(title, multi_target.lines(top, change, campaign, change_number), colour)
    if change.kind == "time" and (days := headlines.days(change)):
        embed.set_footer(text=days)
    return embed


def _drawn(character: Seen, campaign: Campaign, change_number: int) -> list[list[str]]:
    sheet = character.sheet
    if not sheet or character.deleted:
        return []
    return [
        [*tracks.tracks(sheet, campaign.settings), *tracks.afflictions(sheet, longest=250)],
        tracks.owed(sheet, campaign, change_number),
        [] if character.npc else tracks.next_steps(sheet, campaign),
    ]
