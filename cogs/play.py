"""The moves of a fight."""

from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot import options as opt
from bot.answer import Answer
from bot.client import Woundkeeper
from bot.seating import at_table
from bot.table import Table
from bot.turn import Turn
from rules.character import party
from rules.move import Check, Hit
from rules.refusal import Refusal


class Play(commands.Cog):
    @app_commands.command(description="Apply a hit: the bot takes off soak and works out what follows")
    @app_commands.describe(
        target=opt.WHO,
        amount="Damage before soak: a number or dice, such as 7, 2d6+1 or 5cd",
        kind="2d20: aggravated. Vim and Vigor: direct (skips Vigor) or exertion (acting at 0 Vim)",
        soak="Use this soak (armour) in place of the sheet's, for this hit only",
        note="What it was, for the card and the history",
    )
    @at_table
    async def damage(
        self,
        table: Table,
        target: opt.Targets,
        amount: opt.Formula,
        kind: opt.DamageKind | None = None,
        soak: opt.Number | None = None,
        note: opt.Note | None = None,
    ) -> Answer:
        targets = await table.targets(target)
        table.require_own([character for character in targets if not character.npc])
        turn = Turn(table, "damage", note=note)
        hit = Hit(turn.amount(amount, "To take damage away, use /heal or /undo."), kind, soak)
        return await turn.play(targets, lambda sheet, move: sheet.damage(hit, move))

    @app_commands.command(description="Heal by an amount, or with none: cure, recover or tend as the rules say")
    @app_commands.describe(
        target=opt.WHO,
        amount="How much: a number or dice. Leave out for Recovery (Vim and Vigor) or tending (Souls)",
        kind="What heals: a track, or a wound by name. Default: stress (2d20), Vigor (Vim), health (Souls)",
        healer="Souls: who does the tending. Default: your character",
        outcome="Souls: how the tending went, if you rolled it your own way",
        roll="Souls: rolled the tending with real dice? Type the total before modifiers",
    )
    @at_table
    async def heal(
        self,
        table: Table,
        target: opt.Targets,
        amount: opt.Formula | None = None,
        kind: opt.HealKind | None = None,
        healer: opt.Target | None = None,
        outcome: Literal["success", "failure"] | None = None,
        roll: opt.Formula | None = None,
    ) -> Answer:
        targets = await table.targets(target)
        turn = Turn(table, "heal", roll)
        if amount is None and targets[0].sheet.is_tending(kind):
            carer = await table.healer(healer)
            return await turn.apply(targets, lambda: turn.draft.tend(carer, targets, outcome))
        if healer or outcome:
            raise Refusal(
                "Healer and outcome are for tending in Souls of the Chaos, with no amount or kind. Leave them out."
            )
        table.require_own(targets)
        if amount is None:
            return await turn.play(targets, lambda sheet, move: sheet.treat(kind, move))
        points = turn.amount(amount, "To hurt someone, use /damage.")
        return await turn.play(targets, lambda sheet, move: sheet.heal(points, kind, move))

    @app_commands.command(description="Souls: roll a stress check. 2d20: see which hit would injure or defeat")
    @app_commands.describe(
        target=opt.WHO_OR_YOU, roll=opt.ENTERED, name="Souls, GM: skip the check and give this stress from the table"
    )
    @at_table
    async def stresscheck(
        self,
        table: Table,
        target: opt.Targets | None = None,
        roll: opt.Formula | None = None,
        name: opt.StressName | None = None,
    ) -> Answer:
        targets = await table.own_targets(target)
        return await Turn(table, "roll", roll).play(targets, lambda sheet, move: sheet.stress_check(name, move))

    @app_commands.command(description="Name or add an injury (2d20), a scar (Vim and Vigor) or a lasting wound (Souls)")
    @app_commands.describe(
        target=opt.WHO_OR_YOU,
        name="What it is, such as Cracked ribs. Souls: leave out to roll on the table",
        new="2d20, Souls: add another, even though one is still unnamed",
        kind="2d20: aggravated, for an injury that is slow to heal",
        roll="Souls: rolled the table with real dice? Type the 2d6 total",
    )
    @at_table
    async def lastingwound(
        self,
        table: Table,
        target: opt.Targets | None = None,
        name: opt.WoundName | None = None,
        new: bool = False,
        kind: opt.WoundKind | None = None,
        roll: opt.Formula | None = None,
    ) -> Answer:
        targets = await table.own_targets(target)
        turn = Turn(table, "wound", roll)
        return await turn.play(targets, lambda sheet, move: sheet.lasting_wound(name, new, kind, move))

    @app_commands.command(description="2d20: come back from defeat. Other rule sets: see the ways back")
    @app_commands.describe(
        target=opt.WHO_OR_YOU, how="2d20: spend Fortune (default), ask for a Last Stand, or make a Last Ditch effort"
    )
    @at_table
    async def undefeated(
        self,
        table: Table,
        target: opt.Targets | None = None,
        how: Literal["fortune", "last stand", "last ditch"] | None = None,
    ) -> Answer:
        targets = await table.own_targets(target)
        allies = {ally.name: ally.sheet for ally in party(await table.present())}
        return await Turn(table, "comeback").play(targets, lambda sheet, move: sheet.come_back(how, allies, move))

    @app_commands.command(description="Make the roll you owe: knock-out or dying (Vim and Vigor), zero health (Souls)")
    @app_commands.describe(target=opt.WHO_OR_YOU, roll=opt.ENTERED)
    @at_table
    async def resist(self, table: Table, target: opt.Targets | None = None, roll: opt.Formula | None = None) -> Answer:
        targets = await table.own_targets(target)
        return await Turn(table, "roll", roll).play(targets, lambda sheet, move: sheet.resist(None, move))

    @app_commands.command(description="Roll a test, with the character's penalty applied")
    @app_commands.describe(
        score="2d20: the target number. Vim and Vigor: the score to roll. Souls: the trait",
        target=opt.WHO_OR_YOU,
        difficulty="2d20: successes needed (default 1). Vim and Vigor: the goal",
        dice="2d20: how many d20s, from 2 (default) to 5",
        focus="2d20: a die at or under this counts as two successes",
        roll="Rolled real dice? Type the total before modifiers. 2d20: each die, such as 7 19",
    )
    @at_table
    async def check(
        self,
        table: Table,
        score: opt.Number,
        target: opt.Targets | None = None,
        difficulty: opt.Number | None = None,
        dice: app_commands.Range[int, 2, 5] | None = None,
        focus: opt.Number | None = None,
        roll: opt.Formula | None = None,
    ) -> Answer:
        targets, turn = await table.own_targets(target), Turn(table, "roll", roll)
        return await turn.apply(targets, lambda: turn.draft.check(targets, Check(score, difficulty, dice, focus)))


async def setup(bot: Woundkeeper) -> None:
    await bot.add_cog(Play())
