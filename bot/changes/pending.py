"""A change that has been worked out, and is yet to be told and saved."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from bot.interactions.context import Context
from bot.ui.card import Button
from data.database import Transaction
from rules import limits
from rules.core.action import Kind
from rules.core.cast import Channel
from rules.core.change import Change
from rules.core.character import Character, Subject
from rules.core.lines import Line
from rules.core.pools import Pools
from rules.refusal import Refusal

# With more characters than this, the work is done on a thread and leaves the event loop to other servers.
LARGE = 20
# Likewise with more changes than this. For fewer, going to a thread and back is a large part of the time.
MANY_CHANGES = 50


class Pending(NamedTuple):
    change: Change  # a new one, or an earlier one that is now undone or told anew
    before: Mapping[int, Subject]
    changed: Mapping[int, Subject]
    rewrites: Sequence[Change] = ()  # earlier changes that it alters
    earlier: int = 0  # the change that it undoes, corrects or follows on, whose channels are told too
    kept: bool = True  # in history
    also_write: Callable[[Transaction], None] | None = None
    pools: Mapping[Channel, Pools] = {}  # that it moves or begins
    accepts: int = 0  # the proposal of an offer
    names_a_secret: bool = False  # in the options of its command
    quiet: bool = False  # it gets no card unless it has news, since the panel says the rest
    brief: bool = False  # the table is told only its headline
    # What its card shows that history does not keep.
    lines_of_undo: Sequence[Line] = ()  # such as how it moves the pools
    buttons: Sequence[Button] = ()
    left_out: Sequence[Character] = ()
    unmentioned: Sequence[Character] = ()  # who are passed over in silence

    @property
    def after(self) -> dict[int, Subject]:
        return {**self.before, **self.changed}

    @property
    def is_large(self) -> bool:
        return len(self.before) > LARGE or len(self.rewrites) > MANY_CHANGES


def next_number(context: Context) -> int:
    if context.state.last_change >= limits.CHANGES:
        advice = "Move its characters to a new one with /character export."
        raise Refusal(f"A campaign can have {limits.CHANGES:,} changes at most. {advice}")
    return context.state.last_change + 1


def new_change(context: Context, kind: Kind, **fields: Any) -> Change:
    """Return the campaign's next change, made by the caller just now."""
    request, number = context.request, next_number(context)
    return Change(number=number, at=request.at, kind=kind, actor=request.person, by_gm=context.gm, **fields)
