"""Reminding those whom a fight or an owed roll waits for, and rolling for them."""

import math

from bot.cards import fight, follow_ups, notices
from bot.changes import audience, pings
from bot.changes.perform import perform
from bot.features.scenes import fight_pressed, ids_of
from bot.interactions.context import Context
from bot.interactions.dispatch import on_button
from bot.interactions.reply import Reply
from bot.ui import custom_ids
from data import reminders
from rules.actions.rolls import Resist, resist_oldest
from rules.core.character import Character
from rules.refusal import MomentPassed, Refusal
from rules.text.words import counted

BETWEEN_REMINDERS = 3600  # seconds, for a player


async def _take_players_turn(context: Context) -> None:
    """Record a player's reminder, and refuse one that comes too soon after their last."""
    request, campaign = context.request, context.campaign.id
    now = request.at
    if (wait := await request.db.read_together(reminders.last, campaign, request.user) + BETWEEN_REMINDERS - now) > 0:
        raise Refusal(f"You can remind the table once an hour. Wait {counted(math.ceil(wait / 60), 'minute')}.")
    request.responder.refuse_if_expired()
    await request.db.write(reminders.note, campaign, request.user, now)


@on_button(custom_ids.Remind)
async def remind(context: Context, press: custom_ids.Remind) -> Reply:
    scene = fight_pressed(context, press)
    players = [who for who in context.here(scene) if not who.npc]
    if context.settings.pace != "post":
        context.require_gm("remind the table")
    if not (context.gm or any(map(context.owns, players))):
        raise Refusal("Only a GM or a player in this fight can remind the table.")
    waiting = [who for who in players if who.yet_to_act]
    owing = [who for who in players if who.sheet.owed_change_numbers()]
    visible = context.onlooker.visible
    card = fight.reminder(visible(waiting), visible(owing), context.campaign, press.scene)
    if context.gm:
        if not (waiting or owing):
            raise Refusal("There is nobody to remind. No player has a turn left, and none owes a roll.")
        card = pings.pinging(context.request, card, pings.owners([*waiting, *owing]))
        return await audience.to_their_table(context, card, players[0])
    gms = pings.Gms() if waiting or owing else await pings.gm_of(context, scene)
    card = pings.pinging(context.request, card, pings.owners([*waiting, *owing]), gms)
    if not (card.pings or card.role_pings):
        raise Refusal("There is nobody else to remind." + (" The fight waits for you." if waiting or owing else ""))
    await _take_players_turn(context)
    return Reply(public=card)


def _still_owing(context: Context, packed: str) -> list[Character]:
    characters = (context.cast.characters.get(id_) for id_ in custom_ids.unpacked(packed))
    if not (owing := [who for who in characters if who and who.sheet.owed_change_numbers()]):
        raise MomentPassed
    return owing


@on_button(custom_ids.RollForThem)
async def roll_for_them(context: Context, press: custom_ids.RollForThem) -> Reply:
    context.require_gm("roll for someone else")
    owing = _still_owing(context, press.characters)
    rolls = tuple(
        (who.id, change_number)
        for who in owing
        for change_number in who.sheet.owed_change_numbers()
        if change_number <= press.last_change
    )
    if not rolls:
        raise MomentPassed
    return await perform(context, Resist(ids_of(owing), rolls))


@on_button(custom_ids.RemindOfRolls)
async def remind_of_rolls(context: Context, press: custom_ids.RemindOfRolls) -> Reply:
    context.require_gm("remind the table")
    if not (owing := [who for who in _still_owing(context, press.characters) if not who.npc]):
        raise Refusal("Only NPCs owe those rolls now, so there is nobody to remind. Press Roll for them.")
    card = fight.reminder([], context.onlooker.visible(owing), context.campaign)
    return await audience.to_their_table(context, pings.pinging(context.request, card, pings.owners(owing)), owing[0])


@on_button(custom_ids.RollInFight)
async def roll_in_fight(context: Context, press: custom_ids.RollInFight) -> Reply:
    """Make the caller's owed roll. A GM who owes none rolls for the one who does, or chooses among several."""
    owing = [who for who in context.here(fight_pressed(context, press)) if who.sheet.owed_change_numbers()]
    theirs = list(filter(context.owns, owing)) or (owing if context.gm else [])
    if not theirs:
        raise Refusal("None of your characters owes a roll." if owing else "Nobody owes a roll now.")
    if len(theirs) == 1:
        return await perform(context, resist_oldest(theirs))
    seen = context.viewer.visible(theirs)
    buttons = [follow_ups.buttons(context.campaign, who, named=True)[0] for who in seen]
    return Reply(private=notices.done("Roll for whom?")._replace(buttons=buttons))
