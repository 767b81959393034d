"""Which channel's pools a roll or a lull draws on."""

from collections.abc import Iterable

from bot.interactions.context import Context
from rules.core.character import Character
from rules.core.pools import Pools


def pools_here(context: Context) -> Pools | None:
    channel = context.channel_played_in
    return context.cast.pools_in(channel.id) if channel else None


def _ids(context: Context, found: Iterable[Pools | None]) -> tuple[int, ...]:
    ids = dict.fromkeys(pools.id for pools in found if pools)
    return tuple(ids) if context.game.keeps_pools(context.settings) else ()


def pools_of_roll(context: Context, rollers: Iterable[int], targets: Iterable[int] = ()) -> int:
    """Return the pools of the rollers' scene, or else of their targets', or else this channel's.

    Those who are in several scenes use none, which is 0.
    """
    cast = context.cast
    for ids in (rollers, targets):
        if scenes := {scene for id_ in ids if (scene := cast.scene_of(cast.characters[id_]))}:
            found = _ids(context, map(cast.pools_of, scenes))
            return found[0] if len(found) == 1 else 0
    return next(iter(_ids(context, [pools_here(context)])), 0)


def pools_of_lull(context: Context, resting: Iterable[Character]) -> tuple[int, ...]:
    """Return the pools of each player character's scene, and this channel's for those who are in none."""
    scenes = dict.fromkeys(context.cast.scene_of(who) for who in resting if not who.npc)
    return _ids(context, (context.cast.pools_of(scene) if scene else pools_here(context) for scene in scenes))
