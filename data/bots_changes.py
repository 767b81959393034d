"""Changes that the bot makes by itself, inside another piece of work."""

import time

from data import characters
from data.campaigns import Campaign
from data.database import Transaction
from data.recording import HistoryRows
from rules.core.action import Action
from rules.core.change import Change, Inputs, entries_of
from rules.core.rights import Actor
from rules.dice.same_dice import SameDice


def make(tx: Transaction, campaign: Campaign, action: Action) -> None:
    before = {subject.id: subject for subject in characters.read_subjects(tx, campaign, action.subjects())}
    [(number,)] = tx.run("SELECT coalesce(max(number), 0) + 1 FROM changes WHERE campaign = ?", (campaign.id,))
    outcome = campaign.game.outcome_of(action, Actor("", gm=True), before, campaign.settings, SameDice(()), number)
    change = Change(
        number=number,
        at=int(time.time()),
        kind=action.KIND,
        by_gm=True,
        title=outcome.title,
        inputs=Inputs(action, campaign.settings),
        entries=entries_of(outcome),
    )
    history = HistoryRows(campaign)
    history.add(change)
    history.write(tx)
    characters.subject_rows(campaign, list(outcome.after.values()), {}, {}).write(tx)
