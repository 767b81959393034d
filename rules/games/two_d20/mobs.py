"""Who can be in a mob, and what its members add to an attack."""

from rules.core.mechanics import Mobs
from rules.dice.expression import challenge_dice
from rules.games.two_d20.sheet import TwoD20
from rules.refusal import Refusal


def _require_fit(sheet: TwoD20, name: str) -> None:
    if sheet.health != 1:
        raise Refusal(
            f"A mob is made of NPCs with one injury box, such as minions, and {name} has {sheet.health}. "
            "Leave out “mob of”, or set their health to 1."
        )


MOBS: Mobs[TwoD20] = Mobs(_require_fit, damage_of_helpers=challenge_dice)
