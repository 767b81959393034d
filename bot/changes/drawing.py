"""Drawing a pending change's card for one viewer."""

from collections.abc import Iterable, Mapping

from bot.cards import changes
from bot.cards.fight import next_buttons
from bot.changes.pending import Pending
from bot.interactions.context import Context
from bot.ui.card import Button, Card
from bot.visibility import Viewer
from rules.core.change import Change
from rules.core.character import Character, Scene, Subject


def draw(context: Context, pending: Pending, viewer: Viewer, part: Change) -> Card | None:
    """Draw the change, or the `part` of it that one channel is told. Return None if the viewer sees none of it."""
    after = pending.after
    if not (seen := viewer.read(part, after)):
        return None
    subjects = [after[entry.id] for entry in part.entries]
    fight = _fight_of(context, subjects)
    if part.status == "undone":
        now = viewer.visible(subject for subject in subjects if isinstance(subject, Character))
        return changes.undone_card(seen, now, context.campaign, changes.Extras(0, fight=fight))
    unmentioned = {who.id for who in pending.unmentioned}
    seen = seen._replace(passed_over=tuple(who for who in seen.passed_over if who.id not in unmentioned))
    onward = _next_buttons(context, fight, after) if part.kind in ("attack", "damage", "offer", "answer") else []
    extras = changes.Extras(
        part.number,
        pending.kept,
        fight,
        part.inputs.action if part.inputs else None,
        viewer.visible(who for who in pending.left_out if who.id not in after),
        [*pending.buttons, *onward],
        roll=part.correction.root if part.correction else part.number,
        undoable=pending.kept and (part.kind != "check" or any(entry.after for entry in part.entries)),
    )
    return changes.card(seen, context.campaign, extras)


def _fight_of(context: Context, subjects: Iterable[Subject]) -> int:
    """Return the scene of the fight that these are in as they now stand, or 0."""
    subjects = list(subjects)
    scenes = context.cast.scenes | {it.id: it for it in subjects if isinstance(it, Scene)}
    for subject in subjects:
        scene = scenes.get(subject.scene if isinstance(subject, Character) else subject.id)
        if scene and scene.round and not scene.deleted:
            return scene.id
    return 0


def _next_buttons(context: Context, fight: int, after: Mapping[int, Subject]) -> list[Button]:
    if not (scene := context.cast.scenes.get(fight)):
        return []
    members = (after.get(who.id, who) for who in context.cast.members(scene))
    seen = context.onlooker.visible(who for who in members if isinstance(who, Character))
    return next_buttons(scene.id, scene.round, seen, context.campaign)
