"""Correcting a past change: working out what follows, previewing that, and applying it as one change."""

import asyncio
import hashlib
from typing import NamedTuple

import msgspec

from bot.cards import changes
from bot.cards import history as cards
from bot.changes import audience, commit
from bot.changes.correction_summary import differs, summary_of
from bot.changes.perform import fight_of
from bot.changes.undone import announce_undone, save_undone
from bot.interactions.answer import Answer
from bot.interactions.context import Context
from bot.ui import custom_ids
from bot.ui.card import Card
from bot.visibility import Viewer
from data import proposals
from data.proposals import Proposal
from data.recording import HistoryRows, Origin
from rules.core.change import Change, Correction
from rules.core.character import Character, Subject
from rules.core.replay import Rewrite, action_of, corrected, replay
from rules.refusal import MomentPassed, Refusal
from rules.values import replace


class Plan(NamedTuple):
    before: dict[int, Subject]  # everyone who is tied to the corrected change, as they are now
    after: dict[int, Subject]
    rewrites: list[Rewrite]
    corrections: list[Change]  # all of that change's, with their new statuses

    @property
    def changed(self) -> dict[int, Subject]:
        return {id_: subject for id_, subject in self.after.items() if subject != self.before[id_]}

    def digest(self) -> str:
        """Of all that a preview shows."""
        ids = {*self.changed, *(entry.id for rewrite in self.rewrites for entry in rewrite.new.entries)}
        shown = [(self.before[id_], self.after[id_]) for id_ in sorted(ids)]
        fates = [(rewrite.new.number, rewrite.new.status) for rewrite in self.rewrites]
        return hashlib.sha256(msgspec.json.encode([shown, fates])).hexdigest()

    def rows(self, context: Context, without: int = 0) -> HistoryRows:
        history = HistoryRows(context.campaign)
        history.rewrite(rewrite.new for rewrite in self.rewrites)
        history.rewrite(replace(change, entries=()) for change in self.corrections if change.number != without)
        return history


async def _plan(context: Context, newest: Change) -> Plan:
    """`newest` is a correction that is new, or one that has just been undone."""
    assert newest.correction
    history = context.history
    if not (root := await history.numbered(newest.correction.root, inputs=True)):
        raise MomentPassed
    corrections = {change.number: change for change in [*await history.corrections_of(root.number), newest]}
    if newest.status == "live" and corrections.get(newest.correction.undoes, root).status != "live":
        raise Refusal("That change has been undone or dropped, so there is nothing of it to correct.")
    new_root, *settled = corrected(root, list(corrections.values()))
    seeds = {*(entry.id for entry in root.entries), *action_of(new_root).subjects()}
    later = await history.tied_to(root.number, seeds)
    now = await context.subjects_even_deleted(seeds.union(entry.id for change in later for entry in change.entries))
    replayed = await asyncio.to_thread(replay, context.game, now, Rewrite(root, new_root), later)
    plan = Plan(now, replayed.subjects, replayed.rewrites, settled)
    context.cast.require_room(plan.changed.values(), context.channels)
    if newest.correction.amendment and newest.status == "live" and not differs(plan.rewrites[0]):
        raise Refusal("That changes nothing: it would play just as it did.")
    return plan


def _new_change(context: Context, correction: Correction) -> Change:
    return Change(
        number=commit.next_number(context),
        at=int(context.request.interaction.created_at.timestamp()),
        kind="amend" if correction.amendment else "undo",
        actor=context.request.person,
        by_gm=True,
        correction=correction,
    )


async def preview(context: Context, correction: Correction) -> Answer:
    context.require_gm("correct a past change")
    plan = await _plan(context, _new_change(context, correction))
    return Answer(private=await _preview_card(context, correction, plan, fresh=False))


async def _preview_card(context: Context, correction: Correction, plan: Plan, fresh: bool) -> Card:
    request, viewer = context.request, context.viewer
    proposal: Proposal = Proposal(
        author=request.person, correction=correction, digest=await asyncio.to_thread(plan.digest)
    )
    [id_] = await request.db.write(proposals.add, context.campaign.id, [proposal])

    def draw() -> Card:
        shown = [plan.rewrites[0], *filter(differs, plan.rewrites[1:])]
        pairs = [(viewer.read(it.old, plan.before), viewer.read(it.new, plan.after)) for it in shown]
        changed = [(plan.before[key], after) for key, after in plan.changed.items()]
        people = [
            viewer.visible([now, after])
            for now, after in changed
            if isinstance(now, Character) and isinstance(after, Character) and not now.erased
        ]
        title = f"Undo change {correction.undoes}?" if correction.undoes else f"Amend change {correction.root}?"
        press = custom_ids.ApplyCorrection(context.campaign.id, id_)
        rewrites = [(old, new) for old, new in pairs if old and new]
        return cards.preview(title, rewrites, [(now, after) for now, after in people], press, fresh)

    return await asyncio.to_thread(draw)


async def apply(context: Context, proposal_id: int) -> Answer:
    context.require_gm("correct a past change")
    request = context.request
    proposal = await request.db.read_together(proposals.read, context.campaign, proposal_id)
    if not (correction := proposal.correction):
        raise MomentPassed
    bare = _new_change(context, correction)
    plan = await _plan(context, bare)
    if await asyncio.to_thread(plan.digest) != proposal.digest:
        return Answer(in_place=await _preview_card(context, correction, plan, fresh=True))
    also_in, last_played = await context.history.shown_in(correction.root), await audience.where_last_played(context)

    def draw(viewer: Viewer, part: Change) -> Card | None:
        if not (seen := viewer.read(part, plan.after)):
            return None
        fight = fight_of(context, (plan.after[entry.id] for entry in part.entries))
        return changes.card(seen, context.campaign, changes.Extras(part.number, fight))

    def prepare() -> commit.Ready:
        change = summary_of(bare, plan.rewrites, plan.before, plan.after)
        answer = audience.announce(
            context, audience.News(change, draw, plan.before, plan.after, also_in=also_in), last_played
        )
        history = plan.rows(context, without=change.number)
        history.add(change, Origin(request.interaction.id, request.channel.id, audience.shown_in(context, answer)))
        return commit.make_ready(context, answer.replacing_the_preview(), history, plan.before, plan.changed)

    ready = await asyncio.to_thread(prepare)
    return commit.save(context, ready, bare.number, lambda tx: proposals.remove(tx, proposal_id))


async def take_back(context: Context, undone: Change) -> Answer:
    """A correction with nothing after it. Playing again without it gives just what there was before."""
    plan = await _plan(context, undone)
    others = await context.subjects_even_deleted(entry.id for entry in undone.entries)
    also_in, last_played = await context.history.shown_in(undone.number), await audience.where_last_played(context)

    def prepare() -> commit.Ready:
        answer = announce_undone(context, undone, others | plan.before, others | plan.after, also_in, last_played)
        return commit.make_ready(context, answer, plan.rows(context), plan.before, plan.changed)

    return save_undone(context, undone, await asyncio.to_thread(prepare))
