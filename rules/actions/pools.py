"""What adds to a scene's pools or takes from them, apart from rolls."""

from collections.abc import Iterable, Sequence

from rules import limits
from rules.core.action import Action
from rules.core.character import Character
from rules.core.lines import Line
from rules.core.outcome import AnyOutcome
from rules.core.pool_lines import threat_audience
from rules.core.pools import Transfer
from rules.core.rights import GmOnly, OpenSheets, Right
from rules.refusal import Refusal
from rules.text.words import listed
from rules.values import Value

THREAT_FOR_EACH_PLAYER = 2


class PoolEdit(Value, frozen=True):
    was: limits.Number
    now: limits.Number


class SetPools(Action, frozen=True):
    scene: limits.Serial
    momentum: PoolEdit | None = None
    threat: PoolEdit | None = None

    KIND, NOUN, COMMAND = "pool", "pools of Momentum and Threat", "/pool"

    def rights(self) -> Sequence[Right]:
        return [OpenSheets("set Momentum")] if self.threat is None else [GmOnly("set Threat")]

    def subjects(self) -> tuple[int, ...]:
        return (self.scene,)


def add_threat_for(outcome: AnyOutcome, scene: int, arrivals: Iterable[Character]) -> None:
    threat = THREAT_FOR_EACH_PLAYER * sum(not who.npc for who in arrivals)
    if threat and outcome.game.keeps_pools(outcome.settings):
        outcome.transfers.append(Transfer("earned", threat, scene, threat=True))


def pay_for_lull(outcome: AnyOutcome, scenes: Iterable[int]) -> None:
    outcome.transfers += (Transfer("lull", 1, scene) for scene in scenes)


def _apply_edit(outcome: AnyOutcome, scene: int, edit: PoolEdit, threat: bool) -> None:
    points = edit.now - edit.was
    outcome.transfers.append(Transfer("earned" if points > 0 else "spend", abs(points), scene, threat=threat))


def set_pools(outcome: AnyOutcome, action: SetPools) -> None:
    momentum, threat = action.momentum, action.threat
    if momentum and momentum.now != momentum.was:
        _apply_edit(outcome, action.scene, momentum, threat=False)
        outcome.title = f"Momentum {momentum.now}"
        outcome.tell_the_table(f"Momentum was {momentum.was}")
    if threat and threat.now != threat.was:
        _apply_edit(outcome, action.scene, threat, threat=True)
        audience = threat_audience(outcome.settings)
        outcome.secret = audience == "gm" and not outcome.title
        outcome.title = outcome.title or f"Threat {threat.now}"
        outcome.shared_lines.append(Line(f"Threat was {threat.was}, and is {threat.now}", audience))
    if not outcome.transfers:
        given = {"Momentum": momentum, "Threat": threat}
        raise Refusal(f"That changes nothing: {listed(f'{it} is {edit.now}' for it, edit in given.items() if edit)}.")
