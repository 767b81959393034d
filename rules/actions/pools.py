"""A scene's pools of Momentum and Threat, for a game that keeps them."""

from collections.abc import Iterable, Sequence

from rules import limits
from rules.core.action import Action
from rules.core.character import Character, Scene
from rules.core.lines import Line
from rules.core.outcome import AnyOutcome
from rules.core.rights import GmOnly, OpenSheets, Right
from rules.refusal import Refusal
from rules.text import typed
from rules.text.words import listed
from rules.values import replace

MOST_MOMENTUM = 6
THREAT_FOR_EACH_PLAYER = 2


class SetPools(Action, frozen=True):
    scene: limits.Serial
    momentum: limits.Formula | None = None
    threat: limits.Formula | None = None

    KIND, NOUN, COMMAND = "pool", "pools of Momentum and Threat", "/pool"

    def rights(self) -> Sequence[Right]:
        return [OpenSheets("set Momentum")] if self.threat is None else [GmOnly("set Threat")]

    def subjects(self) -> tuple[int, ...]:
        return (self.scene,)


def pools_of(outcome: AnyOutcome, scene: int) -> Scene | None:
    """Return the scene, if it is under way and keeps pools."""
    if scene in outcome.before and outcome.game.keeps_pools(outcome.settings) and not outcome.scene(scene).deleted:
        return outcome.scene(scene)
    return None


def add(outcome: AnyOutcome, scene: int, momentum: int = 0, threat: int = 0) -> None:
    """Add to the pools or take from them, stopping at their bounds."""
    if pools := pools_of(outcome, scene):
        momentum = max(0, min(MOST_MOMENTUM, pools.momentum + momentum))
        threat = max(0, min(limits.NUMBER, pools.threat + threat))
        if (momentum, threat) != (pools.momentum, pools.threat):
            outcome.keep(replace(pools, momentum=momentum, threat=threat))


def add_threat_for(outcome: AnyOutcome, scene: int, arrivals: Iterable[Character]) -> None:
    add(outcome, scene, threat=THREAT_FOR_EACH_PLAYER * sum(not who.npc for who in arrivals))


def pay_for_lull(outcome: AnyOutcome, scenes: Iterable[int]) -> None:
    paying = [scene for scene in scenes if (pools := pools_of(outcome, scene)) and pools.momentum]
    for scene in paying:
        add(outcome, scene, momentum=-1)
    if paying:
        outcome.tell_the_table("The lull costs 1 Momentum")


def _change_meant(text: str | None, now: int, pool: str) -> int:
    """Return how much `3` or `+2` adds to a pool."""
    if text is None:
        return 0
    plain = typed.arithmetic(text)
    number = typed.whole_number(plain.removeprefix("=").strip() or text, pool)
    return number if plain.startswith(("+", "-")) else number - now


def set_pools(outcome: AnyOutcome, action: SetPools) -> None:
    if not (before := pools_of(outcome, action.scene)):
        raise Refusal("There are no pools here.")
    momentum = _change_meant(action.momentum, before.momentum, "Momentum")
    add(outcome, action.scene, momentum, _change_meant(action.threat, before.threat, "Threat"))
    after = outcome.scene(action.scene)
    if after == before:
        given = {"Momentum": (action.momentum, after.momentum), "Threat": (action.threat, after.threat)}
        raise Refusal(f"That changes nothing: {listed(f'{it} is {now}' for it, (text, now) in given.items() if text)}.")
    threat_is_open = outcome.settings.npc_numbers == "shown"
    if after.momentum != before.momentum:
        outcome.title = f"Momentum {after.momentum}"
        outcome.tell_the_table(f"Momentum was {before.momentum}")
    if after.threat != before.threat:
        outcome.secret = not (outcome.title or threat_is_open)
        outcome.title = outcome.title or f"Threat {after.threat}"
        line = f"Threat was {before.threat}, and is {after.threat}"
        outcome.shared_lines.append(Line(line, "table" if threat_is_open else "gm"))
