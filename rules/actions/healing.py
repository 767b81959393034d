"""Healing by an amount, and curing by name. Each game says what they do to its sheet."""

from collections.abc import Callable
from typing import Self

from rules import limits
from rules.core.action import Amendable, Amendment, SheetEdit
from rules.core.context import RuleContext
from rules.core.game import Rule, outcome_rule
from rules.core.outcome import Outcome
from rules.core.stats import H, S
from rules.dice.expression import Expression
from rules.refusal import Needless, Refusal
from rules.text import typed
from rules.values import replace


class Heal(SheetEdit, Amendable, frozen=True):
    amount: Expression
    kind: limits.Name

    KIND, NOUN, COMMAND = "heal", "healing", "/heal"
    PHRASE = "heal by an amount"

    def amended(self, amendment: Amendment) -> Self:
        amendment.refuse_bonus()
        if amendment.soak is not None:
            raise Refusal("That change is a heal, which has no soak. Leave that option out.")
        amount = amendment.amount.dice if amendment.amount else self.amount
        return replace(self, amount=amount, targets=amendment.targets or self.targets, kind=amendment.kind or self.kind)


class Cure(SheetEdit, frozen=True):
    name: limits.Formula

    KIND, NOUN, COMMAND = "heal", "cures", "/heal"
    LABEL_FIELDS = ("name",)
    PHRASE = "cure a wound"


def heals(rule: Callable[[S, int, str, RuleContext[H]], S]) -> Rule[S, H]:
    """Return the Heal rule. `rule` gets the points, rolled once for all, and one of the game's kinds."""

    def heal(outcome: Outcome[S, H], action: Heal) -> None:
        roll = outcome.roll_for_all(action.amount)
        outcome.update_sheets(action.targets, lambda sheet, ctx: rule(sheet, max(0, roll.total), action.kind, ctx))

    return outcome_rule(Heal, heal)


def cures(rule: Callable[[S, int, RuleContext[H]], S]) -> Rule[S, H]:
    """Return the Cure rule. `rule` gets the place in `Sheet.harms` of what is to be cured."""

    def cure(outcome: Outcome[S, H], action: Cure) -> None:
        targets = outcome.present(action.targets)
        held = [harm.label for target in targets for harm in target.sheet.harms()]
        if not (name := typed.find(action.name, held)):
            raise Needless(f"None of them has {action.name}.", "did not have that wound")

        def cure_one(sheet: S, ctx: RuleContext[H]) -> S:
            keys = [typed.key(harm.label) for harm in sheet.harms()]
            if typed.key(name) not in keys:
                raise Needless(f"{ctx.name} does not have {name}.", "did not have that wound")
            return rule(sheet, keys.index(typed.key(name)), ctx)

        outcome.update_sheets(action.targets, cure_one)

    return outcome_rule(Cure, cure)
