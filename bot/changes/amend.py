"""Correcting a past change: playing what followed again, and previewing the result."""

import asyncio

from bot.cards import history as cards
from bot.changes import previews
from bot.changes.correction_summary import differs, summary_of
from bot.changes.pending import Pending, new_change
from bot.changes.previews import Preview
from bot.interactions.answer import Answer
from bot.interactions.context import Context
from bot.ui.card import Card
from data.proposals import ProposedCorrection
from rules.core.action import Kind
from rules.core.change import Change, Correction
from rules.core.character import Character
from rules.core.replay import Rewrite, action_of, corrected, replay
from rules.refusal import MomentPassed, Refusal
from rules.values import replace

ABOUT_THE_ERASED = "That change was about a character whom /forgetme has erased, so it stays as it is."


async def replay_with(context: Context, newest: Change) -> tuple[Pending, list[Rewrite]]:
    """Replay history with a correction that is new, or without one that has just been undone."""
    assert newest.correction
    history = context.history
    if not (root := await history.numbered(newest.correction.root, inputs=True)):
        raise MomentPassed
    corrections = {change.number: change for change in [*await history.corrections_of(root.number), newest]}
    if newest.status == "live" and corrections.get(newest.correction.undoes, root).status != "live":
        raise Refusal("That change has been undone or dropped, so there is nothing of it to correct.")
    new_root, *settled = corrected(root, list(corrections.values()))
    seeds = {*(entry.id for entry in (*root.entries, *newest.entries)), *action_of(new_root).subjects()}
    later = await history.tied_to(root.number, seeds)
    now = await context.subjects_even_deleted(seeds.union(entry.id for change in later for entry in change.entries))

    def work_out() -> tuple[Pending, list[Rewrite]]:
        after, rewrites = replay(context.game, now, Rewrite(root, new_root), later)
        changed = {id_: subject for id_, subject in after.items() if subject != now[id_]}
        others = [replace(change, entries=()) for change in settled if change.number != newest.number]
        rewritten = [*(rewrite.new for rewrite in rewrites), *others]
        if newest.status == "live":
            return Pending(summary_of(newest, rewrites, now, after), now, changed, rewritten, root.number), rewrites
        return Pending(newest, now, changed, rewritten, newest.number), rewrites

    pending, rewrites = await asyncio.to_thread(work_out)
    return pending._replace(change=await without_closed_rolls(context, pending.change, root.number)), rewrites


async def without_closed_rolls(context: Context, change: Change, roll: int) -> Change:
    """Return the change without the answers to change number `roll` that it is too late for."""
    entries = [
        replace(it, open_roll=None) if it.open_roll and await context.history.has_moved_on(it.id, roll) else it
        for it in change.entries
    ]
    return replace(change, entries=tuple(entries))


async def corrected_by(context: Context, correction: Correction) -> tuple[Pending, list[Rewrite]]:
    """Work out a new amendment, or an undo that needs a replay."""
    kind: Kind = "amend" if correction.amendment else "undo"
    pending, rewrites = await replay_with(context, new_change(context, kind, correction=correction))
    context.cast.require_room(pending.changed.values(), await context.channels_of(pending.changed.values()))
    if correction.amendment and not differs(rewrites[0]):
        raise Refusal("That changes nothing: the result would be the same.")
    root = rewrites[0].old
    if (
        correction.undoes == root.number
        and root.is_public
        and not await context.history.newest_after(root, public=True)
    ):
        # Only secrets came after it, so the table must see the plain undo that it would have been without them.
        undone = replace(root, status="undone", undone_by=context.request.person, inputs=None)
        pending = pending._replace(change=undone, rewrites=pending.rewrites[1:])
    return pending, rewrites


async def preview_of(context: Context, correction: Correction) -> Preview:
    context.require_gm("correct a past change")
    pending, rewrites = await corrected_by(context, correction)
    before, after = pending.before, pending.after
    if not (context.viewer.read(rewrites[0].old, before) and context.viewer.read(rewrites[0].new, after)):
        raise Refusal(ABOUT_THE_ERASED)
    involved = sorted({*pending.changed, *(entry.id for rewrite in rewrites for entry in rewrite.new.entries)})
    shown = [(before[id_], after[id_]) for id_ in involved], [(it.new.number, it.new.status) for it in rewrites]
    return Preview(pending, shown, lambda: _draw(context, correction, pending, rewrites))


def _draw(context: Context, correction: Correction, pending: Pending, rewrites: list[Rewrite]) -> Card:
    viewer, before, after = context.viewer, pending.before, pending.after
    shown = [rewrites[0], *filter(differs, rewrites[1:])]
    changes = [(viewer.read(it.old, before), viewer.read(it.new, after)) for it in shown]
    pairs = ((before[id_], after[id_]) for id_ in pending.changed)
    people = [viewer.visible(who for who in pair if isinstance(who, Character)) for pair in pairs]
    return cards.preview(
        f"Undo change {correction.undoes}?" if correction.undoes else f"Amend change {correction.root}?",
        [(old, new) for old, new in changes if old and new],
        [(pair[0], pair[1]) for pair in people if pair],
    )


async def propose(context: Context, correction: Correction) -> Answer:
    proposal = ProposedCorrection(author=context.request.person, correction=correction)
    return Answer(private=await previews.show(context, proposal, await preview_of(context, correction)))
