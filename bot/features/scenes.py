"""Which scene a command means, and bringing characters into it."""

from collections.abc import Iterable, Sequence

from bot.changes.perform import dice_for
from bot.interactions.context import Context
from bot.ui.custom_ids import InScene
from rules.actions.newcomers import Newcomers
from rules.actions.time import PassStep, StepName
from rules.core.character import Character, Scene
from rules.dice.rolling import Dice
from rules.refusal import Refusal


def newcomers(context: Context, dice: Dice | None = None) -> Newcomers:
    return Newcomers(context.game, context.settings, context.cast, context.state.last_id, dice or dice_for(context))


def scene_here(context: Context, if_none: str) -> Scene:
    if not context.scene:
        raise Refusal(
            "Your desk shows no scene. Pick one with /desk." if context.backstage and context.cast.scenes else if_none
        )
    return context.scene


def scene_to_fill(context: Context, made: Newcomers) -> Scene:
    """Return this channel's scene, or a new one that has yet to begin."""
    return context.scene or Scene(id=made.next_id(), deleted=True)


def scene_pressed(context: Context, press: InScene) -> Scene | None:
    return fight_pressed(context, press) if press.scene else context.scene


def fight_pressed(context: Context, press: InScene) -> Scene:
    scene = context.cast.scenes.get(press.scene)
    if not (scene and scene.round):
        raise Refusal("That fight is over. A GM begins another with /fight start.")
    return scene


def from_other_scenes(context: Context, scene: Scene, characters: Sequence[Character]) -> tuple[int, ...]:
    return tuple(who.id for who in characters if who.scene in context.cast.scenes and who.scene != scene.id)


def ids_of(characters: Sequence[Character]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(character.id for character in characters))


def scenes_with_pools(context: Context, characters: Iterable[Character]) -> tuple[int, ...]:
    """Return the scenes that these are in, if the campaign keeps pools."""
    scenes = dict.fromkeys(who.scene for who in characters if who.scene in context.cast.scenes)
    return tuple(scenes) if context.game.keeps_pools(context.settings) else ()


def scene_of_roll(context: Context, rollers: Iterable[int], targets: Iterable[int] = ()) -> int:
    """Return the one scene whose pools a roll draws on: the rollers', or failing that their targets'. Else 0."""
    everyone = context.cast.characters
    scenes = scenes_with_pools(context, (everyone[id_] for id_ in rollers))
    scenes = scenes or scenes_with_pools(context, (everyone[id_] for id_ in targets))
    return scenes[0] if len(scenes) == 1 else 0


def time_step(context: Context, characters: Sequence[Character], step: StepName) -> PassStep:
    """Return the action for a step of time, naming the scenes whose Momentum it costs."""
    return PassStep(ids_of(characters), step, scenes_with_pools(context, (who for who in characters if not who.npc)))
