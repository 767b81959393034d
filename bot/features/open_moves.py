"""The buttons of all that the caller can do just now."""

from collections.abc import Sequence
from contextlib import suppress
from typing import get_args

from bot.cards import asked_rolls, fight
from bot.cards import follow_ups as cards
from bot.changes import open_answers
from bot.changes.open_answers import Opening
from bot.features import attacks, follow_ups
from bot.interactions.context import Context
from bot.ui import custom_ids, markdown
from bot.ui.card import Button, Card
from rules.core.action import Action
from rules.core.character import Character, Scene
from rules.core.readout import Side
from rules.core.way_to_answer import AnyWay
from rules.refusal import Refusal
from rules.values import replace


def waiting_for(
    context: Context, character: Character, named: bool, number: int = 0, after: Action | None = None
) -> list[Button]:
    """Return the character's owed roll, requests and open follow-ups, as far as the caller may press them."""
    [seen] = context.viewer.visible([character])
    is_theirs = context.gm or context.owns(character)

    def may_press(button: Button) -> bool:
        if isinstance(press := button.press, custom_ids.FollowUp):
            follow_up = next(it for it in context.game.follow_ups if it.key == press.key)
            return follow_ups.would_work(context, follow_up, character, press.change_number)
        is_locked = isinstance(press, custom_ids.EnterOwed) and context.settings.sheets == "locked"
        return context.gm or (is_theirs and not is_locked)

    campaign = context.campaign
    found = [*cards.buttons(campaign, seen, number, after, named), *asked_rolls.buttons(campaign, seen, named)]
    return list(filter(may_press, found))


async def ways_to_answer(context: Context, roll: int, character: int = 0) -> list[AnyWay]:
    """Return the ways in which the caller, or only that character of theirs, can still answer the roll."""
    ways, change = [], await context.history.numbered(roll, inputs=True)
    for way in context.game.answers:
        with suppress(Refusal):
            await open_answers.openings(context, change, way, character)
            ways.append(way)
    return ways


def choose_answerer(press: custom_ids.AnswerRoll, openings: Sequence[Opening]) -> Card:
    way, chances = openings[0].way, [opening.chance for opening in openings]
    names_rollers = way.may_help and len({it.roller.id for it in chances}) > 1
    choices = [
        Button(
            f"{it.giver.name} for {it.roller.name}" if names_rollers else it.giver.name,
            replace(press, character=it.giver.id, roller=it.roller.id),
        )
        for it in chances
    ]
    return Card(markdown.embed(f"{way.label}: {'who helps' if way.may_help else 'for whom'}?", []), choices)


def in_fight(context: Context, scene: Scene) -> list[Button]:
    """Return the caller's usual moves in the fight, the likeliest first."""
    campaign, members, own = context.campaign, context.here(scene), _fighters_of_caller(context, scene)
    attack, damage, heal, done = fight.moves(scene.id, campaign)
    enemies_attack, next_round, _ = fight.gm_steps(context.viewer.scene(scene), campaign)
    enemies_wait = any(who.npc and who.side == "enemies" and attacks.is_ready(who) and not who.acted for who in members)
    strikes: list[Button] = []
    for side in get_args(Side):
        if any(map(attacks.is_ready, attacks.strikers(context, scene, against=side))):
            strikes += fight.strikes(scene.id, context.onlooker.visible(members), campaign, against=side)
    offered = [
        (fight.join_button(scene.id, campaign), context.cast.could_join_a_fight(context.request.user)),
        (damage, True),
        (heal, bool(own)),
        *((strike, True) for strike in strikes),
        (attack, any(map(attacks.is_ready, own))),
        (done, any(who.yet_to_act for who in own)),
        (enemies_attack, context.gm and enemies_wait),
        (next_round, context.gm),
    ]
    return [button for button, is_open in offered if is_open]


def rare_in_fight(context: Context, scene: Scene) -> list[Button]:
    ids, plays_here = (context.campaign.id, scene.id), any(map(context.owns, context.here(scene)))
    take_out = Button("Take out" if context.gm else "Flee or yield", custom_ids.TakeOut(*ids))
    offered = [
        (Button("Numbers", custom_ids.Numbers(*ids)), context.gm),
        (Button("Remind", custom_ids.Remind(*ids)), context.gm or (plays_here and context.settings.pace == "post")),
        (take_out, bool(_fighters_of_caller(context, scene))),
        (Button("End fight", custom_ids.EndFight(*ids)), context.gm),
    ]
    return [button for button, is_open in offered if is_open]


def _fighters_of_caller(context: Context, scene: Scene) -> list[Character]:
    return [who for who in context.here(scene) if (context.gm or context.owns(who)) and not (who.sheet.dead or who.out)]


def standing_moves(context: Context, characters: Sequence[Character]) -> list[Button]:
    helped = [who for who in characters if not who.npc or (context.gm and who.side == "party")]
    return [it for who in helped for it in follow_ups.standing_moves(context, who, len(characters) > 1)]
