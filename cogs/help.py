"""/help."""

from discord import app_commands
from discord.ext import commands

from bot.answer import Answer
from bot.call import Call, in_server
from bot.cards import campaign as cards
from bot.client import Woundkeeper
from bot.seating import campaign_here
from bot.table import Table
from rules.refusal import Refusal


class Help(commands.Cog):
    @app_commands.command(description="How to start, and the commands that matter in this channel's game")
    @in_server
    async def help(self, call: Call) -> Answer:
        try:
            table = Table(call, await campaign_here(call))
        except Refusal as why:
            return Answer(private=cards.help_without_campaign(str(why)))
        playing = await table.cast.of_player(call.id)
        return Answer(private=cards.help_at_table(table.campaign, table.gm, playing.name if playing else None))


async def setup(bot: Woundkeeper) -> None:
    await bot.add_cog(Help())
