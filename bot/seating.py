"""Seating a caller at the right campaign's table, and the decorators by which commands and buttons ask for that."""

from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Concatenate

from bot.answer import Answer
from bot.call import Call, Caller, Cog, Handler, Interaction, Options, attend
from bot.table import Table
from data import campaigns
from data.campaigns import Campaign
from rules.refusal import Refusal


async def campaign_here(caller: Caller) -> Campaign:
    return await campaigns.linked_to(caller.db, caller.place) or await _campaign_without_link(caller)


async def _campaign_without_link(caller: Caller) -> Campaign:
    choices = await campaigns.in_server(caller.db, caller.place.server)
    if not choices:
        raise Refusal("There is no campaign here yet. Someone who manages the server starts one with /campaign create.")
    if len(choices) > 1:
        playing = await campaigns.played_in(caller.db, caller.place.server, caller.id)
        choices = [campaign for campaign in choices if campaign.id in playing or caller.is_gm(campaign)]
    if len(choices) != 1:
        raise Refusal(
            "This server has several campaigns, and this channel belongs to none of them. "
            "Go to your campaign's channel, or have a GM use /campaign link here."
        )
    return choices[0]


def at_table(command: Callable[Concatenate[Cog, Table, Options], Awaitable[Answer]]) -> Handler[Cog, Options]:
    """For a command in this channel's campaign. It runs under the server's lock, and is answered after it."""

    @wraps(command)
    async def handler(cog: Cog, interaction: Interaction, /, *args: Options.args, **options: Options.kwargs) -> None:
        async def work(call: Call) -> Answer:
            async with call.lock:
                campaign, named = await campaigns.linked_with(call.db, call.place, str(options.get("target") or ""))
                table = Table(call, campaign or await _campaign_without_link(call), named)
                return await command(cog, table, *args, **options)

        await attend(interaction, work)

    return handler


def on_card(
    button: Callable[Concatenate[Cog, Table, Options], Awaitable[Answer]],
) -> Handler[Cog, Concatenate[int, Options]]:
    """For a button, whose first id is its campaign's. A click that saves something spends it."""

    async def handler(
        cog: Cog, interaction: Interaction, campaign_id: int, /, *args: Options.args, **options: Options.kwargs
    ) -> None:
        async def work(call: Call) -> Answer:
            async with call.lock:
                campaign = await campaigns.linked_to(call.db, call.place)
                if not campaign or campaign.id != campaign_id:
                    campaign = await campaigns.by_id(call.db, call.place.server, campaign_id)
                if not campaign:
                    raise Refusal("That button belongs to a campaign that is no longer here.")
                answer = await button(cog, Table(call, campaign), *args, **options)
            answer.spends_button = call.saved
            return answer

        await attend(interaction, work)

    return handler
