"""Erasing oneself from a server."""

from discord import app_commands
from discord.ext import commands

from bot import confirmation
from bot.answer import Answer
from bot.call import Call, in_server
from bot.cards import notices
from bot.client import Woundkeeper
from data import campaigns, erasure


class ForgetMe(commands.Cog):
    @app_commands.command(description="Erase your characters, their history and your id from this server")
    @in_server
    async def forgetme(self, call: Call) -> Answer:
        loss = "Your characters in every campaign here, their history, your notes and your id go for good."
        card = notices.warning("Erase you from this server?", loss)
        return Answer(private=card._replace(buttons=[confirmation.button("forget")]))

    @in_server
    async def forget(self, call: Call) -> Answer:
        confirmation.use_up(call.interaction)
        async with call.lock:
            of_server = await campaigns.in_server(call.db, call.place.server)
            await call.save(erasure.forget, of_server, call.member.id)
        for campaign in of_server:
            if campaign.has_board:
                call.bot.boards.refresh(campaign.id)
        left = "Cards already posted stay in their channels. The host's backups let go of you within seven days."
        return Answer(in_place=notices.done("You are forgotten here", left))


async def setup(bot: Woundkeeper) -> None:
    await bot.add_cog(cog := ForgetMe())
    bot.buttons["forget"] = cog.forget
