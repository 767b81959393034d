"""The one way that a change is saved: draw its cards, write it whole, and only then let it be answered."""

import asyncio
from collections.abc import Sequence
from functools import partial

from bot.changes import audience
from bot.changes.audience import Places
from bot.changes.pending import Pending
from bot.changes.running import runs_the_scene
from bot.interactions.context import Context
from bot.interactions.reply import Reply
from bot.live.board_updater import draw_panel
from data import boards, desks, pools, proposals, recording
from data.boards import BoardId
from data.change_rows import ChangeRows
from data.database import Transaction, WriteFailed
from data.desks import Desk
from data.recording import Origin
from rules.actions.pools import SetPools
from rules.core.cast import Channel
from rules.core.character import Character, Scene, Subject
from rules.core.pools import Pools
from rules.refusal import Refusal


class _Commit:
    """One change on its way to the disk: its reply and rows are ready, and nothing is written yet."""

    def __init__(self, context: Context, pending: Pending, places: Places, interaction: int | None) -> None:
        self._context, self._pending, self._places, self._interaction = context, pending, places, interaction
        request, change, changed = context.request, pending.change, list(pending.changed.values())
        context.cast.require_room(changed, places.scenes)
        self.reply = audience.announce(context, pending, places)
        origin = Origin(interaction, request.channel.id, audience.shown_in(context, self.reply))
        # This becomes the channel where they last played, if a card from backstage could come here.
        played_here = change.inputs and context.at_a_table and not (context.backstage or request.in_private_thread)
        here = request.channel if played_here else None
        self._rows = ChangeRows(
            context.campaign,
            change,
            changed,
            rewrites=pending.rewrites,
            origin=origin,
            stored=context.cast.characters,
            scenes=places.scenes,
            played_in=here,
        )
        self._last_id = max([context.state.last_id, *pending.changed, *(it.id for it in pending.pools.values())])
        self._turned = [it for it in changed if isinstance(it, Scene) and _turns(pending.before[it.id], it)]
        self._fights = [it for it in self._turned if it.round and not it.deleted]
        if any(scene.id not in places.scenes for scene in self._fights):
            raise Refusal(
                "That would bring back a fight that no longer has a channel. Begin a new one with /fight start."
            )
        # Where the bot may not post, a panel goes with the reply.
        fights_here = [scene for scene in self._fights if places.scenes[scene.id].id == request.channel.id]
        self._by_reply = fights_here if fights_here and not request.responder.may_post else []
        self._pools, self._pools_undone = {**self._begun_pools(), **pending.pools}, self._undone_pools()
        self._desk = self._new_desk()
        self._requests = _requests_touched(pending)

    def _begun_pools(self) -> dict[Channel, Pools]:
        """Return the pools that begin with a channel's first scene, also while a house rule turns them off."""
        cast, channels = self._context.cast, self._places.scenes
        under_way = (scene for scene in self._turned if not scene.deleted and scene.id in channels)
        firsts = (scene for scene in under_way if not cast.pools_in(channels[scene.id].id))
        return {channels[scene.id]: Pools(scene.id) for scene in firsts if self._context.game.has(SetPools)}

    def _undone_pools(self) -> dict[Channel, Pools]:
        """Return the pools that were never used, if the change takes back the start of the scene that began them."""
        is_an_undo = not self._pending.change.inputs
        theirs = self._context.cast.pools_among([scene.id for scene in self._turned if scene.deleted and is_an_undo])
        return {channel: it for channel, it in theirs.items() if not it.used}

    def _new_desk(self) -> Desk | None:
        """Return the scene that a GM starts or runs with this change, unless their desk shows it already."""
        context = self._context
        scene = next((it for it in self._turned if it.id > context.state.last_id), context.scene)
        if not scene or (context.desk and context.desk.scene == scene.id):
            return None
        if not runs_the_scene(context, self._pending, scene):
            return None
        return Desk(scene.id, self._places.scenes[scene.id])

    def write(self, tx: Transaction) -> list[BoardId]:
        """Write it all, and return the boards and panels that are now behind."""
        context, pending = self._context, self._pending
        campaign, request, state = context.campaign.id, context.request, context.state
        self._rows.write(tx)
        pools.save(tx, campaign, self._pools)
        for undone in self._pools_undone.values():
            pools.remove(tx, campaign, undone.id)
        if pending.change.status == "undone" and self._interaction:
            recording.note_undone_by(tx, campaign, pending.change.number, self._interaction)
        if self._last_id != state.last_id:
            recording.note_last_id(tx, campaign, self._last_id)
        if self._desk:
            desks.place(tx, campaign, request.user, self._desk)
        for scene in self._fights:
            if scene not in self._by_reply:
                boards.open_panel(tx, BoardId(campaign, scene.id), self._places.scenes[scene.id].id)
        if pending.also_write:
            pending.also_write(tx)
        behind = boards.requests_fall_behind(tx, campaign, self._requests) if self._requests else []
        if pending.accepts:
            behind += proposals.settle(tx, campaign, [pending.accepts], "accepted")
        return behind + self._boards_fall_behind(tx) if state.may_have_boards or self._fights else behind

    def _boards_fall_behind(self, tx: Transaction) -> list[BoardId]:
        pending, campaign = self._pending, self._context.campaign.id
        both = [*pending.changed.values(), *(pending.before[id_] for id_ in pending.changed)]
        both += filter(None, (self._context.cast.scene_in(channel.id) for channel in pending.pools))
        if any(_free_player(pending.before[id_]) != _free_player(it) for id_, it in pending.changed.items()):
            return boards.fall_behind(tx, campaign)  # any panel may gain or lose its Join fight
        return boards.fall_behind(tx, campaign, {it.scene if isinstance(it, Character) else it.id for it in both})

    def finish(self, behind: list[BoardId]) -> None:
        """Update the campaign in memory, and have the boards and panels catch up."""
        context, pending = self._context, self._pending
        request, state = context.request, context.state
        state.last_id, state.last_change = self._last_id, max(pending.change.number, state.last_change)
        state.may_have_boards |= bool(self._fights)
        state.weight += self._rows.size  # an overestimate, until the campaign is next read
        state.cast.channels |= self._places.scenes
        state.cast.put(pending.changed.values())
        state.cast.pools |= self._pools
        for channel in self._pools_undone:
            del state.cast.pools[channel]
        if self._desk:
            state.desks[request.user] = self._desk
        request.store.keep(context.campaign, state)
        request.refresh_afterwards(behind, at_once=bool(self._turned))
        for scene in self._by_reply:
            self.reply.panel = draw_panel(context.campaign, context.cast, scene)


