"""Reading /pool."""

from rules import limits
from rules.actions.pools import PoolEdit, SetPools
from rules.core.character import Scene
from rules.core.pools import MOST_MOMENTUM
from rules.text import typed


def pools_action(scene: Scene, momentum: str | None, threat: str | None) -> SetPools:
    return SetPools(
        (),
        scene.id,
        None if momentum is None else _edit(momentum, "Momentum", scene.momentum, MOST_MOMENTUM),
        None if threat is None else _edit(threat, "Threat", scene.threat, limits.NUMBER),
    )


def _edit(text: str, pool: str, was: int, most: int) -> PoolEdit:
    """Read `3` or `+2`, stopping at the pool's bounds."""
    plain = typed.arithmetic(text)
    number = typed.whole_number(plain.removeprefix("=").strip() or text, pool)
    return PoolEdit(was, max(0, min(most, was + number if plain.startswith(("+", "-")) else number)))
