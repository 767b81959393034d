"""One character at rest: the status card, and the odds of a hit."""

from collections.abc import Mapping
from fractions import Fraction

from bot.answer import Card
from bot.cards import offers, text, tracks
from bot.cards.text import escape
from bot.sight import Seen
from data.campaigns import Campaign
from rules.readout import State
from rules.words import percent


def card(character: Seen, campaign: Campaign) -> Card:
    sheet = character.sheet
    role = "Hidden NPC" if character.hidden else "NPC" if character.npc else ""
    lines = ["Only a GM sees this NPC's numbers."]
    if sheet:
        lines = text.paragraphs(
            [*tracks.tracks(sheet, campaign.settings), *tracks.afflictions(sheet)], tracks.owed(sheet)
        )
    embed = text.embed(f"{character.name} · {character.state}", lines, tracks.COLOURS[character.state])
    if sheet:
        if character.state is not State.DEAD and (outlook := sheet.forecast(campaign.settings).text):
            embed.add_field(name="Outlook", value=text.fit(map(escape, outlook), text.FIELD), inline=False)
        embed.set_footer(text=" · ".join(filter(None, [role, sheet.summary()])))
    return Card(embed, offers.buttons(campaign.id, character))


def odds(name: str, hit: str, chances: Mapping[str, Fraction]) -> Card:
    lines = [f"{escape(peril)}: **{percent(chance)}**" for peril, chance in chances.items()]
    return Card(text.embed(f"If {name} takes {hit}", lines))
