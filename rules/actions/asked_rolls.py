"""Rolls that a GM asks for: asking, and what making one leads to."""

from collections.abc import Collection
from typing import Self

from rules import limits
from rules.actions.blows import Blow, lines_to_judge, strike
from rules.core.action import Amendable, Amendment, GmAction, OwnerAction
from rules.core.context import RuleContext, Test
from rules.core.lines import Deed, Line
from rules.core.mechanics import Mechanics
from rules.core.outcome import AnyOutcome, Outcome
from rules.core.sheet import AskedRoll, Sheet
from rules.core.stats import H, S
from rules.dice.damage_roll import DamageRoll
from rules.refusal import Needless, Refusal
from rules.text.words import with_article
from rules.values import replace

TEST = "test"


class AskForRoll(GmAction, Amendable, frozen=True):
    roll: limits.Name
    difficulty: limits.Number | None = None
    damage: DamageRoll | None = None

    KIND, COMMAND = "ask", "/ask"
    PHRASE = "ask for a roll"

    def amended(self, amendment: Amendment) -> Self:
        if amendment.given_fields().keys() - {"amount", "targets"}:
            raise Refusal(
                "That change asks for a roll, so only its target and damage can be amended. "
                "Put the damage in the amount option."
            )
        return replace(self, damage=amendment.amount or self.damage, targets=amendment.targets or self.targets)

    def without_damage_labels(self, erased: Collection[int], kept_keys: Collection[str] = ()) -> Self:
        if not (self.damage and self.is_only_for(erased)):
            return self
        return replace(self, damage=self.damage.without_labels(kept_keys))


class MakeAskedRoll(OwnerAction, frozen=True):
    """One that needs no numbers. A test that was asked for is a `Check`."""

    asked: limits.Serial

    KIND = "roll"
    TARGETS_ACT = True


class OwnRoll(OwnerAction, frozen=True):
    """A roll that needs no numbers, made unasked or in answer to the oldest request for it."""

    answers_request: bool = False  # which those of format 3 did not

    KIND = "roll"


def rolls_of(game: Mechanics[S, H]) -> list[str]:
    return [TEST, *game.asked_rolls]


def ask_for_roll(outcome: AnyOutcome, action: AskForRoll) -> None:
    game = outcome.game
    if action.roll == TEST:
        game.require_known_options(Test(0, action.difficulty))
    elif action.difficulty is not None:
        raise Refusal(f"{with_article(action.roll).capitalize()} has no difficulty. Leave that option out.")
    if action.damage and action.difficulty is None and game.words.tests_need_a_goal:
        raise Refusal("Give a difficulty. Without one nobody can fail, so nobody would take the damage.")
    # The labels are the asker's own words, so they stay on the request and off other people's sheets.
    damage = action.damage and action.damage.without_labels()
    ask(outcome, action.targets, AskedRoll(outcome.change_number, action.roll, action.difficulty, damage))
    for line in action.damage.named_labels() if action.damage else ():
        outcome.shared_lines.append(Line(line, "table", typed=True))


def ask(outcome: AnyOutcome, targets: tuple[int, ...], asked: AskedRoll) -> None:
    """Ask each of the targets who is up. Past the limit, their oldest request lapses."""

    def add(sheet: Sheet, ctx: RuleContext) -> Sheet:
        if sheet.state.down:
            raise Needless(f"{ctx.name} is {sheet.state}, and can make no roll.", f"was {sheet.state}")
        ctx.did(Deed.ASKED)
        return replace(sheet, asked=(*sheet.asked, asked)[-limits.ASKED_ROLLS :])

    outcome.title = f"The GM asks for {with_article(asked.roll)}"
    if asked.difficulty is not None:
        outcome.title += f" at difficulty {asked.difficulty}"
    if asked.damage:
        outcome.tell_the_table(f"Whoever fails takes {asked.damage} damage")
    outcome.update_sheets(targets, add)


def open_request(sheet: Sheet, change_number: int, ctx: RuleContext) -> AskedRoll:
    if not (asked := sheet.asked_by(change_number)):
        raise Needless(
            f"That roll is not open to {ctx.name}. "
            "Either they have made it already, they were not asked for it, or time has passed.",
            "was not asked for that roll",
        )
    if sheet.state.down:
        raise Needless(f"{ctx.name} is {sheet.state}, and can make no roll.", f"was {sheet.state}")
    return asked


def close_request(game: Mechanics[S, H], sheet: S, asked: AskedRoll, failed: bool, ctx: RuleContext[H]) -> S:
    """Tick the request off, and deal its damage to someone who failed."""
    sheet = replace(sheet, asked=tuple(other for other in sheet.asked if other != asked))
    if not (failed and asked.damage) or sheet.dead:
        return sheet
    damage, headline, public = asked.damage, ctx.headline, ctx.public
    roll = ctx.dice.amount(damage.dice, ctx.id)
    if damage.dice.has_dice:
        ctx.say(f"Damage, {roll}")
    ctx.lines += lines_to_judge(damage, roll.effects)
    sheet = strike(game, sheet, Blow(roll.total, roll.effects, damage, damage.kind), ctx)
    ctx.headline, ctx.public = f"{headline}, and {ctx.headline}", f"{public}; {ctx.public}"
    ctx.deed = Deed.HURT_BY_FAILING
    return sheet


def make_asked_roll(outcome: Outcome[S, H], action: MakeAskedRoll) -> None:
    game = outcome.game

    def make(sheet: S, ctx: RuleContext[H]) -> S:
        asked = open_request(sheet, action.asked, ctx)
        if asked.roll not in game.asked_rolls:
            raise Needless(f"That test needs {ctx.name}'s score.")
        sheet, passed = game.asked_rolls[asked.roll](sheet, ctx)
        return close_request(game, sheet, asked, not passed, ctx)

    outcome.update_sheets(action.targets, make)


def make_own_roll(outcome: Outcome[S, H], action: OwnRoll) -> None:
    game = outcome.game

    def make(sheet: S, ctx: RuleContext[H]) -> S:
        asked = next((it for it in sheet.asked if it.roll == action.NOUN and action.answers_request), None)
        sheet, passed = game.asked_rolls[action.NOUN](sheet, ctx)
        return close_request(game, sheet, asked, not passed, ctx) if asked else sheet

    outcome.update_sheets(action.targets, make)
