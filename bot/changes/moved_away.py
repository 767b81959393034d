"""Keeping corrections away from a character who has moved to another campaign, where they would not follow."""

from collections.abc import Iterable

from bot.interactions.context import Context
from rules.actions.retiring import MoveAway
from rules.core.character import Character, Subject
from rules.refusal import Refusal


async def refuse_if_moved(context: Context, subjects: Iterable[Subject], since: int) -> None:
    """Refuse if one of them has moved since that change. A player is not told of someone whom they cannot see."""
    for who in subjects:
        if isinstance(who, Character) and who.retired and context.viewer.sees(who):
            number = await context.history.newest_leaving_of(who.id)
            leaving = await context.history.numbered(number, inputs=True) if number > since else None
            if leaving and leaving.inputs and isinstance(move := leaving.inputs.action, MoveAway):
                advice = "Correct them there with /character set, or undo the move first."
                raise Refusal(
                    f"That would change {who.name}, who has moved to {move.campaign}. "
                    + (advice if context.gm else "Ask a GM to correct them there.")
                )
