"""Who is in a channel's scene."""

from discord import app_commands
from discord.ext import commands

from bot import options as opt
from bot.announce import show
from bot.answer import Answer, Card
from bot.cards import notices
from bot.client import Woundkeeper
from bot.seating import at_table
from bot.sight import Viewer
from bot.table import Table
from data import characters
from rules.refusal import Refusal
from rules.words import listed


class Scene(commands.Cog):
    scene = app_commands.Group(name="scene", description="GM: keep time and the party to those in this channel")

    @scene.command(description="GM: say who is here, so that /time and party in this channel mean only them")
    @app_commands.describe(target="Who is in the scene: names with commas, party, or Thug*")
    @at_table
    async def start(self, table: Table, target: opt.Targets) -> Answer:
        table.require_gm("start a scene")
        members = await table.targets(target)
        await table.call.save(characters.set_scene, table.campaign.id, table.call.place.channel, members)

        def draw(viewer: Viewer) -> Card | None:
            names = [member.name for member in viewer.look(members)]
            return notices.done("A scene begins", f"Here: {listed(names, most=20)}") if names else None

        return show(table, True, draw)

    @scene.command(description="GM: let this channel's scene go, so that /time and party mean everyone again")
    @at_table
    async def end(self, table: Table) -> Answer:
        table.require_gm("end a scene")
        if await table.cast.scene(table.call.place.channel) is None:
            raise Refusal("This channel has no scene. /scene start makes one, and /time scene gives a lull.")
        await table.call.save(characters.set_scene, table.campaign.id, table.call.place.channel, [])
        return Answer(public=notices.done("The scene breaks up", "Here, /time and party mean everyone again."))


async def setup(bot: Woundkeeper) -> None:
    await bot.add_cog(Scene())
