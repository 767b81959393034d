"""Plain checks, and making the rolls that are owed."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from rules import limits
from rules.core.action import OwnerAction
from rules.core.character import Character
from rules.core.context import RuleContext, Test
from rules.core.mechanics import Mechanics
from rules.core.outcome import AnyOutcome
from rules.core.sheet import Sheet
from rules.core.stats import H, S
from rules.refusal import Needless, Refusal


class Check(OwnerAction, frozen=True):
    score: limits.Number
    difficulty: limits.Number | None = None
    dice: limits.Number | None = None
    focus: limits.Number | None = None

    KIND, COMMAND = "roll", "/check"


class Resist(OwnerAction, frozen=True):
    """Owed rolls to make, each named by character and change, so that a replay never spends its dice on another."""

    rolls: Annotated[tuple[tuple[limits.Serial, limits.Serial], ...], Meta(max_length=limits.ROLLS_IN_A_CHANGE)]

    KIND, NOUN, COMMAND = "roll", "roll to resist", "/resist"


def resist_oldest(characters: Iterable[Character]) -> Resist:
    characters = list(characters)
    rolls = tuple((who.id, who.sheet.owed_change_numbers()[0]) for who in characters if who.sheet.owed_change_numbers())
    return Resist(tuple(who.id for who in characters), rolls)


def require_known_options(game: Mechanics[S, H], test: Test) -> None:
    for option, number in test._asdict().items():
        if number is not None and option not in ("score", *game.words.test_options):
            raise Refusal(f"A test in {game.title} has no {option}. Leave that option out.")
        limits.within(option, number or 0)


def check(outcome: AnyOutcome, action: Check) -> None:
    """Roll a test for each target. It changes nobody, so history does not keep it."""
    test = Test(action.score, action.difficulty, action.dice, action.focus)
    require_known_options(outcome.game, test)

    def roll(sheet: Sheet, ctx: RuleContext) -> Sheet:
        if outcome.game.test(sheet, test, ctx) is not None:
            ctx.public = ctx.headline
        return sheet

    outcome.aside = True
    outcome.update_sheets(action.targets, roll)


def resist(outcome: AnyOutcome, action: Resist) -> None:
    owed = outcome.game.owed_rolls
    assert owed

    def make(sheet: Sheet, ctx: RuleContext) -> Sheet:
        before = sheet
        for by, change_number in action.rolls:
            if by == ctx.id and change_number in sheet.owed_change_numbers():
                sheet = owed.make(sheet, sheet.owed_change_numbers().index(change_number), ctx)
        if sheet is before:
            raise Needless(f"{ctx.name} owes no roll. {owed.arise}")
        return sheet

    outcome.update_sheets(action.targets, make)
