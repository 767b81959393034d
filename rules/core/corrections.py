"""What a change's corrections make of it: which of them stand, and the action that results."""

from collections.abc import Sequence

from rules.core.action import Action, Amendable
from rules.core.change import STANDING, Change, Inputs
from rules.core.roll_answers import Answerable
from rules.refusal import CannotReplay
from rules.values import replace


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
    standing = (change for change in corrections if change.status in STANDING)  # a dropped answer is tried afresh
    for correction in (change.correction for change in standing if change.correction):
        if correction.amendment and isinstance(action, Amendable):
            action, amended = action.amended(correction.amendment), True
        if correction.answer and isinstance(action, Answerable):
            action = action.answered(correction.answer)
    return replace(root, amended=amended, inputs=replace(inputs, amended=None if action is inputs.action else action))


def inputs_of(change: Change) -> Inputs:
    if not change.inputs:
        raise CannotReplay(
            f"Change {change.number} cannot be played again, since an older Woundkeeper did not keep all of it."
        )
    return change.inputs


def action_of(change: Change) -> Action:
    inputs = inputs_of(change)
    return inputs.amended or inputs.action
