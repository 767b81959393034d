"""/time, and the buttons for when an owed roll holds it up."""

from discord import app_commands
from discord.ext import commands

from bot.cards import fight
from bot.changes import audience
from bot.changes.perform import perform
from bot.features.scenes import ids_of, time_step
from bot.interactions import options as opt
from bot.interactions.answer import Answer
from bot.interactions.context import Context
from bot.interactions.dispatch import in_campaign, on_button
from bot.ui import custom_ids
from rules.actions.rolls import Resist
from rules.actions.time import PassRounds, PassSpan, PassUntil
from rules.core.character import Character
from rules.core.targets import Found
from rules.refusal import MomentPassed, Refusal

FOR_WHOM = "For whom: a name, party, Thug* or a list. Default: this channel's scene, else everyone in none"
RESTED = "Do they rest? If not, Souls eases no stress, and Vim heals as in low care at best. Default: yes"
Day = app_commands.Range[int, 2, 10_000_000]


def _time_targets(context: Context, target: str | None) -> Found:
    found = context.finder().everyone() if target is None else context.find_with_dead(target)
    if not found.characters:
        hint = "See /character create, or /scene end."
        if found.left_out:
            hint = "Those in another channel's scene are left out, unless you name them."
        raise Refusal(f"There is nobody here for time to pass for. {hint}")
    return found


class Time(commands.Cog):
    time = app_commands.Group(name="time", description="GM: move game time, and with it bleeding, waking and healing")

    @time.command(
        description="GM: pass combat rounds, with their bleeding, timers and persistent damage", extras=opt.GM_ONLY
    )
    @app_commands.describe(count="How many rounds (default 1). They stop when someone owes a roll", target=FOR_WHOM)
    @in_campaign
    async def round(self, context: Context, count: opt.Rounds = 1, target: opt.Targets | None = None) -> Answer:
        scene = context.scene
        whole_fight = scene.id if scene and scene.round and target is None else 0
        found = _time_targets(context, target)
        return await perform(context, PassRounds(found.ids, count, whole_fight), found)

    @time.command(
        description="GM: end the scene. A lull clears stress (2d20) and restores Vigor (Vim and Vigor)",
        extras=opt.GM_ONLY,
    )
    @app_commands.describe(lull="Is there a breather before the next scene? Default: yes", target=FOR_WHOM)
    @in_campaign
    async def scene(self, context: Context, lull: bool = True, target: opt.Targets | None = None) -> Answer:
        found = _time_targets(context, target)
        return await perform(context, time_step(context, found.characters, "lull" if lull else "scene"), found)

    @time.command(
        description="GM: end the scene and rest for an hour. Souls: this ends being drained", extras=opt.GM_ONLY
    )
    @app_commands.describe(target=FOR_WHOM)
    @in_campaign
    async def rest(self, context: Context, target: opt.Targets | None = None) -> Answer:
        found = _time_targets(context, target)
        return await perform(context, time_step(context, found.characters, "rest"), found)

    @time.command(description="GM: sleep for eight hours and end the day, with a day's healing", extras=opt.GM_ONLY)
    @app_commands.describe(target=FOR_WHOM)
    @in_campaign
    async def night(self, context: Context, target: opt.Targets | None = None) -> Answer:
        found = _time_targets(context, target)
        return await perform(context, time_step(context, found.characters, "night"), found)

    @time.command(
        name="pass",
        description="GM: let minutes, days or years go by, with all that heals or worsens",
        extras=opt.GM_ONLY,
    )
    @app_commands.describe(
        duration="How long, such as 45m, 2 hours, 1d 12h, 2 weeks or 1d4 days", rested=RESTED, target=FOR_WHOM
    )
    @in_campaign
    async def pass_(
        self, context: Context, duration: opt.Formula, rested: bool = True, target: opt.Targets | None = None
    ) -> Answer:
        found = _time_targets(context, target)
        return await perform(context, PassSpan(found.ids, duration, rested), found)

    @time.command(
        description="GM: bring each character to the start of a day, however far behind they are", extras=opt.GM_ONLY
    )
    @app_commands.describe(day="The day's number, as /status shows it", rested=RESTED, target=FOR_WHOM)
    @in_campaign
    async def until(self, context: Context, day: Day, rested: bool = True, target: opt.Targets | None = None) -> Answer:
        found = _time_targets(context, target)
        return await perform(context, PassUntil(found.ids, day, rested), found)


def _still_owing(context: Context, packed: str) -> list[Character]:
    characters = (context.cast.characters.get(id_) for id_ in custom_ids.unpacked(packed))
    if not (owing := [who for who in characters if who and who.sheet.owed_change_numbers()]):
        raise MomentPassed
    return owing


@on_button(custom_ids.RollForThem)
async def roll_for_them(context: Context, press: custom_ids.RollForThem) -> Answer:
    context.require_gm("roll for someone else")
    owing = _still_owing(context, press.characters)
    rolls = tuple(
        (who.id, change_number)
        for who in owing
        for change_number in who.sheet.owed_change_numbers()
        if change_number <= press.last_change
    )
    if not rolls:
        raise MomentPassed
    return await perform(context, Resist(ids_of(owing), rolls))


@on_button(custom_ids.RemindOfRolls)
async def remind(context: Context, press: custom_ids.RemindOfRolls) -> Answer:
    context.require_gm("remind the table")
    owing = [who for who in _still_owing(context, press.characters) if not who.npc]
    card = fight.reminder([], context.onlooker.visible(owing), context.campaign)._replace(pings=audience.owners(owing))
    return await audience.to_their_table(context, card, owing[0])
