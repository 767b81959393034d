"""The open offers that wait for the caller, for their recap or their desk."""

from collections.abc import Collection

from bot.cards import offers as cards
from bot.features.offers import can_be_accepted
from bot.interactions.context import Context
from data import proposals
from data.proposals import Offer
from rules.core.character import Scene

OFFERS_SEARCHED = 50


async def for_caller(context: Context, own: Collection[int], scene: Scene | None, most: int) -> list[cards.Reminder]:
    """Return those made to these characters, and for a GM those that only a GM can accept. That scene's come first."""
    characters, visible = context.cast.characters, context.viewer.visible
    newest = await context.request.db.read_together(proposals.newest_offers, context.campaign, OFFERS_SEARCHED)

    def is_theirs(offer: Offer) -> bool:
        return (context.gm and offer.needs_a_gm) or any(id_ in own for id_ in offer.action.targets)

    def is_elsewhere(offer: Offer) -> bool:
        return not any(
            context.cast.scene_of(characters[it]) == scene for it in offer.action.targets if it in characters
        )

    found: list[cards.Open] = []
    for id_, offer in sorted(newest.items(), key=lambda it: is_elsewhere(it[1])):
        if len(found) < most and is_theirs(offer) and await can_be_accepted(context, offer):
            targets = visible(characters[it] for it in offer.action.targets if it in characters)
            for giver in visible([characters[offer.by]]) if targets else ():
                found.append(cards.Open(id_, offer, giver, targets))
    return cards.reminders(found, context.campaign, context.gm)
