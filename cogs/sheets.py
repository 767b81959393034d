"""What is kept on a sheet beside its tracks: conditions, Fortune and care."""

from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot import options as opt
from bot.answer import Answer
from bot.client import Woundkeeper
from bot.seating import at_table
from bot.table import Table
from bot.turn import Turn


class Sheets(commands.Cog):
    condition = app_commands.Group(name="condition", description="Conditions such as poisoned or drained")

    @condition.command(description="Give someone a condition. Souls: each one is a penalty of 1")
    @app_commands.describe(name="The condition, such as poisoned", target=opt.WHO_OR_YOU)
    @at_table
    async def add(self, table: Table, name: opt.NewCondition, target: opt.Targets | None = None) -> Answer:
        targets = await table.own_targets(target)
        return await Turn(table, "condition").play(targets, lambda sheet, move: sheet.add_condition(name, move))

    @condition.command(description="Take a condition away")
    @app_commands.describe(name="The condition to remove", target=opt.WHO_OR_YOU)
    @at_table
    async def remove(self, table: Table, name: opt.HeldCondition, target: opt.Targets | None = None) -> Answer:
        targets = await table.own_targets(target)
        return await Turn(table, "condition").play(targets, lambda sheet, move: sheet.remove_condition(name, move))

    @condition.command(description="Souls: roll a d6 to see whether an effort leaves someone drained")
    @app_commands.describe(target=opt.WHO_OR_YOU, roll=opt.ENTERED)
    @at_table
    async def check(self, table: Table, target: opt.Targets | None = None, roll: opt.Formula | None = None) -> Answer:
        targets = await table.own_targets(target)
        return await Turn(table, "roll", roll).play(targets, lambda sheet, move: sheet.condition_roll(move))

    @app_commands.command(description="2d20: gain or spend Fortune")
    @app_commands.describe(
        change="1 gains a point and -1 spends one. GM: leave out to reset to the starting amount", target=opt.WHO_OR_YOU
    )
    @at_table
    async def fortune(
        self, table: Table, change: opt.Signed | None = None, target: opt.Targets | None = None
    ) -> Answer:
        targets = await table.own_targets(target)
        return await Turn(table, "edit").play(targets, lambda sheet, move: sheet.change_fortune(change, move))

    @app_commands.command(description="Vim and Vigor: set how someone spends their days, and so how fast Vim heals")
    @app_commands.describe(
        level="Healing is ×0 when strenuous, ×1 low, ×2 in bed rest, ×3 in competent care, ×4 in hospital",
        target=opt.WHO_OR_YOU,
    )
    @at_table
    async def care(
        self,
        table: Table,
        level: Literal["strenuous", "low", "bed rest", "competent", "hospital"],
        target: opt.Targets | None = None,
    ) -> Answer:
        targets = await table.own_targets(target)
        return await Turn(table, "edit").play(targets, lambda sheet, move: sheet.set_care(level, move))


async def setup(bot: Woundkeeper) -> None:
    await bot.add_cog(Sheets())
