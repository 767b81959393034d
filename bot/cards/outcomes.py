"""What came of an attack, in the words of its headline."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from bot.visibility import Seen, SeenEntry
from rules.core.lines import Struck
from rules.core.readout import State


class Outcome(NamedTuple):
    by_attacker: str  # with a hole for the targets
    of_target: str  # follows "is" or "are"


# Worst first.
_OUTCOMES: dict[State | Struck, Outcome] = {
    State.DEAD: Outcome("kills {}", "killed"),
    State.DYING: Outcome("leaves {} dying", "left dying"),
    State.STABLE: Outcome("brings down {}", "brought down"),
    State.UNCONSCIOUS: Outcome("knocks out {}", "knocked out"),
    State.DEFEATED: Outcome("defeats {}", "defeated"),
    Struck.INJURED: Outcome("injures {}", "injured"),
    Struck.WOUNDED: Outcome("wounds {}", "wounded"),
    Struck.HIT: Outcome("hits {}", "hit"),
    Struck.SOAKED: Outcome("fails to hurt {}", "not hurt"),
    Struck.MISSED: Outcome("misses {}", "not hit"),
}


def by_outcome(targets: Sequence[SeenEntry]) -> dict[Outcome, list[Seen]]:
    """Group the targets by how they fared, worst first. It is empty for an attack that an older release kept."""
    groups = defaultdict(list)
    for target in targets:
        if target.struck:
            groups[target.felled or target.struck].append(target.character)
    return {outcome: groups[key] for key, outcome in _OUTCOMES.items() if key in groups}
