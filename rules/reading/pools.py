"""Reading /pool."""

from rules import limits
from rules.actions.pools import PoolEdit, SetPools
from rules.core.pools import MOST_MOMENTUM, Pools
from rules.text import typed


def pools_action(pools: Pools, momentum: str | None, threat: str | None) -> SetPools:
    return SetPools(
        (),
        pools.id,
        None if momentum is None else _edit(momentum, "Momentum", pools.momentum, MOST_MOMENTUM),
        None if threat is None else _edit(threat, "Threat", pools.threat, limits.NUMBER),
    )


def _edit(text: str, pool: str, was: int, most: int) -> PoolEdit:
    """Read `3` or `+2`, stopping at the pool's bounds."""
    plain = typed.arithmetic(text)
    number = typed.whole_number(plain.removeprefix("=").strip() or text, pool)
    is_a_step = plain.startswith(("+", "-"))
    return PoolEdit(was, max(0, min(most, was + number if is_a_step else number)), adds=is_a_step and number > 0)