def _free_player(subject: Subject) -> str | None:
    """Return the player of a character who is alive, in play and in no scene."""
    if not isinstance(subject, Character) or subject.scene or subject.gone:
        return None
    return subject.owner if subject.alive_in_play else None


def _requests_touched(pending: Pending) -> set[int]:
    """Return the requests whose cards the change may put out of date."""
    numbers = {change.number for change in (pending.change, *pending.rewrites) if change.kind == "ask"}
    for id_, after in pending.changed.items():
        before = pending.before[id_]
        if isinstance(before, Character) and isinstance(after, Character):
            theirs = {asked.change_number for asked in (*before.sheet.asked, *after.sheet.asked)}
            numbers |= {it for it in theirs if _line_on_request(before, it) != _line_on_request(after, it)}
    return numbers


def _line_on_request(who: Character, number: int) -> tuple[str, bool] | None:
    """Return their name and whether their box is open, or None if the table's card leaves them out."""
    return None if who.secret else (who.name, who.can_make_asked_roll(number))


def _turns(before: Subject, after: Scene) -> bool:
    """Return whether the scene has begun, ended or come to another round."""
    return isinstance(before, Scene) and (before.round, before.deleted) != (after.round, after.deleted)


async def commit(context: Context, pending: Pending) -> Reply:
    """Save the change and return its reply. A card that cannot be drawn saves nothing."""
    if not pending.kept:
        return audience.announce(context, pending, await audience.places_for(context, pending))
    return await commit_together([(context, pending)])


async def commit_together(changes: Sequence[tuple[Context, Pending]]) -> Reply:
    """Save changes in several campaigns of one server, all or none. The first is answered, and the rest told afar."""
    request = changes[0][0].request
    commits: list[_Commit] = []
    for context, pending in changes:
        interaction = None if commits else request.interaction.id  # which only one change can hold
        prepare = partial(_Commit, context, pending, await audience.places_for(context, pending), interaction)
        commits.append(await asyncio.to_thread(prepare) if pending.is_large else prepare())
    request.responder.refuse_if_expired()
    try:
        behind = await request.db.write(lambda tx: [it.write(tx) for it in commits])
    except WriteFailed:
        request.store.forget(request.server)  # after a failed sync, only the disk knows
        raise
    request.saved = True
    for each, its_boards in zip(commits, behind, strict=True):
        each.finish(its_boards)
    reply = commits[0].reply
    for other in commits[1:]:
        reply.elsewhere += other.reply.elsewhere
    return reply
