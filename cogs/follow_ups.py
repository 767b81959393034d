"""The buttons by which a card offers the next step."""

from bot.cards import follow_ups as cards
from bot.changes.perform import perform
from bot.client import Woundkeeper
from bot.features.scenes import ids_of
from bot.interactions.answer import Answer
from bot.interactions.context import Context
from bot.interactions.dispatch import on_button
from bot.ui import custom_ids
from rules.actions.rolls import Resist
from rules.core.character import Character
from rules.games.souls.checks import ConditionRoll
from rules.games.souls.follow_ups import RollOnTable, SpreadStress
from rules.games.two_d20.comeback import way_back
from rules.refusal import MomentPassed, Refusal


def _offering(context: Context, press: custom_ids.Offered, verb: str) -> Character:
    """The character, if that very offer is still open: a button never acts on a later defeat or wound."""
    character = context.character(press.character)
    if not context.viewer.sees_numbers(character) or (verb, press.change_number) not in [
        (it.verb, it.change_number) for it in character.sheet.offers()
    ]:
        raise MomentPassed
    return character


def _allies(context: Context, of: Character) -> list[Character]:
    here = context.here(context.cast.scene_of(of))
    if not (allies := [who for who in here if who.id != of.id and not who.npc and not who.sheet.state.down]):
        raise Refusal(f"{of.name} has no ally here who is awake to make a stress check.")
    return allies


@on_button(custom_ids.RollOwed)
async def roll(context: Context, press: custom_ids.RollOwed) -> Answer:
    character = context.character(press.character)
    if press.change_number not in character.sheet.owed_change_numbers():
        raise MomentPassed
    return await perform(context, Resist((character.id,), ((character.id, press.change_number),)))


@on_button(custom_ids.OwnOffer)
async def take_up(context: Context, press: custom_ids.OwnOffer) -> Answer:
    ids = (press.character,)
    match press.verb:
        case "allow":
            _offering(context, press, "last stand")
            return await perform(context, way_back(ids, "last stand", asking=False))
        case "name wound" | "reroll wound" | "reroll stress" as verb:
            _offering(context, press, verb)
            return await perform(context, RollOnTable(ids, verb, press.change_number))
        case "fortune" | "last stand" | "last ditch" as verb:
            _offering(context, press, verb)
            return await perform(context, way_back(ids, verb, asking=not context.gm))
    raise MomentPassed


@on_button(custom_ids.FleetingOffer)
async def condition_roll(context: Context, press: custom_ids.FleetingOffer) -> Answer:
    """It is open until anything else happens to the character."""
    character = context.character(press.character)
    if await context.history.newest_of([character.id]) >= press.change_number:
        raise MomentPassed
    return await perform(context, ConditionRoll((character.id,)))


@on_button(custom_ids.AllyOffer)
async def snap(context: Context, press: custom_ids.AllyOffer) -> Answer:
    """A GM chooses any ally, and a player their own character."""
    character = _offering(context, press, "snap")
    allies = [
        ally
        for ally in _allies(context, character)
        if (context.gm or context.owns(ally)) and press.chosen in (0, ally.id)
    ]
    if not allies:
        raise Refusal(f"That check is for the ally whom {character.name} snaps at. Their player or a GM presses it.")
    if len(allies) > 1:
        return Answer(private=cards.choose_ally(press, context.viewer.visible(allies)))
    return await perform(context, SpreadStress(ids_of(allies), character.id, "snap", press.change_number))


@on_button(custom_ids.AlliesOffer)
async def rouse(context: Context, press: custom_ids.AlliesOffer) -> Answer:
    character = _offering(context, press, "rouse")
    return await perform(
        context, SpreadStress(ids_of(_allies(context, character)), character.id, "rouse", press.change_number)
    )


@on_button(custom_ids.GameButton)
async def game_button(context: Context, press: custom_ids.GameButton) -> Answer:
    if not (action_for := context.game.buttons.get(press.label)):
        raise MomentPassed
    return await perform(context, action_for(context.character(press.character).id))


async def setup(bot: Woundkeeper) -> None:
    """It has no commands. Loading it has registered its buttons."""
