"""Everyone at a glance: the pages of /party, and the live board."""

import math
from collections.abc import Sequence

from bot.answer import Card
from bot.buttons import Button
from bot.cards import text, tracks
from bot.cards.text import escape
from bot.sight import Seen
from data.campaigns import Campaign
from rules.readout import State

PAGE = 12
_EMPTY = "Nobody is here yet. Join with /character create."
_SIGNS = {
    State.UNHURT: "🟢",
    State.WOUNDED: "🟡",
    State.DEFEATED: "🔴",
    State.UNCONSCIOUS: "🔴",
    State.STABLE: "🟠",
    State.DYING: "🩸",
    State.DEAD: "💀",
}


def _worst_first(characters: Sequence[Seen]) -> list[Seen]:
    """By what the viewer can see, so that the order gives no number away."""

    def standing(character: Seen) -> tuple[object, ...]:
        shown = sorted(character.sheet.tracks() if character.sheet else [], key=lambda track: not track.lasting)
        spent = [-track.spent for track in shown] or [1.0]
        return character.state.rank, spent, character.npc, character.id

    return sorted(characters, key=standing)


def _entry(character: Seen, campaign: Campaign) -> str:
    sign = f"{_SIGNS[character.state]} " if campaign.settings.tracks == "emoji" else ""
    role = " · hidden NPC" if character.hidden else " · NPC" * character.npc
    heading = f"{sign}**{escape(character.name)}** · {character.state}{role}"
    return f"{heading}\n{tracks.numbers(character.sheet)}" if character.sheet else heading


def page(campaign: Campaign, characters: Sequence[Seen], number: int = 1) -> Card:
    last = max(1, math.ceil(len(characters) / PAGE))
    number = max(1, min(number, last))
    shown = _worst_first(characters)[(number - 1) * PAGE : number * PAGE]
    embed = text.embed(campaign.name, [_entry(character, campaign) for character in shown] or [_EMPTY])
    if last == 1:
        return Card(embed)
    embed.set_footer(text=f"Page {number} of {last}")
    previous = Button("Previous", "party", (campaign.id, number - 1), disabled=number == 1)
    return Card(embed, [previous, Button("Next", "party", (campaign.id, number + 1), disabled=number == last)])


def board(campaign: Campaign, characters: Sequence[Seen]) -> Card:
    """If there is not room for all, player characters keep their places, and then the NPCs still in the fight."""
    room, shown = text.DESCRIPTION, []
    for character in sorted(_worst_first(characters), key=lambda who: (who.npc, who.npc and who.state.down)):
        if (room := room - len(_entry(character, campaign)) - 1) < 0:
            break
        shown.append(character)
    embed = text.embed(campaign.name, [_entry(character, campaign) for character in _worst_first(shown)] or [_EMPTY])
    more = f" · {len(characters) - len(shown):,} more in /party" if len(shown) < len(characters) else ""
    return Card(embed.set_footer(text=f"Live board{more}"))
