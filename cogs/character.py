"""Making, correcting, handing over and removing characters."""

from collections.abc import Mapping
from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards import notices, status
from bot.changes.perform import dice_for, perform, require_sheet_edit
from bot.client import Woundkeeper
from bot.features import rosters
from bot.features.scenes import newcomers
from bot.interactions import options as opt
from bot.interactions.answer import Answer, Later
from bot.interactions.context import Context
from bot.interactions.dispatch import in_campaign, on_button, on_form
from bot.ui import custom_ids
from bot.ui.form import Filled
from data import characters
from rules.actions.characters import Claim, Delete, handing_over
from rules.actions.newcomers import Role
from rules.actions.set_stats import SetStats, stat_action
from rules.refusal import Refusal

IN_EVERY_GAME = {
    "name": "The character's name",
    "soak": "Armour: taken off every hit. Default 0",
    "owner": "GM: the member who plays this character. Default: you",
    "npc": "GM: make an NPC, whose numbers players do not see",
    "count": "GM: make this many numbered NPCs: Thug 1, Thug 2 and so on",
    "hidden": "GM: make an NPC that players cannot see at all",
    "bestiary": "GM: save a pattern, out of play, for /fight start to make copies of",
}


async def create(
    context: Context, rules: str, name: str, role: Role, options: Mapping[str, object], roll: str | None = None
) -> Answer:
    campaign = context.campaign
    if rules != campaign.rules:
        raise Refusal(f"{campaign.name} plays {context.game.title}. Use /character create {campaign.rules}.")
    if context.backstage:
        role = role.made_backstage()
    if role.is_npc():
        context.require_gm("make NPCs")  # before numbering reads the hidden ones
    dice = dice_for(context, roll)
    made = newcomers(context, dice)
    given = {option: str(value) for option, value in options.items() if value is not None}
    scene = context.scene.id if context.scene and not context.backstage else 0
    action = made.creation(name, role, given, context.request.user, scene)
    buttons = [] if role.is_npc() else status.what_is_left_to_fill(action.targets[0], campaign)
    return await perform(context, action, dice=dice, new=made.made, buttons=buttons)


def _id(owner: discord.User | None) -> str | None:
    if owner and owner.bot:
        raise Refusal("A bot cannot play a character. Choose a member.")
    return str(owner.id) if owner else None


