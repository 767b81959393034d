"""Telling a GM who runs a scene from one who only plays their own character in it."""

from bot.changes.pending import Pending
from bot.interactions.context import Context
from rules.core.action import GmAction
from rules.core.character import Character, Scene


def runs_the_scene(context: Context, pending: Pending, scene: Scene) -> bool:
    """Return whether the caller makes this change in that scene as its GM."""
    if not (context.gm and pending.change.inputs):
        return False
    action, after = pending.change.inputs.action, pending.after
    if after.get(scene.id, scene) != pending.before.get(scene.id, scene):  # it begins, or its fight moves on
        return True

    def characters(ids: tuple[int, ...]) -> list[Character]:
        return [who for id_ in ids if isinstance(who := after.get(id_), Character)]

    actors = characters(action.actors())
    if (theirs := actors or characters(action.targets)) and all(map(context.owns, theirs)):
        return False
    if any(map(context.owns, context.cast.members(scene))):  # so a hit on an enemy may be their character's
        return isinstance(action, GmAction) or any(who.npc for who in actors)
    return True
