"""Asking without changing anything."""

import asyncio

from discord import app_commands
from discord.ext import commands

from bot import options as opt
from bot.announce import show
from bot.answer import Answer, Card
from bot.call import Call, in_server
from bot.cards import notices, roster, status
from bot.client import Woundkeeper
from bot.seating import at_table, on_card
from bot.sight import Viewer
from bot.table import Table
from rules.dice import Dice, parse
from rules.odds import odds_of_hit

SHARE = "Show it to the whole channel. Default: only to you"


class Lookup(commands.Cog):
    @app_commands.command(description="See a character's tracks, penalty, owed rolls and time to recover")
    @app_commands.describe(target="Whose. Default: your character", share=SHARE)
    @at_table
    async def status(self, table: Table, target: opt.Target | None = None, share: bool = False) -> Answer:
        character = await table.target(target)

        def draw(viewer: Viewer) -> Card | None:
            return next((status.card(seen, table.campaign) for seen in viewer.look([character])), None)

        return show(table, share, draw)

    @app_commands.command(description="See everyone in the campaign, worst off first")
    @app_commands.describe(share=SHARE)
    @at_table
    async def party(self, table: Table, share: bool = False) -> Answer:
        everyone = await table.cast.everyone()
        return show(table, share, lambda viewer: roster.page(table.campaign, viewer.look(everyone)))

    @on_card
    async def turn_party_page(self, table: Table, number: int) -> Answer:
        """A shared list stays fit for everyone, whoever turns its pages."""
        message = table.call.interaction.message
        viewer = table.viewer if message and message.flags.ephemeral else table.onlooker
        return Answer(in_place=roster.page(table.campaign, viewer.look(await table.cast.everyone()), number))

    @app_commands.command(description="See the exact chance that a hit injures, drops or kills, without applying it")
    @app_commands.describe(
        target="Who would be hit",
        amount="Damage before soak: a number or dice, such as 2d6+1",
        kind="2d20: aggravated. Vim and Vigor: direct or exertion",
    )
    @at_table
    async def odds(
        self, table: Table, target: opt.Target, amount: opt.Formula, kind: opt.DamageKind | None = None
    ) -> Answer:
        character, hit = await table.target(target), parse(amount)
        table.viewer.require_numbers(character)
        chances = await asyncio.to_thread(odds_of_hit, character, hit, kind, table.settings)
        return Answer(private=status.odds(character.name, " ".join(filter(None, [str(hit), kind, "damage"])), chances))

    @app_commands.command(description="Roll dice for everyone to see")
    @app_commands.describe(dice="Such as d20, 2d6+1 or 5cd (2d20 challenge dice)")
    @in_server
    async def roll(self, call: Call, dice: opt.Formula) -> Answer:
        roll = Dice(call.bot.random).amount(parse(dice))
        return Answer(public=notices.done(f"Rolled {roll.total}", str(roll)))


async def setup(bot: Woundkeeper) -> None:
    await bot.add_cog(cog := Lookup())
    bot.buttons["party"] = cog.turn_party_page
