"""Saving a change whole, and telling the boards and panels that they have fallen behind."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from bot.interactions.answer import Answer
from bot.interactions.context import Context
from bot.live.board_updater import draw_panel
from data import boards, characters, recording
from data.boards import BoardId
from data.characters import SubjectRows
from data.database import Transaction, Write
from data.recording import HistoryRows
from rules import limits
from rules.core.character import Character, Scene, Subject
from rules.refusal import Refusal

AlsoWrite = Callable[[Transaction], None]


class Ready(NamedTuple):
    """All that is left to do is write it."""

    answer: Answer
    history: HistoryRows
    rows: SubjectRows
    before: Mapping[int, Subject]
    changed: list[Subject]


def next_number(context: Context) -> int:
    if context.state.last_change >= limits.CHANGES:
        raise Refusal(f"A campaign can have {limits.CHANGES:,} changes at most. /character export moves its cast on.")
    return context.state.last_change + 1


def make_ready(
    context: Context,
    answer: Answer,
    history: HistoryRows,
    before: Mapping[int, Subject],
    after: Mapping[int, Subject],
    played: bool = False,
) -> Ready:
    """`played` makes this the channel where they last played, if a card from backstage could come here."""
    request, cast = context.request, context.cast
    cast.require_room(after.values(), context.channels)
    here = request.channel if played and context.at_a_table and not request.in_private_thread else None
    changed = list(after.values())
    rows = characters.subject_rows(context.campaign, changed, cast.characters, context.channels, here)
    return Ready(answer, history, rows, before, changed)


def save(context: Context, ready: Ready, number: int | None, also: AlsoWrite | None = None) -> Answer:
    """Queue the write, and move the campaign in memory on. Dispatch sends the answer once it is on disk.

    `number` is that of the new change, if there is one.
    """
    request, campaign, state = context.request, context.campaign, context.state
    last_id = max([state.last_id, *(subject.id for subject in ready.changed)])
    both = [*ready.changed, *(ready.before[subject.id] for subject in ready.changed)]
    scenes = {it.scene if isinstance(it, Character) else it.id for it in both}
    channels = context.cast.channels | context.channels
    turned = [it for it in ready.changed if isinstance(it, Scene) and it != ready.before[it.id] and it.id in channels]
    fights = [scene for scene in turned if scene.round and not scene.deleted]
    by_answer = [it for it in fights if channels[it.id].id == request.channel.id and not request.responder.may_post]
    state.may_have_boards |= bool(fights)
    # Read now, since `write` runs later, when `state` has moved on.
    has_new_ids, may_have_boards = last_id != state.last_id, state.may_have_boards

    def write(tx: Transaction) -> list[BoardId]:
        ready.history.write(tx)
        ready.rows.write(tx)
        if has_new_ids:
            recording.note_last_id(tx, campaign.id, last_id)
        for scene in fights:
            if scene not in by_answer:
                boards.open_panel(tx, BoardId(campaign.id, scene.id), channels[scene.id].id)
        if also:
            also(tx)
        return boards.fall_behind(tx, campaign.id, scenes) if may_have_boards else []

    request.responder.refuse_if_expired()
    queued = state.newest_write = request.queued = request.db.queue(Write(write, after=state.newest_write))
    request.saved = True
    state.last_id, state.last_change = last_id, number or state.last_change
    request.store.note_saved(campaign, state, ready.changed, context.channels, ready.rows.size)
    refresh_afterwards(context, lambda: [] if queued.error else queued.result, at_once=bool(turned))
    for scene in by_answer:
        ready.answer.panel = draw_panel(campaign, context.cast, scene)
    return ready.answer


def refresh_afterwards(context: Context, behind: Callable[[], list[BoardId]], at_once: bool = False) -> None:
    """After the answer, so that a panel that moves comes below it."""
    request = context.request

    async def refresh() -> None:
        request.services.live.refresh(behind(), request.channel.id, at_once)

    request.afterwards.append(refresh)
