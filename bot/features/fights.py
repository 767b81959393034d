"""Starting a fight: who is in it, and the change that begins it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.changes.perform import perform
from bot.features.scenes import from_other_scenes, ids_of, newcomers, scene_to_fill
from bot.interactions.answer import Answer
from bot.interactions.context import Context
from data.database import Transaction
from rules.actions.scenes import StartFight
from rules.core.character import Character, Subject
from rules.core.targets import Found
from rules.refusal import Refusal


class FightPlan(NamedTuple):
    """A fight that is ready to start."""

    action: StartFight
    new: Sequence[Subject]  # its scene, and the copies that are made for it
    in_scene: Sequence[Character]  # already
    found: Found  # by `target`, or else the party where there is no scene
    enemies: Sequence[Character]  # by `enemies`


def plan(context: Context, enemies: str | None, target: str | None) -> FightPlan:
    """Look up the options of /fight start. This rolls and saves nothing."""
    context.require_gm("start a fight")  # before the bestiary is read
    made = newcomers(context)
    scene = scene_to_fill(context, made)
    if target is not None:
        found = context.find(target, filling=True)
    else:
        found = context.finder(filling=True).party() if scene.deleted else Found([])
    named = [] if enemies is None else made.enemies(enemies, context.finder(filling=True, patterns=True), hidden=False)
    in_scene = context.cast.members(scene)
    fighters = [*in_scene, *found.characters, *named]
    if not fighters:
        raise Refusal("There is nobody to fight. Name enemies or a target, or see /character create.")
    moved = from_other_scenes(context, scene, fighters)
    action = StartFight(ids_of(fighters), scene.id, moved, ids_of(made.made), renames=made.numbering.renames)
    return FightPlan(action, [scene, *made.made], in_scene, found.naming_too(named), named)


def sides(fight: FightPlan) -> tuple[list[Character], list[Character]]:
    """Return the living on the party's side, and the living enemies."""
    named = {who.id for who in fight.enemies}
    allies = {who.id for who in fight.found.characters} - named
    everyone = {who.id: who for who in (*fight.in_scene, *fight.found.characters, *fight.enemies)}
    living = [who for who in everyone.values() if not who.sheet.dead]
    party = [who for who in living if not who.npc or who.id in allies]
    return party, [who for who in living if who.npc and who.id not in allies]


async def start(
    context: Context, enemies: str | None, target: str | None, also_write: Callable[[Transaction], None] | None = None
) -> Answer:
    fight = plan(context, enemies, target)
    return await perform(context, fight.action, fight.found, new=fight.new, also_write=also_write)
