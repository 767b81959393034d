"""Passing time, with a way on for those whom a step waits for or leaves out."""

import secrets

from bot.cards import notices
from bot.changes.pending import next_number
from bot.changes.perform import perform
from bot.interactions.answer import Answer
from bot.interactions.context import Context
from bot.ui import custom_ids
from bot.ui.card import Button, Card, primary
from rules.actions.time import MovesTime
from rules.core.targets import Found
from rules.refusal import RollsOwed
from rules.values import replace


async def pass_time(
    context: Context, action: MovesTime, found: Found | None = None, quiet: bool = False, earlier: int = 0
) -> Answer:
    buttons = []
    if found and context.onlooker.visible(found.left_out):
        action = replace(action, left_out=tuple(who.id for who in found.left_out))
        buttons.append(Button("Include them", custom_ids.IncludeThem(context.campaign.id, next_number(context))))
    try:
        return await perform(context, action, found, quiet=quiet, earlier=earlier, buttons=buttons)
    except RollsOwed as owed:
        return Answer(private=_held_up(context, action, owed))


def _held_up(context: Context, action: MovesTime, owed: RollsOwed) -> Card:
    campaign, last_change, who = context.campaign.id, context.state.last_change, custom_ids.packed(owed.characters)
    buttons = [
        primary("Roll for them", custom_ids.RollForThem(campaign, last_change, who)),
        Button("Remind", custom_ids.RemindOfRolls(campaign, who)),
    ]
    if others := tuple(id_ for id_ in action.targets if id_ not in owed.characters):
        key = secrets.randbelow(10**9)
        context.request.services.held_steps[campaign, key] = replace(
            action, targets=others, left_behind=tuple(owed.characters)
        )
        buttons.append(Button("Leave them behind", custom_ids.LeaveBehind(campaign, last_change, key)))
    return notices.refusal(owed)._replace(buttons=buttons)
