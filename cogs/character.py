"""Making, correcting and removing characters."""

from collections.abc import Callable
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot import options as opt
from bot.answer import Answer
from bot.cards import notices
from bot.client import Woundkeeper
from bot.seating import at_table
from bot.table import Table
from bot.turn import Turn
from data import characters
from rules import dice, editing
from rules.casting import Casting
from rules.games import RULE_SETS, AnySheet
from rules.move import Move
from rules.refusal import Refusal
from rules.souls.sheet import Souls
from rules.two_d20.sheet import TwoD20
from rules.vim.sheet import Vim

IN_EVERY_GAME = {
    "name": "The character's name",
    "soak": "Armour: taken off every hit. Default 0",
    "owner": "GM: the member who plays this character. Default: you",
    "npc": "GM: make an NPC, whose numbers players do not see",
    "count": "GM: make this many numbered NPCs: Thug 1, Thug 2 and so on",
    "hidden": "GM: make an NPC that players cannot see at all",
}


async def _create(
    table: Table, rules: str, casting: Casting, make: Callable[[Move], AnySheet], roll: str | None = None
) -> Answer:
    campaign = table.campaign
    if RULE_SETS[rules] is not campaign.rule_set:
        raise Refusal(f"{campaign.name} plays {campaign.rule_set.TITLE}. Use /character create {campaign.rules}.")
    if casting.needs_gm(table.call.id):
        table.require_gm("make NPCs or other people's characters")
    taken = [character.name for character in await table.cast.everyone()] if casting.copies else []
    turn = Turn(table, "create", roll)
    turn.draft.create(casting.parts(table.call.id, taken), await characters.last_id(table.call.db, campaign.id), make)
    return await turn.finish()


def _id(owner: discord.User | None) -> str | None:
    return str(owner.id) if owner else None


class Character(commands.Cog):
    character = app_commands.Group(name="character", description="Make, correct, switch and delete characters")
    create = app_commands.Group(name="create", description="Make a character", parent=character)

    @create.command(name="2d20", description="Make a character for a 2d20 campaign")
    @app_commands.describe(
        stress="How many stress boxes. Needed, except for a minion",
        health="How many injury boxes. Default 3",
        fortune="Fortune to start with. Default 3, or 0 for an NPC",
        tier="GM: make an NPC with 1 injury box (minion), 2 (minor), 3 (threat) or 4 (supernatural)",
        **IN_EVERY_GAME,
    )
    @at_table
    async def create_2d20(
        self,
        table: Table,
        name: opt.Name,
        stress: opt.Number | None = None,
        health: opt.Positive | None = None,
        soak: opt.Number = 0,
        fortune: app_commands.Range[int, 0, 5] | None = None,
        tier: Literal["minion", "minor", "threat", "supernatural"] | None = None,
        owner: discord.User | None = None,
        npc: bool | None = None,
        count: opt.Copies | None = None,
        hidden: bool | None = None,
    ) -> Answer:
        casting = Casting(name, _id(owner), npc, count, hidden, npc_stats=tier is not None)
        return await _create(
            table, "2d20", casting, lambda move: TwoD20.create(stress, health, soak, fortune, tier, move.npc)
        )

    @create.command(name="vim", description="Make a character for a Vim and Vigor campaign")
    @app_commands.describe(
        vim="Maximum Vim: true health",
        vigor="Maximum Vigor: a number, or the five physical stats as a sum, such as 12+10+14+12+12",
        resist="The Physical Resist score, rolled against knock-out and death",
        fortitude="Fortitude: each full 10 heals 1 more Vim a day. Default 0",
        recovery="The Vigor that one Recovery action restores",
        **IN_EVERY_GAME,
    )
    @at_table
    async def create_vim(
        self,
        table: Table,
        name: opt.Name,
        vim: opt.Positive,
        vigor: opt.Formula,
        resist: opt.Number,
        fortitude: opt.Number = 0,
        recovery: opt.Number = 0,
        soak: opt.Number = 0,
        owner: discord.User | None = None,
        npc: bool | None = None,
        count: opt.Copies | None = None,
        hidden: bool | None = None,
    ) -> Answer:
        sheet = Vim.create(vim, dice.parse_sum(vigor, "Vigor"), resist, fortitude, recovery, soak)
        return await _create(table, "vim", Casting(name, _id(owner), npc, count, hidden), lambda _: sheet)

    @create.command(name="souls", description="Make a character for a Souls of the Chaos campaign")
    @app_commands.describe(
        health="Max health, if you know it. Default: the bot rolls 2d6 plus the modifier",
        modifier="Added to the roll for max health",
        flat="Take 12 plus the modifier in place of rolling",
        instinct="An empath's instinct trait. Leave out for anyone else",
        roll="Rolled max health with real dice? Type the 2d6 total",
        **IN_EVERY_GAME,
    )
    @at_table
    async def create_souls(
        self,
        table: Table,
        name: opt.Name,
        health: opt.Positive | None = None,
        modifier: opt.Signed | None = None,
        flat: bool = False,
        instinct: opt.Number = 0,
        soak: opt.Number = 0,
        roll: opt.Formula | None = None,
        owner: discord.User | None = None,
        npc: bool | None = None,
        count: opt.Copies | None = None,
        hidden: bool | None = None,
    ) -> Answer:
        casting = Casting(name, _id(owner), npc, count, hidden)
        return await _create(
            table, "souls", casting, lambda move: Souls.create(health, modifier, flat, instinct, soak, move), roll
        )

    @character.command(name="set", description="Correct a stat, track or name, with no injury or roll set off")
    @app_commands.describe(
        stat="What to correct. GM: also owner, hidden and state", value="Its new value", target=opt.WHO_OR_YOU
    )
    @at_table
    async def set_(
        self, table: Table, stat: opt.Stat, value: opt.StatValue, target: opt.Targets | None = None
    ) -> Answer:
        targets, turn = await table.own_targets(target), Turn(table, "edit")
        return await turn.revise(targets, lambda character, move: editing.edit(character, stat, value, move))

    @character.command(description="Choose which of your characters your commands are for")
    @app_commands.describe(target="One of your own characters")
    @at_table
    async def switch(self, table: Table, target: opt.OwnCharacter) -> Answer:
        character = await table.target(target)
        if character.owner != table.call.id:
            raise Refusal(f"You do not play {character.name}. A GM can hand them over with /character set stat: owner.")
        await table.call.save(characters.pick, table.campaign.id, table.call.id, character.id)
        return Answer(private=notices.done(f"You now play {character.name}"))

    @character.command(description="Remove characters from the campaign. Undo brings them back")
    @app_commands.describe(target=opt.WHO)
    @at_table
    async def delete(self, table: Table, target: opt.Targets) -> Answer:
        targets, turn = await table.own_targets(target), Turn(table, "delete")
        return await turn.revise(targets, editing.delete)


async def setup(bot: Woundkeeper) -> None:
    await bot.add_cog(Character())
