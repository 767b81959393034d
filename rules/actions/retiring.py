"""Leaving play as one is: retiring, coming back, and moving to another campaign."""

from typing import Annotated

from msgspec import Meta

from rules import limits
from rules.actions.time import end_the_fighting
from rules.core.action import GmAction
from rules.core.character import Character, back_from_loan
from rules.core.context import RuleContext
from rules.core.lines import Deed
from rules.core.mechanics import AnyMechanics
from rules.core.outcome import AnyOutcome
from rules.refusal import Needless, Refusal
from rules.values import Value, replace


class Retire(GmAction, frozen=True):
    retired: bool = True

    KIND = "edit"
    PHRASE = "set the state"


class MoveAway(GmAction, frozen=True):
    campaign: limits.Name

    KIND = "edit"
    PHRASE = "move a character"


class Made(Value, frozen=True):
    """A character, and the player who made them in an earlier campaign and whose /forgetme erases them."""

    id: limits.Serial
    owner: limits.UserId


class Arrive(GmAction, frozen=True):
    """The coming of characters from another campaign, who exist here beforehand as `deleted`."""

    campaign: limits.Name
    made: Annotated[tuple[Made, ...], Meta(max_length=limits.CHARACTERS)] = ()

    KIND = "create"
    PHRASE = "move a character"


def retired(game: AnyMechanics, character: Character, ctx: RuleContext) -> Character:
    """Return the character out of play, with nothing left of any scene or fight."""
    if character.pattern:
        raise Refusal(f"{character.name} is a pattern in the bestiary, and so out of play already.")
    ctx.moved_on = "left"
    sheet = replace(end_the_fighting(game, character.sheet, ctx), asked=())
    character = replace(
        back_from_loan(character), scene=0, left_scene=0, acted=False, out=None, placed=None, mob=0, fight_copy=False
    )
    return replace(character, retired=True, sheet=sheet)


def retire(outcome: AnyOutcome, action: Retire) -> None:
    def set_retired(character: Character, ctx: RuleContext) -> Character:
        if character.retired == action.retired:
            raise Needless(f"That changes nothing: {character.name} is {'retired' if action.retired else 'in play'}.")
        ctx.did(Deed.RETIRES if action.retired else Deed.RETURNS)
        return retired(outcome.game, character, ctx) if action.retired else replace(character, retired=False)

    outcome.update_characters(action.targets, set_retired)


def move_away(outcome: AnyOutcome, action: MoveAway) -> None:
    def leave(character: Character, ctx: RuleContext) -> Character:
        if character.sheet.owed_change_numbers() and not outcome.replaying:
            raise Refusal(f"{character.name} owes a roll, which must be made here first. See /resist.")
        ctx.tell_everyone(f"moves to {action.campaign}")
        return retired(outcome.game, character, ctx)

    if len(action.targets) > 1:
        outcome.title = f"A move to {action.campaign}"
    outcome.tell_the_table("They retire here, and their story stays.")
    outcome.update_characters(action.targets, leave)


def arrive(outcome: AnyOutcome, action: Arrive) -> None:
    if len(action.targets) > 1:
        outcome.title = f"A move from {action.campaign}"
    for character in map(outcome.character, action.targets):
        outcome.keep(replace(character, deleted=False))
        ctx = outcome.context(character)
        ctx.tell_everyone(f"arrives from {action.campaign}")
        ctx.deed = Deed.ARRIVES
