"""Naming, adding and renaming injuries, scars and lasting wounds."""

from collections.abc import Callable, Iterable, Sequence

from rules import limits
from rules.core.action import Action, SheetEdit
from rules.core.character import Character
from rules.core.context import RuleContext
from rules.core.game import Rule, outcome_rule
from rules.core.outcome import Outcome
from rules.core.rights import OpenSheets, Owns, Right
from rules.core.sheet import Sheet
from rules.core.stats import H, S
from rules.refusal import Needless, Refusal
from rules.text import typed
from rules.text.words import with_article


class LastingWound(Action, frozen=True):
    """A wound to name or add. Which of the two is stored, so that no replay turns a name into a new wound."""

    adding: limits.Ids = ()  # the other targets name their newest unnamed one
    name: limits.Formula | None = None
    kind: limits.Formula | None = None
    may_kill: bool = False

    KIND, NOUN, COMMAND = "wound", "lasting wounds", "/lastingwound"
    LABEL_FIELDS = ("name",)

    def rights(self) -> Sequence[Right]:
        return [Owns(self.targets), OpenSheets("add a wound")] if self.adding else [Owns(self.targets)]


class RenameWound(SheetEdit, frozen=True):
    old: limits.Formula
    name: limits.Formula

    KIND, NOUN, COMMAND = "wound", "lasting wounds", "/lastingwound"
    LABEL_FIELDS = ("old", "name")
    PHRASE = "rename a wound"


def lasting_wound(targets: Iterable[Character], name: str | None, new: bool, kind: str | None) -> LastingWound:
    targets = list(targets)
    adding = tuple(target.id for target in targets if new or newest_unnamed(target.sheet) is None)
    return LastingWound(tuple(target.id for target in targets), adding, name, kind, may_kill=new)


def newest_unnamed(sheet: Sheet) -> int | None:
    return max((at for at, harm in enumerate(sheet.harms()) if harm.is_wound and not harm.name), default=None)


def wounds(
    add: Callable[[S, str | None, str | None, RuleContext[H]], S],
    give_name: Callable[[S, int, str | None, RuleContext[H]], S],
) -> list[Rule[S, H]]:
    """Return the wound rules. `add` gets a name and a kind, and `give_name` a place in `Sheet.harms` and a name."""

    def name_or_add(outcome: Outcome[S, H], action: LastingWound) -> None:
        game = outcome.game
        name = None if action.name is None else typed.name(action.name, "A wound's name")
        kind = action.kind and typed.choose(action.kind, game.words.wound_kinds, f"a kind of wound in {game.title}")

        def for_one(sheet: S, ctx: RuleContext[H]) -> S:
            if ctx.id not in action.adding:
                return name_newest(sheet, name, kind, ctx)
            after = add(sheet, name, kind, ctx)
            if after.dead and not action.may_kill:
                raise Refusal(
                    f"Another lasting wound would kill {ctx.name}. To rename a wound that they have, choose it in the "
                    "replaces option. If this really is a new wound, add new: True."
                )
            return after

        outcome.update_sheets(action.targets, for_one)

    def name_newest(sheet: S, name: str | None, kind: str | None, ctx: RuleContext[H]) -> S:
        if (at := newest_unnamed(sheet)) is None:
            raise Needless(f"{ctx.name} has no wound that needs a name.", "had no wound to name")
        harm = sheet.harms()[at]
        if kind and kind != harm.detail:
            raise Refusal(
                f"{ctx.name}'s unnamed {harm.kind} is an ordinary one. Leave kind out to name it, "
                f"or add {with_article(kind)} one with new: True."
            )
        sheet = give_name(sheet, at, name, ctx)
        ctx.headline = f"names {with_article(harm.kind)}: {sheet.harms()[at].name}"
        return sheet

    def rename(outcome: Outcome[S, H], action: RenameWound) -> None:
        held = [harm.label for who in outcome.present(action.targets) for harm in who.sheet.harms() if harm.is_wound]
        if not held:
            raise Refusal("There is no wound to rename. Leave replaces out to add one.", "did not have that wound")
        old, name = typed.choose(action.old, held, "one of their wounds"), typed.name(action.name, "A wound's name")

        def for_one(sheet: S, ctx: RuleContext[H]) -> S:
            for at, harm in enumerate(sheet.harms()):
                if harm.is_wound and typed.key(harm.label) == typed.key(old) and harm.name != name:
                    ctx.headline = f"renames {with_article(harm.kind)}: {name}"
                    ctx.say(f"Was {harm.label}")
                    return give_name(sheet, at, name, ctx)
            raise Needless(f"That changes nothing for {ctx.name}.")

        outcome.update_sheets(action.targets, for_one)

    return [outcome_rule(LastingWound, name_or_add), outcome_rule(RenameWound, rename)]
