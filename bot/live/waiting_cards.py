"""The card of a request or an offer, as it should now stand."""

from bot.cards import asked_rolls, offers
from bot.ui.card import Card
from bot.visibility import Viewer
from data import proposals
from data.boards import Waiting
from data.campaigns import Campaign
from data.database import Database
from data.history import History
from rules.core.cast import Cast
from rules.values import replace


async def draw_waiting(db: Database, campaign: Campaign, cast: Cast, waiting: Waiting) -> Card | None:
    """Draw the table's card, or return None if nothing is left of what it waited for."""
    if waiting.request:
        return await draw_request(History(db, campaign), cast, Viewer(campaign.settings), waiting)
    parts = await db.read_together(proposals.offers_among, campaign, waiting.offers)
    return offers.card(parts, cast, campaign) if parts else None


async def draw_request(history: History, cast: Cast, viewer: Viewer, waiting: Waiting) -> Card | None:
    if not (request := await history.numbered(waiting.request)) or request.is_erased:
        return None
    told_here = (it for it in request.entries if it.id in cast.characters and it.id not in waiting.told_elsewhere)
    here = tuple(replace(entry, name=cast.characters[entry.id].name) for entry in told_here)
    seen = viewer.read(replace(request, entries=here), cast.characters) or viewer.read(replace(request, entries=()), {})
    return seen and asked_rolls.card(seen, history.campaign, request.number, await history.who_rolled(request))
