"""Performing an action: applying its rule, and making a change of the outcome."""

import asyncio
from collections.abc import Callable, Iterable, Mapping, Sequence

from bot.changes.commit import commit
from bot.changes.pending import LARGE, Pending, next_number
from bot.changes.settling import settle
from bot.interactions.context import Context
from bot.interactions.reply import Reply
from bot.ui.card import Button
from data.database import Transaction
from rules.actions.set_stats import SetStats
from rules.core.action import Action
from rules.core.cast import Channel
from rules.core.change import Change, Person, change_of
from rules.core.character import Character, Subject
from rules.core.outcome import AnyOutcome
from rules.core.pools import Account, Pools
from rules.core.rights import ENTER_A_ROLL, Actor, Owns, Player, Right
from rules.core.targets import Found
from rules.dice.entered import parse_entered
from rules.dice.rolling import Dice
from rules.dice.same_dice import SameDice
from rules.refusal import Refusal
from rules.text import typed
from rules.values import replace


def dice_for(context: Context, roll: str | None = None, effects: int | None = None) -> Dice:
    return Dice(context.request.services.random, parse_entered(roll, effects))


def try_out(
    context: Context, action: Action, dice: Dice, new: Iterable[Subject] = (), actor: Actor | None = None
) -> AnyOutcome:
    """Return the action's outcome, and save nothing. `new` are the characters and scenes that it brings in."""
    action = action.with_surroundings(context.cast)
    subjects = context.subjects(action.subjects()) | {subject.id: subject for subject in new}
    actor = actor or context.actor
    outcome = context.game.outcome_of(action, actor, subjects, context.settings, dice, next_number(context))
    outcome.as_played = outcome.as_played or action
    return outcome


def would_be_allowed(context: Context, action: Action, actor: Actor | None = None, dice: Dice | None = None) -> bool:
    try:
        try_out(context, action, dice or SameDice(()), actor=actor)
    except Refusal:
        return False
    return True


def require_sheet_edit(context: Context, character: Character) -> None:
    """Refuse before a form opens, so that nobody fills one in for nothing."""
    _require(context, character, SetStats((character.id,), ()).rights())


def require_entering_rolls(context: Context, character: Character) -> None:
    _require(context, character, [Owns([character.id]), ENTER_A_ROLL])


def _require(context: Context, character: Character, rights: Iterable[Right]) -> None:
    if not context.gm:
        for right in rights:
            right.require(Player(context.actor, {character.id: character}, context.settings))


def pending_of(
    context: Context,
    action: Action,
    outcome: AnyOutcome,
    note: str | None = None,
    new_pools: Mapping[Channel, Pools] | None = None,
) -> Pending:
    [transfers], pools, _ = settle(context, [Account((), outcome.transfers)], new_pools)
    request = context.request
    change = change_of(action, outcome, request.at)
    change = replace(change, actor=request.person, by_gm=context.gm, note=typed.note(note), transfers=transfers)
    return Pending(change, outcome.before, outcome.after, kept=not outcome.aside, pools=pools)


async def perform(
    context: Context,
    action: Action,
    found: Found | None = None,
    *,
    roll: str | None = None,
    dice: Dice | None = None,
    note: str | None = None,
    note_from: Change | None = None,
    secret: bool = False,
    quiet: bool = False,
    earlier: int = 0,
    new: Sequence[Subject] = (),
    new_pools: Mapping[Channel, Pools] | None = None,
    offered_by: Person | None = None,
    accepts: int = 0,
    buttons: Sequence[Button] = (),
    also_write: Callable[[Transaction], None] | None = None,
) -> Reply:
    """Perform the action and save it.

    `found` is the look-up of its targets, `roll` the totals of real dice, and `note_from` has a note to repeat.
    """
    found = found or Found([])

    def work_out() -> Pending:
        outcome = try_out(context, action, dice or dice_for(context, roll), new)
        pending = pending_of(context, action, outcome, note, new_pools)
        change = replace(pending.change, offered_by=offered_by, secret=secret or pending.change.secret)
        if note_from and note_from.note:
            is_secret = note_from.secret_note or not note_from.is_public
            change = replace(change, note=note_from.note, note_by=note_from.actor, secret_note=is_secret)
        return pending._replace(
            change=change,
            earlier=earlier,
            also_write=also_write,
            accepts=accepts,
            names_a_secret=found.names_a_secret,
            quiet=quiet,
            buttons=buttons,
            left_out=found.left_out,
            unmentioned=found.dead,
        )

    # Rounds and days can take thousands of rolls, even for one character.
    is_heavy = len(action.subjects()) > LARGE or action.KIND == "time"
    return await commit(context, await asyncio.to_thread(work_out) if is_heavy else work_out())
