"""Answering a roll: who still can, and revising the roll and all that followed it."""

from typing import NamedTuple

from bot.changes import amend
from bot.changes.commit import commit
from bot.changes.pending import new_change
from bot.changes.perform import require_entering_rolls
from bot.interactions.answer import Answer
from bot.interactions.context import Context
from data.history import TooFarBack
from rules.core.change import Change, Correction
from rules.core.character import Character
from rules.core.replay import action_of
from rules.core.roll_answers import MOST_ANSWERS, Answerable, AnswerKind, OpenRoll, RollAnswer
from rules.dice.rolling import Dice
from rules.refusal import CannotReplay, MomentPassed, Refusal
from rules.text.words import listed


class Opening(NamedTuple):
    """One character's chance to answer a roll."""

    change: Change
    action: Answerable
    character: Character
    roll: OpenRoll


async def openings(context: Context, number: int, kind: AnswerKind, character: int = 0) -> list[Opening]:
    """Return the caller's chances to answer that change so, or only that character's. Refuse if there is none."""
    change = await context.history.numbered(number, inputs=True)
    if not change or change.status != "live" or (change.secret and not context.gm):
        raise MomentPassed
    if not isinstance(action := action_of(change), Answerable):
        raise MomentPassed
    found = [
        Opening(change, action, who, entry.open_roll)
        for entry in change.entries
        if entry.open_roll and kind in entry.open_roll.kinds and character in (0, entry.id)
        if (who := context.cast.characters.get(entry.id))
        if context.viewer.sees_numbers(who) and context.viewer.sees_all_of(entry)
    ]
    if not found:
        raise Refusal("That has been used already, or the roll has changed since and leaves no room for it.")
    if not (theirs := [it for it in found if context.gm or context.owns(it.character)]):
        names = listed((it.character.name for it in found), "or", 5)
        raise Refusal(f"That is for the player of {names}, or a GM.")
    if not (in_time := [it for it in theirs if not await context.history.has_moved_on(it.character.id, number)]):
        name = theirs[0].character.name
        raise Refusal(f"It is too late: {name} has attacked or been Done since, or more than rounds have passed.")
    return in_time


async def give(context: Context, opening: Opening, answer: RollAnswer, dice: Dice) -> Answer:
    """Save the answer as one change. `dice` are those that it threw."""
    dice.refuse_leftovers()
    if dice.any_entered:
        require_entering_rolls(context, opening.character)
    if len(opening.action.answers) >= MOST_ANSWERS:
        raise Refusal(f"One roll takes {MOST_ANSWERS} answers at most.")
    root = opening.change.number
    change = new_change(context, "answer", correction=Correction(root, answer=answer), rolled=dice.any_thrown)
    try:
        pending, rewrites = await amend.replay_with(context, change)
    except (CannotReplay, TooFarBack):
        if context.gm:
            raise
        raise Refusal("What has happened since cannot be played again with that answer. Ask a GM.") from None
    if reason := rewrites[0].unused_answers.get(len(opening.action.answers)):
        raise Refusal(reason)
    return await commit(context, pending)
