"""What is kept on a sheet beside its tracks: conditions, Fortune and care."""

from discord import app_commands
from discord.ext import commands

from bot.changes.perform import perform
from bot.client import Woundkeeper
from bot.interactions import options as opt
from bot.interactions.answer import Answer
from bot.interactions.context import Context
from bot.interactions.dispatch import in_campaign
from rules.actions.conditions import AddCondition, RemoveCondition
from rules.games.souls.checks import ConditionRoll
from rules.games.two_d20.comeback import ChangeFortune
from rules.games.vim.recovery import SetCare
from rules.games.vim.sheet import Care


class Sheets(commands.Cog):
    condition = app_commands.Group(name="condition", description="Conditions such as poisoned or drained")

    @condition.command(description="Give someone a condition. Souls: each one is a penalty of 1")
    @app_commands.describe(
        name="The condition, such as poisoned",
        target=opt.WHO_OR_YOU,
        duration="When it runs out: 2 rounds, scene, 3 hours, 1d4 days. Default: when it is removed",
    )
    @in_campaign
    async def add(
        self,
        context: Context,
        name: opt.NewCondition,
        target: opt.Targets | None = None,
        duration: opt.ConditionDuration | None = None,
    ) -> Answer:
        return await perform(context, AddCondition(context.ids_in_play(target), name, duration))

    @condition.command(description="Take a condition away")
    @app_commands.describe(name="The condition to remove", target=opt.WHO_OR_YOU)
    @in_campaign
    async def remove(self, context: Context, name: opt.HeldCondition, target: opt.Targets | None = None) -> Answer:
        return await perform(context, RemoveCondition(context.ids_in_play(target), name))

    @condition.command(
        description="Souls: roll a d6 to see whether an effort leaves someone drained",
        extras={"needs": (ConditionRoll,)},
    )
    @app_commands.describe(target=opt.WHO_OR_YOU, roll=opt.ENTERED)
    @in_campaign
    async def check(
        self, context: Context, target: opt.Targets | None = None, roll: opt.Formula | None = None
    ) -> Answer:
        return await perform(context, ConditionRoll(context.ids_in_play(target)), roll=roll)

    @app_commands.command(description="2d20: gain or spend Fortune", extras={"needs": (ChangeFortune,)})
    @app_commands.describe(
        change="1 gains a point and -1 spends one. GM: leave out to reset to the starting amount", target=opt.WHO_OR_YOU
    )
    @in_campaign
    async def fortune(
        self, context: Context, change: opt.Signed | None = None, target: opt.Targets | None = None
    ) -> Answer:
        return await perform(context, ChangeFortune(context.ids_in_play(target), change))

    @app_commands.command(
        description="Vim and Vigor: set how someone spends their days, and so how fast Vim heals",
        extras={"needs": (SetCare,)},
    )
    @app_commands.describe(
        level="Healing is ×0 when strenuous, ×1 low, ×2 in bed rest, ×3 in competent care, ×4 in hospital",
        target=opt.WHO_OR_YOU,
    )
    @in_campaign
    async def care(self, context: Context, level: Care, target: opt.Targets | None = None) -> Answer:
        return await perform(context, SetCare(context.ids_in_play(target), level))


async def setup(bot: Woundkeeper) -> None:
    await bot.add_cog(Sheets())
