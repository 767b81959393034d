"""Which of a sheet's wounds and stresses are still the same ones after a change.

They have no ids, and two unnamed injuries look alike. But every game keeps them oldest first, adds new ones at the end,
and renames them in place. So their order tells them apart, also in history of any age.
"""

from collections.abc import Sequence

from rules.core.action import Kind
from rules.core.readout import Harm

# A Last Stand and a corrected number take the newest away. Healing takes the oldest.
_TAKE_THE_NEWEST: tuple[Kind, ...] = ("comeback", "edit", "create")


def old_places(before: Sequence[Harm], after: Sequence[Harm], change: Kind) -> dict[int, int]:
    """Return the place in `before` of each in `after` that is not new, by its place there."""
    places: dict[int, int] = {}
    for kind in {harm.kind for harm in before}:
        old, new = ([at for at, harm in enumerate(harms) if harm.kind == kind] for harms in (before, after))
        if len(new) >= len(old):
            places |= zip(new, old, strict=False)
            continue
        if change not in _TAKE_THE_NEWEST:
            old, new = old[::-1], new[::-1]
        for at in new:
            if (skipped := next((n for n, it in enumerate(old) if before[it] == after[at]), None)) is not None:
                places[at], old = old[skipped], old[skipped + 1 :]
    return places
