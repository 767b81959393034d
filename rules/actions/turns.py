"""Spending a turn of a fight on something other than an attack."""

from rules.core.character import Character
from rules.core.outcome import AnyOutcome
from rules.core.stats import S
from rules.refusal import Needless
from rules.values import replace


def after_their_turn(outcome: AnyOutcome, who: Character[S], deed: str) -> Character[S]:
    """Return the character as having acted. Only a GM can give them a second turn in one round."""
    ctx = outcome.context(who)
    if who.acted and not (outcome.by_gm or outcome.replaying):
        raise Needless(f"{deed} takes a turn, and {who.name} has acted this round already. Wait for the next round.")
    if who.acted:
        ctx.say(f"{who.name} had acted this round already", "table")
    ctx.moved_on = "turn"
    return replace(who, acted=True)
