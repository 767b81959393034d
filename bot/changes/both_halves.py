"""Finding the other half of a move between campaigns, so that an undo takes back both."""

from bot.interactions.context import Context, context_of
from data import moves
from data.moves import Half
from rules.actions.retiring import Arrive, MoveAway
from rules.core.change import Change
from rules.refusal import Refusal
from rules.text.words import listed


async def other_half(here: Context, change: Change) -> tuple[Context, Change] | None:
    """Return the move's change in its other campaign, if that is still there to undo. Refuse if it cannot be."""
    if not (change.inputs and isinstance(change.inputs.action, MoveAway | Arrive)):
        return None
    half = await here.request.db.read_together(moves.other_half, Half(here.campaign.id, change.number))
    if not half or half.campaign not in here.server.campaigns:
        return None
    there = (await context_of(here.request, half.campaign)).from_afar()
    other = await there.history.numbered(half.number, inputs=True)
    if not other or other.status != "live":
        return None
    there.require_gm("undo its part in that move")
    await _refuse_if_changed_since(here, change)
    await _refuse_if_changed_since(there, other)
    return there, other


async def _refuse_if_changed_since(context: Context, move: Change) -> None:
    if later := await context.history.newest_played_on([entry.id for entry in move.entries], move.number):
        names = listed((entry.name for entry in move.entries), "or", 4)
        raise Refusal(
            f"{names} has changed in {context.campaign.name} since that move, so it is too late to undo it. "
            f"Undo change {later} there first."
        )
