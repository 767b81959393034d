"""The one way that a change is saved: draw its cards, write it whole, and only then let it be answered."""

import asyncio
from typing import NamedTuple

from bot.changes import audience
from bot.changes.audience import Places
from bot.changes.pending import Pending
from bot.interactions.answer import Answer
from bot.interactions.context import Context
from bot.live.board_updater import draw_panel
from data import boards, characters, recording
from data.boards import BoardId
from data.characters import SubjectRows
from data.database import Transaction, WriteFailed
from data.recording import HistoryRows, Origin
from rules.core.character import Character, Scene, Subject
from rules.values import replace


class _Prepared(NamedTuple):
    answer: Answer
    history: HistoryRows
    subjects: SubjectRows


async def commit(context: Context, pending: Pending) -> Answer:
    """Save the change and return its answer. A card that cannot be drawn saves nothing."""
    places = await audience.places_for(context, pending)
    if not pending.kept:
        return audience.announce(context, pending, places)
    if pending.is_large:
        prepared = await asyncio.to_thread(_prepare, context, pending, places)
    else:
        prepared = _prepare(context, pending, places)
    await _save(context, pending, places, prepared)
    return prepared.answer


def _prepare(context: Context, pending: Pending, places: Places) -> _Prepared:
    request, change, changed = context.request, pending.change, list(pending.changed.values())
    context.cast.require_room(changed, places.scenes)
    answer = audience.announce(context, pending, places)
    history = HistoryRows(context.campaign)
    history.rewrite(pending.rewrites)
    if change.status == "undone":
        history.add(replace(change, entries=()))
    else:
        history.add(change, Origin(request.interaction.id, request.channel.id, audience.shown_in(context, answer)))
    # This becomes the channel where they last played, if a card from backstage could come here.
    played_here = change.inputs and context.at_a_table and not request.in_private_thread
    here = request.channel if played_here else None
    rows = characters.subject_rows(context.campaign, changed, context.cast.characters, places.scenes, here)
    return _Prepared(answer, history, rows)


def _turns(before: Subject, after: Scene) -> bool:
    """Return whether the scene has begun, ended or come to another round."""
    return isinstance(before, Scene) and (before.round, before.deleted) != (after.round, after.deleted)


async def _save(context: Context, pending: Pending, places: Places, prepared: _Prepared) -> None:
    """Write the change, then update the campaign in memory, and have the boards and panels catch up."""
    request, campaign, state, change = context.request, context.campaign, context.state, pending.change
    last_id = max([state.last_id, *pending.changed])
    both = [*pending.changed.values(), *(pending.before[id_] for id_ in pending.changed)]
    scenes = {it.scene if isinstance(it, Character) else it.id for it in both}
    turned = [it for it in pending.changed.values() if isinstance(it, Scene) and _turns(pending.before[it.id], it)]
    fights = [scene for scene in turned if scene.round and not scene.deleted and scene.id in places.scenes]
    # Where the bot may not post, a panel goes with the answer.
    here = [scene for scene in fights if places.scenes[scene.id].id == request.channel.id]
    by_answer = [] if not here or request.responder.may_post else here

    def write(tx: Transaction) -> list[BoardId]:
        prepared.history.write(tx)
        prepared.subjects.write(tx)
        if change.status == "undone":
            recording.note_undone_by(tx, campaign.id, change.number, request.interaction.id)
        if last_id != state.last_id:
            recording.note_last_id(tx, campaign.id, last_id)
        for scene in fights:
            if scene not in by_answer:
                boards.open_panel(tx, BoardId(campaign.id, scene.id), places.scenes[scene.id].id)
        if pending.also_write:
            pending.also_write(tx)
        return boards.fall_behind(tx, campaign.id, scenes) if state.may_have_boards or fights else []

    request.responder.refuse_if_expired()
    try:
        behind = await request.db.write(write)
    except WriteFailed:
        request.store.forget(request.server)  # after a failed sync, only the disk knows
        raise
    request.saved = True
    state.last_id, state.last_change = last_id, max(change.number, state.last_change)
    state.may_have_boards |= bool(fights)
    state.weight += prepared.subjects.size  # an overestimate, until the campaign is next read
    state.cast.channels |= places.scenes
    state.cast.put(pending.changed.values())
    request.store.keep(campaign, state)
    request.refresh_afterwards(behind, at_once=bool(turned))
    for scene in by_answer:
        prepared.answer.panel = draw_panel(campaign, context.cast, scene)
