"""Who is in a channel's scene."""

from discord import app_commands
from discord.ext import commands

from bot.changes.perform import perform
from bot.client import Woundkeeper
from bot.features.scenes import from_other_scenes, ids_of, newcomers, scene_here, scene_to_fill
from bot.interactions import options as opt
from bot.interactions.answer import Answer
from bot.interactions.context import Context
from bot.interactions.dispatch import in_campaign
from rules.actions.scenes import EndScene, JoinScene, LeaveScene, StartScene

NO_SCENE = "This channel has no scene. /scene start makes one, and /time scene gives a lull."
WHO = "Names with commas, party, or Thug*. Only a name takes someone out of another scene"


class Scenes(commands.Cog):
    scene = app_commands.Group(name="scene", description="GM: keep time and the party to those in this channel")

    @scene.command(description="GM: say who is here, so that /time, party and all in this channel mean only them")
    @app_commands.describe(target=WHO)
    @in_campaign
    async def start(self, context: Context, target: opt.Targets) -> Answer:
        scene, members = scene_to_fill(context, newcomers(context)), context.targets(target, filling=True)
        ids = ids_of(members)
        leaving = tuple(who.id for who in context.cast.members(scene) if who.id not in ids)
        action = StartScene(ids, scene.id, from_other_scenes(context, scene, members), leaving=leaving)
        return await perform(context, action, new=[scene])

    @scene.command(description="GM: bring more characters into this channel's scene or fight")
    @app_commands.describe(target=WHO)
    @in_campaign
    async def add(self, context: Context, target: opt.Targets) -> Answer:
        scene, joining = scene_here(context, NO_SCENE), context.targets(target, filling=True)
        return await perform(context, JoinScene(ids_of(joining), scene.id, from_other_scenes(context, scene, joining)))

    @scene.command(description="GM: take characters out of this channel's scene or fight")
    @app_commands.describe(target=opt.WHO)
    @in_campaign
    async def remove(self, context: Context, target: opt.Targets) -> Answer:
        scene = scene_here(context, NO_SCENE)
        return await perform(context, LeaveScene(context.ids(target), scene.id))

    @scene.command(description="GM: let this channel's scene go")
    @in_campaign
    async def end(self, context: Context) -> Answer:
        return await perform(context, EndScene((), scene_here(context, NO_SCENE).id))


async def setup(bot: Woundkeeper) -> None:
    await bot.add_cog(Scenes())
