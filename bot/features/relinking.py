"""Saving a change to the server's channels, which may end fights."""

from collections.abc import Callable

from bot.interactions.request import Request
from data.database import Transaction
from data.stranded_fights import ending_those_that_it_strands
from rules.text.words import counted


async def save(request: Request, work: Callable[[Transaction], object], imported: int = 0) -> str:
    """Write the work, and return the line that says which fights it ended, or ""."""
    ended = await request.save(lambda tx: ending_those_that_it_strands(tx, request.server, lambda: work(tx), imported))
    request.refresh_afterwards(ended.behind, at_once=True)
    if not ended.fights:
        return ""
    return (
        f"That ends {counted(ended.fights, 'fight')} with no channel left to play in. "
        "The NPC copies made for the fighting are gone."
    )
