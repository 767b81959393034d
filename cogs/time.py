"""Moving game time."""

from discord import app_commands
from discord.ext import commands

from bot import options as opt
from bot.answer import Answer
from bot.client import Woundkeeper
from bot.seating import at_table
from bot.table import Table
from bot.turn import Turn
from rules import clock
from rules.character import Character
from rules.refusal import Refusal

FOR_WHOM = "For whom: a name, party, Thug* or a list. Default: this channel's scene, else everyone"


async def _covered(table: Table, target: str | None) -> list[Character]:
    table.require_gm("move time")
    covered = await (table.present() if target is None else table.targets(target))
    if not covered:
        raise Refusal("There is nobody here for time to pass for. See /character create, or /scene end.")
    return covered


async def _pass(table: Table, target: str | None, step: clock.Step) -> Answer:
    covered, turn = await _covered(table, target), Turn(table, "time")
    return await turn.apply(covered, lambda: turn.draft.pass_time(covered, step))


class Time(commands.Cog):
    time = app_commands.Group(name="time", description="GM: move game time, and with it bleeding, waking and healing")

    @time.command(description="GM: pass combat rounds. Vim and Vigor: the dying bleed and knock-outs wear off")
    @app_commands.describe(count="How many rounds (default 1). They stop when someone owes a roll", target=FOR_WHOM)
    @at_table
    async def round(self, table: Table, count: opt.Rounds = 1, target: opt.Targets | None = None) -> Answer:
        covered, turn = await _covered(table, target), Turn(table, "time")
        return await turn.apply(covered, lambda: turn.draft.pass_rounds(covered, count))

    @time.command(description="GM: end the scene. A lull clears stress (2d20) and restores Vigor (Vim and Vigor)")
    @app_commands.describe(lull="Is there a breather before the next scene? Default: yes", target=FOR_WHOM)
    @at_table
    async def scene(self, table: Table, lull: bool = True, target: opt.Targets | None = None) -> Answer:
        return await _pass(table, target, clock.scene_end(lull))

    @time.command(description="GM: end the scene and rest for an hour. Souls: this ends being drained")
    @app_commands.describe(target=FOR_WHOM)
    @at_table
    async def rest(self, table: Table, target: opt.Targets | None = None) -> Answer:
        return await _pass(table, target, clock.REST)

    @time.command(description="GM: sleep for eight hours and end the day, with a day's healing")
    @app_commands.describe(target=FOR_WHOM)
    @at_table
    async def night(self, table: Table, target: opt.Targets | None = None) -> Answer:
        return await _pass(table, target, clock.NIGHT)

    @time.command(name="pass", description="GM: let minutes, days or years go by, with all that heals or worsens")
    @app_commands.describe(
        duration="How long, such as 45m, 2 hours, 1d 12h or 2 weeks",
        rested="Souls: do they get their nights' rest, which eases stress? Default: yes",
        target=FOR_WHOM,
    )
    @at_table
    async def pass_(
        self, table: Table, duration: opt.Formula, rested: bool = True, target: opt.Targets | None = None
    ) -> Answer:
        return await _pass(table, target, clock.passing(clock.parse_duration(duration), rested))


async def setup(bot: Woundkeeper) -> None:
    await bot.add_cog(Time())
