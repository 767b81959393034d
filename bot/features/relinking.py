"""Giving a channel to a campaign, which ends another campaign's fight in it once a GM has agreed."""

from collections.abc import Callable

from bot.cards import campaign as cards
from bot.interactions.answer import Answer
from bot.interactions.held import Relink
from bot.interactions.request import Request
from bot.ui.custom_ids import EndFightToLink
from data import stranded_fights
from data.campaigns import Server
from data.database import Transaction
from data.stranded_fights import Fight
from rules.refusal import Refusal

Agreed = frozenset[Fight]


class _FightsInTheWay(Exception):
    def __init__(self, fights: set[Fight], campaigns: list[str]) -> None:
        self.fights, self.campaigns = fights, campaigns


async def run(request: Request, relink: Relink) -> Answer:
    """Run the command. If it would end a fight, ask first, with a button that runs it afresh."""
    try:
        return await relink.command(request, relink.fights_agreed)
    except _FightsInTheWay as found:
        agreed = relink._replace(fights_agreed=relink.fights_agreed | found.fights)
        press = EndFightToLink(request.services.held_links.keep(request.server, agreed))
        return Answer(private=cards.fights_in_the_way(found.campaigns, len(found.fights), press))


async def stop_for_fights(request: Request, server: Server, campaign: int, agreed: Agreed) -> None:
    """Stop a command under `run` if giving this channel to the campaign would end a fight unasked."""
    fights = await request.db.read_together(stranded_fights.in_the_way, request.server, request.channel.id, campaign)
    theirs = [server.campaigns[id_] for id_ in sorted({id_ for id_, _ in fights})]
    for other in theirs:
        if not request.is_gm(other):
            raise Refusal(f"That would end a fight of {other.name}, which only its GM can do. Use another channel.")
    if not fights <= agreed:
        raise _FightsInTheWay(fights, [other.name for other in theirs])


async def save(request: Request, work: Callable[[Transaction], object], imported: int = 0) -> str:
    """Write the work, and return the line that says which fights it ended, or ""."""
    ended = await request.save(
        lambda tx: stranded_fights.ending_those_that_it_strands(tx, request.server, lambda: work(tx), imported)
    )
    request.refresh_afterwards(ended.behind, at_once=True)
    return cards.fights_ended(ended.fights)
