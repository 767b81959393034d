"""The buttons of all that the caller can do just now."""

from collections.abc import Sequence
from contextlib import suppress
from typing import get_args

from bot.cards import asked_rolls, fight
from bot.cards import follow_ups as cards
from bot.changes import open_answers
from bot.features import attacks, follow_ups
from bot.interactions.context import Context
from bot.ui import custom_ids
from bot.ui.card import Button
from rules.core.action import Action
from rules.core.character import Character, Scene
from rules.core.readout import Side
from rules.core.roll_answers import AnswerKind
from rules.refusal import Refusal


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


async def answers_to(context: Context, roll: int) -> list[Button]:
    buttons, change = [], await context.history.numbered(roll, inputs=True)
    for kind in AnswerKind:
        with suppress(Refusal):
            await open_answers.openings(context, change, kind)
            buttons.append(cards.answer_button(context.campaign, roll, kind))
    return buttons


def in_fight(context: Context, scene: Scene) -> list[Button]:
    campaign, members = context.campaign, context.here(scene)
    own = [who for who in members if (context.gm or context.owns(who)) and not (who.sheet.dead or who.out)]
    attack, damage, heal, done = fight.moves(scene.id, campaign)
    buttons: list[Button] = []
    if context.gm:
        enemies_attack, *others = fight.gm_steps(context.viewer.scene(scene), campaign)
        enemies_wait = any(
            who.npc and who.side == "enemies" and attacks.is_ready(who) and not who.acted for who in members
        )
        buttons += [enemies_attack, *others] if enemies_wait else others
    for side in get_args(Side):
        if any(map(attacks.is_ready, attacks.strikers(context, scene, against=side))):
            buttons += fight.strikes(scene.id, context.onlooker.visible(members), campaign, against=side)
    offered = [
        (attack, any(map(attacks.is_ready, own))),
        (damage, True),
        (heal, bool(own)),
        (done, any(who.standing and not who.acted for who in own)),
        (Button("Take out" if context.gm else "Flee or yield", custom_ids.TakeOut(campaign.id, scene.id)), bool(own)),
    ]
    return buttons + [button for button, is_open in offered if is_open]


def standing_moves(context: Context, characters: Sequence[Character]) -> list[Button]:
    helped = [who for who in characters if not who.npc or (context.gm and who.side == "party")]
    return [it for who in helped for it in follow_ups.standing_moves(context, who, len(characters) > 1)]
