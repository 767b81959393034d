"""A new adventure, which starts the pools and the party's Fortune afresh."""

from collections.abc import Sequence

from rules.actions.pools import SetPools, tell_of_threat, transfers_of
from rules.core.outcome import Outcome
from rules.core.rights import GmOnly, Right
from rules.games.two_d20.comeback import ChangeFortune, change_fortune
from rules.games.two_d20.sheet import TwoD20, TwoD20Rules
from rules.values import replace


class NewAdventure(SetPools, frozen=True):
    def rights(self) -> Sequence[Right]:
        return [GmOnly("begin a new adventure")]


def begin_adventure(outcome: Outcome[TwoD20, TwoD20Rules], action: NewAdventure) -> None:
    outcome.title = "A new adventure"
    outcome.tell_the_table("Momentum, Threat and the party's Fortune start afresh.")
    outcome.transfers += transfers_of(action)
    if action.momentum and action.momentum.was:
        outcome.tell_the_table(f"Momentum was {action.momentum.was}, and is 0")
    if action.threat:
        tell_of_threat(outcome, action.threat)
    for who in outcome.present(action.targets):
        if who.sheet.fortune != who.sheet.starting_fortune:
            sheet = change_fortune(who.sheet, ChangeFortune((who.id,)), outcome.context(who))
            outcome.keep(replace(who, sheet=sheet))
