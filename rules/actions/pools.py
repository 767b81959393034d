"""What adds to a channel's pools or takes from them, apart from rolls."""

from collections.abc import Iterable, Sequence

from rules import limits
from rules.core.action import Action
from rules.core.lines import Line
from rules.core.outcome import AnyOutcome
from rules.core.pool_lines import threat_audience
from rules.core.pools import Transfer
from rules.core.rights import Anyone, GmOnly, OpenSheets, Right
from rules.refusal import Refusal
from rules.text.words import listed
from rules.values import Value

# With no limit, a player could fill the pool and read its old total off the card.
MOST_ADDED_BY_A_PLAYER = 6


class PoolEdit(Value, frozen=True):
    was: limits.Number
    now: limits.Number
    adds: bool = False  # it was given as so many more, which needs no sight of the total


class SetPools(Action, frozen=True):
    pools: limits.Serial
    momentum: PoolEdit | None = None
    threat: PoolEdit | None = None

    KIND, NOUN, COMMAND = "pool", "pools of Momentum and Threat", "/pool"

    def rights(self) -> Sequence[Right]:
        if self.threat and not self.threat.adds:
            return [GmOnly("set or lower Threat (to add to it, give threat: +1)")]
        if self.threat and self.threat.now - self.threat.was > MOST_ADDED_BY_A_PLAYER:
            return [GmOnly(f"add more than {MOST_ADDED_BY_A_PLAYER} Threat at once")]
        return [OpenSheets("set Momentum")] if self.momentum else [Anyone()]

    @property
    def only_a_gm_undoes(self) -> bool:
        return self.threat is not None


def pay_for_lull(outcome: AnyOutcome, pools: Iterable[int]) -> None:
    outcome.transfers += (Transfer("lull", 1, id_) for id_ in pools)


def transfers_of(action: SetPools) -> list[Transfer]:
    """Return the difference that the action makes to each pool."""
    transfers = []
    for edit, is_threat in ((action.momentum, False), (action.threat, True)):
        if edit and (points := edit.now - edit.was):
            transfers.append(Transfer("earned" if points > 0 else "spend", abs(points), action.pools, threat=is_threat))
    return transfers


def tell_of_threat(outcome: AnyOutcome, edit: PoolEdit) -> None:
    text = f"Threat stays at {edit.now}" if edit.was == edit.now else f"Threat was {edit.was}, and is {edit.now}"
    outcome.shared_lines.append(Line(text, threat_audience(outcome.settings)))


def set_pools(outcome: AnyOutcome, action: SetPools) -> None:
    momentum, threat = action.momentum, action.threat
    outcome.transfers += transfers_of(action)
    if momentum and momentum.now != momentum.was:
        outcome.title = f"Momentum {momentum.now}"
        outcome.tell_the_table(f"Momentum was {momentum.was}")
    if threat and not outcome.by_gm:
        rise = f"Threat rises by {threat.now - threat.was}"
        if outcome.title:
            outcome.tell_the_table(rise)
        outcome.title = outcome.title or rise
    elif threat and threat.now != threat.was:
        outcome.secret = threat_audience(outcome.settings) == "gm" and not outcome.title
        outcome.title = outcome.title or f"Threat {threat.now}"
        tell_of_threat(outcome, threat)
    if not outcome.title:
        given = {"Momentum": momentum, "Threat": threat}
        raise Refusal(f"That changes nothing: {listed(f'{it} is {edit.now}' for it, edit in given.items() if edit)}.")
