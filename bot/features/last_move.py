"""Finding someone's last own move, from which their recap counts."""

from bot.interactions.context import Context
from rules.actions.rolls import Resist
from rules.core.change import Change

MOST_RESPONSES = 20  # in a row, that are looked past


def _is_a_response(change: Change) -> bool:
    """Return whether the game was waiting for it: an owed roll, an asked roll, or an answer to a roll or an offer."""
    is_owed_roll = change.inputs is not None and isinstance(change.inputs.action, Resist)
    is_asked_roll = change.kind in ("roll", "check") and any("asked" in entry.after for entry in change.entries)
    return is_owed_roll or is_asked_roll or bool(change.answer or change.offered_by)


async def last_own_move(context: Context, public: bool) -> Change | None:
    """Return the caller's newest change that was no response. `public` passes over secret ones."""
    numbers = await context.history.newest_numbers_by(context.request.user, MOST_RESPONSES + 1, public)
    for at, number in enumerate(numbers):
        for change in await context.history.changes([number], inputs=True, entries="ORDER BY rowid LIMIT 8"):
            if at == MOST_RESPONSES or not _is_a_response(change):
                return change
    return None
