"""Plain checks, and making the rolls that are owed."""

from collections.abc import Callable, Iterable
from typing import Annotated

from msgspec import Meta

from rules import limits
from rules.actions.asked_rolls import close_request, open_request
from rules.core.action import OwnerAction
from rules.core.character import Character
from rules.core.context import RuleContext, Test
from rules.core.outcome import AnyOutcome, living
from rules.core.roll_answers import Answerable, AnyAnswer
from rules.core.sheet import Sheet
from rules.refusal import Needless
from rules.values import replace


class Check(OwnerAction, Answerable[AnyAnswer], frozen=True):
    score: limits.Number
    difficulty: limits.Number | None = None
    dice: limits.Number | None = None
    focus: limits.Number | None = None
    modifier: Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)] = 0
    asked: limits.Serial = 0  # the change that asked for it, if any

    KIND, COMMAND = "check", "/check"
    TARGETS_ACT = True


class Resist(OwnerAction, frozen=True):
    """Owed rolls to make, each named by character and change, so that a replay never spends its dice on another."""

    rolls: Annotated[tuple[tuple[limits.Serial, limits.Serial], ...], Meta(max_length=limits.ROLLS_IN_A_CHANGE)]

    KIND, NOUN, COMMAND = "roll", "roll to resist", "/resist"


def resist_oldest(characters: Iterable[Character]) -> Resist:
    characters = list(characters)
    rolls = tuple((who.id, who.sheet.owed_change_numbers()[0]) for who in characters if who.sheet.owed_change_numbers())
    return Resist(tuple(who.id for who in characters), rolls)


def check(outcome: AnyOutcome, action: Check) -> None:
    check_with(outcome, action, lambda who, test: outcome.game.test(who.sheet, test, outcome.context(who)))


def check_with(outcome: AnyOutcome, action: Check, passes: Callable[[Character, Test], bool | None]) -> None:
    """Roll a test for each target. `passes` makes the roll, and may change them in the outcome."""
    test = Test(action.score, action.difficulty, action.dice, action.focus, action.modifier)
    outcome.game.require_known_options(test)

    def roll(character: Character, ctx: RuleContext) -> Character:
        sheet = living(character)
        asked = open_request(sheet, action.asked, ctx) if action.asked else None
        passed = passes(character, test._replace(difficulty=asked.difficulty) if asked else test)
        ctx.passed = passed
        if passed is not None:
            ctx.public = ctx.headline
        character = outcome.character(character.id)
        if not asked:
            return character
        return replace(character, sheet=close_request(outcome.game, character.sheet, asked, passed is False, ctx))

    outcome.update_characters(action.targets, roll)


def resist(outcome: AnyOutcome, action: Resist) -> None:
    owed = outcome.game.owed_rolls
    assert owed

    def make(sheet: Sheet, ctx: RuleContext) -> Sheet:
        before = sheet
        for by, change_number in action.rolls:
            if by == ctx.id and change_number in sheet.owed_change_numbers():
                sheet = owed.make(sheet, sheet.owed_change_numbers().index(change_number), ctx)
        if sheet is before:
            raise Needless(f"{ctx.name} owes no roll. {owed.arise}", "did not owe that roll")
        return sheet

    outcome.update_sheets(action.targets, make)
