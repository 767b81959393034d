"""A GM's desk: one scene with all its numbers and buttons, and a picker of the others."""

from collections.abc import Sequence
from typing import NamedTuple

import discord

from bot.cards import asked_rolls, bestiary, fight, headlines, time_steps
from bot.cards.offers import Reminder
from bot.ui import custom_ids, markdown
from bot.ui.card import IN_A_ROW, LAST_ROW, MOST_BUTTONS, Button, Card, Picker
from bot.visibility import Seen, SeenScene
from data.campaigns import Campaign

MOST_OFFERS = 2  # whose buttons fit one row. The next comes up when one is answered.


class Place(NamedTuple):
    scene: SeenScene
    channel: int
    name: str  # of the channel, if the bot knows it
    members: Sequence[Seen]


def _picker(shown: Place | None, places: Sequence[Place], campaign: Campaign) -> Picker | None:
    choices = []
    for place in sorted(places, key=lambda place: (place is not shown, -place.scene.id)):
        who = headlines.names([it for it in place.members if not it.npc] or place.members, 70) or "Nobody"
        label = f"#{place.name} · {who}" if place.name else who
        detail = f"Round {place.scene.round}" if place.scene.round else "No fight"
        choices.append(
            discord.SelectOption(
                label=label[:100], value=str(place.scene.id), description=detail, default=place is shown
            )
        )
    return Picker("Pick a scene", custom_ids.Desk(campaign.id, "picked"), choices) if choices else None


def _between_fights(scene: int, campaign: Campaign, last_change: int) -> list[list[Button]]:
    ids = (campaign.id, scene)
    return [
        [bestiary.start_a_fight_button(*ids), bestiary.new_enemy_button(campaign)],
        [
            Button("Ask for a roll", custom_ids.NewRequest(*ids)),
            Button("Damage", custom_ids.Amount(campaign.id, 0, "damage")),
        ],
        time_steps.buttons(*ids, last_change),
    ]


def _in_rows(rows: Sequence[Sequence[Button]]) -> list[Button]:
    return [button._replace(row=number) for number, row in enumerate(rows) for button in row]


def _rows(shown: Place, of_offer: Sequence[Button], campaign: Campaign, last_change: int) -> list[list[Button]]:
    scene, members = shown.scene, shown.members
    last = [Button("Refresh", custom_ids.Desk(campaign.id)), Button("No scene", custom_ids.Desk(campaign.id, "none"))]
    asked = [button for who in members for button in asked_rolls.buttons(campaign, who, named=True)[:1]]
    in_need = [*of_offer, *fight.in_need(members, campaign), *asked][:IN_A_ROW]
    if not scene.round:
        attack, _, heal, _ = fight.moves(0, campaign)
        enemies, harm, time = _between_fights(scene.id, campaign, last_change)
        return [in_need, enemies, [*harm, heal, Button(attack.label, attack.press)], [*time, *last]]
    has_ally = any(who.npc and who.side == "party" for who in members)
    strikes = fight.strikes(scene.id, members, campaign) if has_ally else []
    ids, (enemies_attack, next_round, end_fight) = (campaign.id, scene.id), fight.gm_steps(scene, campaign)
    return [
        [*in_need, *strikes][:IN_A_ROW],
        fight.moves(scene.id, campaign),
        [enemies_attack, next_round, Button("More", custom_ids.More(*ids, 0))],
        [Button("Remind", custom_ids.Remind(*ids)), end_fight, *last],
    ]


def _add_offers(embed: discord.Embed, offers: Sequence[Reminder]) -> None:
    if offers:
        lines = (markdown.clip(markdown.escape(offer.line), 200) for offer in offers)
        embed.add_field(name="Waiting for a GM", value="\n".join(lines), inline=False)


def card(
    shown: Place | None,
    places: Sequence[Place],
    starts_in: int | None,
    offers: Sequence[Reminder],
    campaign: Campaign,
    last_change: int,
) -> Card:
    """Draw the desk. With no scene, `starts_in` is the channel where one would begin, if the GM has chosen it."""
    picker, of_offer = _picker(shown, places, campaign), [button for it in offers for button in it.buttons]
    if not shown:
        lines = ["These buttons and your backstage commands reach everyone who is not in a scene."]
        if starts_in:
            lines.append(f"A new fight or scene begins in <#{starts_in}>.")
        embed = markdown.embed(f"{campaign.name} · no scene", lines)
        _add_offers(embed, offers)
        enemies, harm, time = _between_fights(0, campaign, last_change)
        rows = [of_offer, enemies, harm, [*time, Button("Refresh", custom_ids.Desk(campaign.id))]]
        return Card(embed, _in_rows(rows), picker=picker)
    embed = fight.overview(shown.scene, shown.members, campaign, with_harms=True)
    _add_offers(embed, offers)
    embed.add_field(name="Your backstage commands act in", value=f"<#{shown.channel}>")
    return Card(embed, _in_rows(_rows(shown, of_offer, campaign, last_change)), picker=picker)


def is_desk(message: discord.Message | None) -> bool:
    return any(isinstance(press, custom_ids.Desk) and press.show != "same" for press in custom_ids.on(message))


def is_marked(message: discord.Message | None) -> bool:
    """Return whether it is the desk, or a card that came of it."""
    return any(isinstance(press, custom_ids.Desk) for press in custom_ids.on(message))


def button(campaign: int) -> Button:
    return Button("Desk", custom_ids.Desk(campaign))


def marked(card: Card, campaign: int) -> Card:
    """Return the card with a Desk button, if it has buttons and that is not one of them."""
    if not card.buttons or any(isinstance(it.press, custom_ids.Desk) for it in card.buttons):
        return card
    row = LAST_ROW - 1 if card.picker else LAST_ROW
    return card._replace(buttons=[*card.buttons[: MOST_BUTTONS - 1], button(campaign)._replace(row=row)])
