"""The one write path for actions: perform it, draw its cards, save it, and only then answer."""

import asyncio
from collections.abc import Iterable, Mapping, Sequence

from bot.cards import changes
from bot.cards.fight import next_buttons
from bot.changes import audience, commit
from bot.interactions.answer import Answer
from bot.interactions.context import Context
from bot.ui.card import Button, Card
from bot.visibility import Viewer
from data.recording import HistoryRows, Origin
from rules.actions.set_stats import SetStats
from rules.core.action import Action, Amendable
from rules.core.change import Change, Inputs, Person, entries_of
from rules.core.character import Character, Scene, Subject
from rules.core.lines import shortened
from rules.core.outcome import AnyOutcome
from rules.core.rights import Actor, Player
from rules.dice.parsing import parse_entered
from rules.dice.rolling import Dice
from rules.dice.same_dice import SameDice
from rules.refusal import Refusal
from rules.text import typed

# With more characters than this, the work is done on a thread and leaves the event loop to other servers.
CROWD = 20


def dice_for(context: Context, roll: str | None = None, effects: int | None = None) -> Dice:
    return Dice(context.request.services.random, parse_entered(roll), effects)


def try_out(
    context: Context, action: Action, dice: Dice, new: Iterable[Subject] = (), actor: Actor | None = None
) -> AnyOutcome:
    """`new` are the characters and scenes that the action is to bring to life. Nothing is saved."""
    subjects = context.subjects(action.subjects()) | {subject.id: subject for subject in new}
    return context.game.outcome_of(
        action, actor or context.actor, subjects, context.settings, dice, commit.next_number(context)
    )


def require_sheet_edit(context: Context, character: Character) -> None:
    """Before a form opens, so that nobody fills one in for nothing. It is checked again when it is sent."""
    if not context.gm:
        for right in SetStats((character.id,), ()).rights():
            right.require(Player(context.actor, {character.id: character}, context.settings))


def would_be_allowed(context: Context, action: Action, actor: Actor | None = None, dice: Dice | None = None) -> bool:
    """So that a card offers only what would work."""
    try:
        try_out(context, action, dice or SameDice(()), actor=actor)
    except Refusal:
        return False
    return True


def fight_of(context: Context, subjects: Iterable[Subject]) -> int:
    """The scene of the fight that these are in as they now stand, or 0."""
    subjects = list(subjects)
    scenes = context.cast.scenes | {it.id: it for it in subjects if isinstance(it, Scene)}
    for subject in subjects:
        scene = scenes.get(subject.scene if isinstance(subject, Character) else subject.id)
        if scene and scene.round and not scene.deleted:
            return scene.id
    return 0


async def perform(
    context: Context,
    action: Action,
    *,
    roll: str | None = None,
    dice: Dice | None = None,
    note: str | None = None,
    new: Sequence[Subject] = (),
    offered_by: Person | None = None,
    buttons: Sequence[Button] = (),
    also: commit.AlsoWrite | None = None,
) -> Answer:
    """`roll` is the totals of real dice. `also` is written in the same transaction."""
    request, campaign = context.request, context.campaign
    hand, last_played = dice or dice_for(context, roll), await audience.where_last_played(context)

    def prepare() -> commit.Ready | Answer:
        outcome = try_out(context, action, hand, new)
        change = Change(
            number=outcome.change_number,
            at=int(request.interaction.created_at.timestamp()),
            kind=action.KIND,
            actor=request.person,
            by_gm=context.gm,
            offered_by=offered_by,
            title=outcome.title,
            shared_lines=shortened(outcome.shared_lines),
            note=typed.note(note),
            rolled=hand.any_thrown,
            amendable=isinstance(action, Amendable),
            inputs=Inputs(action, context.settings, tuple(hand.rolls)),
            entries=entries_of(outcome),
        )
        answer = audience.announce(context, _news(context, change, outcome, buttons), last_played)
        if outcome.aside:
            return answer
        history = HistoryRows(campaign)
        history.add(change, Origin(request.interaction.id, request.channel.id, audience.shown_in(context, answer)))
        return commit.make_ready(context, answer, history, outcome.before, outcome.after, played=True)

    # Rounds and days can take thousands of rolls, even for one character.
    is_heavy = len(action.subjects()) > CROWD or action.KIND == "time"
    ready = await asyncio.to_thread(prepare) if is_heavy else prepare()
    return ready if isinstance(ready, Answer) else commit.save(context, ready, commit.next_number(context), also)


def _next_buttons(context: Context, fight: int, after: Mapping[int, Subject]) -> list[Button]:
    if not (scene := context.cast.scenes.get(fight)):
        return []
    members = (after.get(who.id, who) for who in context.cast.members(scene))
    seen = context.onlooker.visible(who for who in members if isinstance(who, Character))
    return next_buttons(scene.id, scene.round, seen, context.campaign)


def _news(context: Context, change: Change, outcome: AnyOutcome, buttons: Sequence[Button]) -> audience.News:
    after = {**outcome.before, **outcome.after}
    offers = {who.id: outcome.context(who).offers for who in outcome.after.values() if isinstance(who, Character)}
    left_out, fallen = [who for who in context.left_out if who.id not in after], context.fallen

    def draw(viewer: Viewer, part: Change) -> Card | None:
        if not (seen := viewer.read(part, after)):
            return None
        if fallen:
            seen = seen._replace(passed_over=tuple(who for who in seen.passed_over if who.id not in fallen))
        fight = fight_of(context, (after[entry.id] for entry in part.entries))
        onward = _next_buttons(context, fight, after) if change.kind in ("attack", "damage", "offer") else []
        change_number = None if outcome.aside else change.number
        extras = changes.Extras(change_number, fight, offers, viewer.visible(left_out), [*buttons, *onward])
        return changes.card(seen, context.campaign, extras)

    return audience.News(change, draw, outcome.before, after, kept=not outcome.aside)
