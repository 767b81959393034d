"""Replaying history from a corrected change, with the same dice and the settings of the day."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from rules.core.action import Action, Amendable
from rules.core.change import Change, Entry, Inputs, entries_of
from rules.core.character import Subject
from rules.core.fields import with_fields
from rules.core.game import AnyGame
from rules.core.lines import shortened
from rules.core.rights import Actor
from rules.core.roll_answers import Answerable
from rules.dice.same_dice import SameDice
from rules.refusal import CannotReplay, Refusal
from rules.text.words import listed
from rules.values import replace

Subjects = dict[int, Subject]


class Rewrite(NamedTuple):
    old: Change
    new: Change
    rolled_anew: Collection[int] = ()  # the characters who needed a die that the change had not rolled
    unused_answers: Mapping[int, str] = {}


class Replayed(NamedTuple):
    subjects: Subjects  # as they are at the end
    rewrites: list[Rewrite]  # the root first, then each later change that went differently


def corrected(root: Change, corrections: Sequence[Change]) -> list[Change]:
    """Return the root and its corrections, oldest first, each with the status that the later corrections give it."""
    undoers: dict[int, Change] = {}
    settled = []
    for change in reversed([root, *corrections]):
        if change.status != "undone" and change.number in undoers:
            change = replace(change, status="retracted", undone_by=undoers[change.number].actor)
        elif change.status == "retracted":
            change = replace(change, status="live", undone_by=None)
        if change.status == "live" and change.correction and change.correction.undoes:
            undoers[change.correction.undoes] = change
        settled.append(change)
    root, *corrections = reversed(settled)
    return [_amended(root, corrections), *corrections]


def _amended(root: Change, corrections: Sequence[Change]) -> Change:
    inputs = inputs_of(root)
    action, amended = inputs.action, False
    for correction in (change.correction for change in corrections if change.status == "live" and change.correction):
        if correction.amendment and isinstance(action, Amendable):
            action, amended = action.amended(correction.amendment), True
        if correction.answer and isinstance(action, Answerable):
            action = action.answered(correction.answer)
    return replace(root, amended=amended, inputs=replace(inputs, amended=None if action is inputs.action else action))


def inputs_of(change: Change) -> Inputs:
    if not change.inputs:
        raise CannotReplay(
            f"Change {change.number} cannot be played again, since /forgetme in Woundkeeper 2.0 erased part of it."
        )
    return change.inputs


def action_of(change: Change) -> Action:
    inputs = inputs_of(change)
    return inputs.amended or inputs.action


def replay(game: AnyGame, now: Mapping[int, Subject], root: Rewrite, later: Sequence[Change]) -> Replayed:
    """Replay the root and `later`, the changes tied to it, oldest first. `now` holds all their subjects."""
    subjects, recorded = _rewind(now, [root.old, *later])
    if root.new.status in ("undone", "retracted"):
        _refuse_if_needed_later(root.old, later)
    else:
        try:
            root = _replay_change(game, root.new, subjects)._replace(old=root.old)
        except Refusal:
            if root.old.status == "live" and inputs_of(root.new).amended:
                raise
            root = Rewrite(root.old, replace(root.new, status="dropped"))

    rewrites = [root]
    for change in later:
        before, after = recorded[change.number]
        if change.status == "live" and all(subjects[id_] == subject for id_, subject in before.items()):
            subjects |= after
            continue
        try:
            again = _replay_change(game, change, subjects)
        except CannotReplay:
            raise
        except Refusal:
            _refuse_if_needed_later(change, later)
            again = Rewrite(change, replace(change, status="dropped"))
        if again.new != change:
            rewrites.append(again)
    return Replayed(subjects, rewrites)


def _rewind(
    now: Mapping[int, Subject], changes: Sequence[Change]
) -> tuple[Subjects, dict[int, tuple[Subjects, Subjects]]]:
    """Return each subject before its first part in these changes, and each change's subjects before and after it."""
    subjects, recorded = dict(now), {}
    for change in reversed(changes):
        after = {entry.id: subjects[entry.id] for entry in change.entries}
        if change.status == "live":
            subjects |= {entry.id: with_fields(subjects[entry.id], entry.before) for entry in change.entries}
        recorded[change.number] = ({id_: subjects[id_] for id_ in after}, after)
    return subjects, recorded


def _replay_change(game: AnyGame, change: Change, subjects: Subjects) -> Rewrite:
    """Replay a change on `subjects`, and update them."""
    action, inputs = action_of(change), inputs_of(change)
    if any(agent not in subjects for agent in action.agents()):
        raise CannotReplay("A character who acted in one of those changes has been erased, so it cannot be replayed.")
    # What a GM amended is the GM's word. Someone whom Woundkeeper 2.0 forgot had the right when they acted.
    trusted = change.by_gm or change.amended or not change.actor
    actor = Actor(change.actor.id if change.actor else "", trusted)
    dice = SameDice(inputs.dice, f"{change.at} {change.number}")
    outcome = game.outcome_of(action, actor, subjects, inputs.settings, dice, change.number, replaying=True)
    subjects |= outcome.after
    earlier = {entry.id: entry for entry in change.entries}
    again = replace(
        change,
        status="live",
        title=outcome.title,
        shared_lines=shortened(outcome.shared_lines),
        secret_note=change.secret_note or all(entry.hidden for entry in change.entries),
        entries=tuple(_keep_secrecy(earlier.get(entry.id, entry), entry) for entry in entries_of(outcome)),
    )
    return Rewrite(change, again, dice.rolled_anew, outcome.unused_answers)


def _keep_secrecy(earlier: Entry, entry: Entry) -> Entry:
    """Return the entry, still hiding from players whatever the earlier one hid."""
    return replace(entry, npc=entry.npc or earlier.npc, hidden=entry.hidden or earlier.hidden)


def _refuse_if_needed_later(change: Change, later: Sequence[Change]) -> None:
    created = {entry.id: entry.name or "the scene" for entry in change.entries if entry.before.get("deleted")}
    if not created or change.status != "live":
        return
    for other in later:
        needed = [created[entry.id] for entry in other.entries if entry.id in created]
        if needed and other.status == "live" and other.number > change.number:
            raise CannotReplay(
                f"Later changes stand on the creation of {listed(needed, most=4)}, such as change {other.number}. "
                "Undo those first, or use /character delete, /scene end or /fight end."
            )
