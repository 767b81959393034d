"""Hits, wounds, rolls and ways back."""

from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.cards import notices
from bot.changes.perform import perform
from bot.client import Woundkeeper
from bot.interactions import options as opt
from bot.interactions.answer import Answer
from bot.interactions.context import Context
from bot.interactions.dispatch import in_campaign
from rules.actions.damage import damage_action
from rules.actions.rolls import Check, Resist, resist_oldest
from rules.actions.wounds import RenameWound, lasting_wound
from rules.games.souls.stresses import GiveStress, StressCheck
from rules.games.souls.tending import Tend, who_can_tend
from rules.games.two_d20.comeback import Undefeated, way_back
from rules.games.two_d20.harm import AskWhatInjures
from rules.refusal import Refusal


def _ways_back(context: Context, target: str | None) -> Answer:
    """For a game with no Undefeated: what it has instead."""
    character, game = context.target(target), context.game
    context.viewer.require_numbers(character)
    sheet = character.sheet
    lines = [f"{game.title} has no Undefeated, Last Stand or Last Ditch. {character.name} is {sheet.state}."]
    if sheet.state.down and not sheet.dead:
        lines += game.next_steps(sheet, context.settings)
        if game.has(Tend):
            lines.append(who_can_tend(who for who in context.here(context.cast.scene_of(character)) if not who.npc))
    return Answer(private=notices.done("", *lines))


class Harm(commands.Cog):
    @app_commands.command(description="Apply a hit: the bot takes off soak and works out what follows")
    @app_commands.describe(
        target=opt.WHO,
        amount="Damage before soak: a number or dice, such as 7, 2d6+1 or 5cd vicious 1",
        kind="2d20: aggravated. Vim and Vigor: direct (skips Vigor) or exertion (acting at 0 Vim)",
        soak="Use this soak (armour) in place of the sheet's, for this hit only",
        effects="Rolled real challenge dice? How many showed 5 or 6, for vicious, piercing and the like",
        note=opt.NOTE,
    )
    @in_campaign
    async def damage(
        self,
        context: Context,
        target: opt.Targets,
        amount: opt.Formula,
        kind: opt.DamageKind | None = None,
        soak: opt.Number | None = None,
        effects: opt.Number | None = None,
        note: opt.Note | None = None,
    ) -> Answer:
        action = damage_action(context.game, context.ids_in_play(target), amount, kind, soak, effects)
        return await perform(context, action, note=note)

    @app_commands.command(
        description="Souls: roll a stress check. 2d20: see which hit would injure or defeat",
        extras={"needs": (StressCheck, AskWhatInjures)},
    )
    @app_commands.describe(
        target=opt.WHO_OR_YOU, roll=opt.ENTERED, name="Souls, GM: skip the check and give this stress from the table"
    )
    @in_campaign
    async def stresscheck(
        self,
        context: Context,
        target: opt.Targets | None = None,
        roll: opt.Formula | None = None,
        name: opt.StressName | None = None,
    ) -> Answer:
        ids = context.ids_in_play(target)
        if name is not None:
            return await perform(context, GiveStress(ids, name), roll=roll)
        return await perform(
            context, AskWhatInjures(ids) if context.game.has(AskWhatInjures) else StressCheck(ids), roll=roll
        )

    @app_commands.command(
        description="Name, add or rename an injury (2d20), scar (Vim and Vigor) or lasting wound (Souls)"
    )
    @app_commands.describe(
        target=opt.WHO_OR_YOU,
        name="What it is, such as Cracked ribs. Souls: leave out to roll on the table",
        new="Add another, even though one is still unnamed, or even if it kills",
        replaces="Rename this one, and add nothing",
        kind="2d20: aggravated, for an injury that is slow to heal",
        roll="Souls: rolled the table with real dice? Type the 2d6 total",
        note=opt.NOTE,
    )
    @in_campaign
    async def lastingwound(
        self,
        context: Context,
        target: opt.Targets | None = None,
        name: opt.WoundName | None = None,
        new: bool = False,
        replaces: opt.HeldWound | None = None,
        kind: opt.WoundKind | None = None,
        roll: opt.Formula | None = None,
        note: opt.Note | None = None,
    ) -> Answer:
        if replaces is None:
            return await perform(context, lasting_wound(context.targets(target), name, new, kind), roll=roll, note=note)
        if name is None or new or kind:
            raise Refusal("Replaces renames a wound. Give the new name with it, and leave out new and kind.")
        return await perform(context, RenameWound(context.ids(target), replaces, name), roll=roll, note=note)

    @app_commands.command(description="2d20: come back from defeat. Other games: see the ways back")
    @app_commands.describe(
        target=opt.WHO_OR_YOU, how="2d20: spend Fortune (default), ask for a Last Stand, or make a Last Ditch effort"
    )
    @in_campaign
    async def undefeated(
        self,
        context: Context,
        target: opt.Targets | None = None,
        how: Literal["fortune", "last stand", "last ditch"] | None = None,
    ) -> Answer:
        if not context.game.has(Undefeated):
            return _ways_back(context, target)
        return await perform(context, way_back(context.ids(target), how or "fortune", asking=not context.gm))

    @app_commands.command(
        description="Make the roll you owe: knock-out or dying (Vim and Vigor), zero health (Souls)",
        extras={"needs": (Resist,)},
    )
    @app_commands.describe(target=opt.WHO_OR_YOU, roll=opt.ENTERED)
    @in_campaign
    async def resist(
        self, context: Context, target: opt.Targets | None = None, roll: opt.Formula | None = None
    ) -> Answer:
        return await perform(context, resist_oldest(context.targets(target)), roll=roll)

    @app_commands.command(description="Roll a test, with the character's penalty applied")
    @app_commands.describe(
        score="2d20: the target number. Vim and Vigor: the score to roll. Souls: the trait",
        target=opt.WHO_OR_YOU,
        difficulty="2d20: successes needed (default 1). Vim and Vigor: the goal",
        dice="2d20: how many d20s, from 2 (default) to 5",
        focus="2d20: a die at or under this counts as two successes",
        roll="Rolled real dice? Type the total before modifiers. 2d20: each die, such as 7 19",
    )
    @in_campaign
    async def check(
        self,
        context: Context,
        score: opt.Number,
        target: opt.Targets | None = None,
        difficulty: opt.Number | None = None,
        dice: opt.D20s | None = None,
        focus: opt.Number | None = None,
        roll: opt.Formula | None = None,
    ) -> Answer:
        return await perform(context, Check(context.ids(target), score, difficulty, dice, focus), roll=roll)


async def setup(bot: Woundkeeper) -> None:
    await bot.add_cog(Harm())
