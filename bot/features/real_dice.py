"""Reading the Dice field of a form."""

from typing import NamedTuple

from bot.interactions.context import Context
from rules.dice.entered import parse_entered
from rules.dice.rolling import Dice
from rules.refusal import Refusal

POOL_SIZES = range(2, 6)


class FormDice(NamedTuple):
    dice: Dice
    d20s: int | None = None  # in each test, where the field says how many


def from_form(context: Context, text: str | None, tests: int = 1, helpers: int = 0) -> FormDice:
    """Read the field for a change with this many tests. Where a test is a pool, a lone number is the pool's size.

    `helpers` are the members of mobs who each add a d20.
    """
    random, entered = context.request.services.random, parse_entered(text)
    faces = len(entered.totals)
    if not (faces and tests and "dice" in context.game.words.test_options):
        return FormDice(Dice(random, entered))
    if faces == 1 and entered.totals[0] in POOL_SIZES:
        return FormDice(Dice(random, entered._replace(totals=())), entered.totals[0])
    faces -= helpers
    if faces % tests or faces // tests not in POOL_SIZES:
        for_mobs = f" After a mob's test, type one face for each other member: {helpers} in all." if helpers else ""
        raise Refusal(
            "In Dice, type one number from 2 to 5, and the bot rolls that many d20s. For real dice, type 2 to 5 "
            f"faces for each test, such as 4 19.{for_mobs} Put the damage after a slash, as in 4 19 / 5."
        )
    return FormDice(Dice(random, entered), faces // tests)