class Characters(commands.Cog):
    character = app_commands.Group(name="character", description="Make, correct, switch and delete characters")
    create_group = app_commands.Group(name="create", description="Make a character", parent=character)

    @create_group.command(name="2d20", description="Make a character for a 2d20 campaign", extras={"game": "2d20"})
    @app_commands.describe(
        stress="How many stress boxes. Needed, except for a minion",
        health="How many injury boxes. Default 3",
        fortune="Fortune to start with. Default 3, or 0 for an NPC",
        tier="GM: make an NPC with 1 injury box (minion), 2 (minor), 3 (threat) or 4 (supernatural)",
        **IN_EVERY_GAME,
    )
    @in_campaign
    async def create_2d20(
        self,
        context: Context,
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
        bestiary: bool | None = None,
    ) -> Answer:
        role = Role(_id(owner), npc, count, hidden, bestiary, npc_stats=tier is not None)
        options = {"stress": stress, "health": health, "soak": soak, "fortune": fortune, "tier": tier}
        return await create(context, "2d20", name, role, options)

    @create_group.command(
        name="vim", description="Make a character for a Vim and Vigor campaign", extras={"game": "vim"}
    )
    @app_commands.describe(
        vim="Maximum Vim: true health",
        vigor="Maximum Vigor: a number, or the five physical stats as a sum, such as 12+10+14+12+12",
        resist="The Physical Resist score, rolled against knock-out and death",
        fortitude="Fortitude: each full 10 heals 1 more Vim a day. Default 0",
        recovery="The Vigor that one Recovery action restores",
        **IN_EVERY_GAME,
    )
    @in_campaign
    async def create_vim(
        self,
        context: Context,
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
        bestiary: bool | None = None,
    ) -> Answer:
        options = {
            "vim": vim,
            "vigor": vigor,
            "resist": resist,
            "fortitude": fortitude,
            "recovery": recovery,
            "soak": soak,
        }
        return await create(context, "vim", name, Role(_id(owner), npc, count, hidden, bestiary), options)

    @create_group.command(
        name="souls", description="Make a character for a Souls of the Chaos campaign", extras={"game": "souls"}
    )
    @app_commands.describe(
        health="Max health, if you know it. Default: the bot rolls 2d6 plus the modifier",
        modifier="Added to the roll for max health",
        flat="Take 12 plus the modifier in place of rolling",
        instinct="An empath's instinct trait. Leave out for anyone else",
        roll="Rolled max health with real dice? Type the 2d6 total",
        **IN_EVERY_GAME,
    )
    @in_campaign
    async def create_souls(
        self,
        context: Context,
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
        bestiary: bool | None = None,
    ) -> Answer:
        options = {"health": health, "modifier": modifier, "flat": flat, "instinct": instinct, "soak": soak}
        return await create(context, "souls", name, Role(_id(owner), npc, count, hidden, bestiary), options, roll)

    @character.command(name="set", description="Correct a stat, track, cover or name, with no injury or roll set off")
    @app_commands.describe(
        stat="What to correct. GM: also owner, hidden and state",
        value="Its new value. +2 and -2 change it by that much, and =-2 sets it",
        target=opt.WHO_OR_YOU,
    )
    @in_campaign
    async def set_(
        self, context: Context, stat: opt.Stat, value: opt.StatValue, target: opt.TargetsOrPatterns | None = None
    ) -> Answer:
        targets = context.targets(target, patterns=True)
        return await perform(context, stat_action(context.game, context.cast, targets, stat, value))

    @character.command(description="Choose which of your characters your commands are for, or take an unclaimed one")
    @app_commands.describe(target="One of your own characters, or one that has no player yet")
    @in_campaign
    async def switch(self, context: Context, target: opt.PlayableCharacter) -> Answer:
        request, character = context.request, context.target(target)
        pick = partial(characters.pick, campaign=context.campaign.id, player=request.user, character=character.id)
        if context.owns(character):
            await request.save(pick)
            return Answer(private=notices.done(f"You now play {character.name}"))
        answer = await perform(context, Claim((character.id,), request.user), also=pick)
        request.store.forget(request.server)  # the picks are read afresh
        return answer

    @character.command(description="GM: hand characters over to a member")
    @app_commands.describe(target=opt.WHO, to="Their new player")
    @in_campaign
    async def give(self, context: Context, target: opt.Targets, to: discord.User) -> Answer:
        return await perform(context, handing_over(context.cast, context.targets(target), _id(to)))

    @character.command(description="Remove characters from the campaign. Undo brings them back")
    @app_commands.describe(target=opt.WHO)
    @in_campaign
    async def delete(self, context: Context, target: opt.TargetsOrPatterns) -> Answer:
        return await perform(context, Delete(context.ids(target, patterns=True)))

    @character.command(name="import", description="GM: make or update many characters from a spreadsheet")
    @app_commands.describe(file="CSV or xlsx, a character to a row. /character export writes an example")
    @in_campaign
    async def import_(self, context: Context, file: discord.Attachment) -> Later:
        context.require_gm("import a roster")
        return partial(rosters.read_and_preview, context, file)

    @character.command(description="Get characters as a CSV file, for a spreadsheet")
    @app_commands.describe(target="Whom. Default: everyone for a GM, and a player's own")
    @in_campaign
    async def export(self, context: Context, target: opt.TargetsOrPatterns | None = None) -> Answer:
        return await rosters.export(context, target)


@on_button(custom_ids.ApplyRoster)
async def apply_roster(context: Context, press: custom_ids.ApplyRoster) -> Answer:
    return await rosters.apply(context, press.proposal)


@on_button(custom_ids.Join)
async def open_join(context: Context, press: custom_ids.Join) -> Answer:
    return Answer(form=status.join_form(context.campaign))


@on_form(custom_ids.JoinForm)
async def join(context: Context, press: custom_ids.JoinForm, form: Filled) -> Answer:
    options = {option.name: form.text(option.name) for option in status.asked_on_joining(context.campaign)}
    return await create(context, context.campaign.rules, form.text("name") or "", Role(npc=False), options)


@on_button(custom_ids.MoreStats)
async def open_stats(context: Context, press: custom_ids.MoreStats) -> Answer:
    character = context.character(press.character)
    require_sheet_edit(context, character)
    return Answer(form=status.stats_form(context.viewer.visible([character])[0], context.campaign))


@on_form(custom_ids.StatsForm)
async def set_stats(context: Context, press: custom_ids.StatsForm, form: Filled) -> Answer:
    stats = (option.name for option in status.asked_afterwards(context.campaign))
    if not (values := tuple((stat, text) for stat in stats if (text := form.text(stat)))):
        raise Refusal("Every field was blank, so nothing changed.")
    return await perform(context, SetStats((context.character(press.character).id,), values))


async def setup(bot: Woundkeeper) -> None:
    await bot.add_cog(Characters())
