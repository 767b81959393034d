"""/campaign: starting one, its GMs, channels, settings and board, and taking it away."""

import discord
from discord import app_commands
from discord.ext import commands

from bot import confirmation
from bot import options as opt
from bot.answer import Answer
from bot.board import draw_board
from bot.call import Call, in_server
from bot.cards import campaign as cards
from bot.cards import notices
from bot.client import Woundkeeper
from bot.files import export_card, read_export
from bot.reply import DISCORD_ERRORS
from bot.seating import at_table, on_card
from bot.table import Table
from data import boards, campaigns, transfer
from data.campaigns import Gm
from rules import typed
from rules.games import RULE_SETS
from rules.refusal import Refusal
from rules.settings import Settings

Mentionable = discord.Member | discord.User | discord.Role


def _gm(who: Mentionable) -> Gm:
    return Gm(who.id, isinstance(who, discord.Role))


def _name(who: Mentionable) -> str:
    return f"the role {who.name}" if isinstance(who, discord.Role) else who.display_name


async def _require_free_channel(call: Call) -> None:
    if not (call.manages_server or call.interaction.permissions.manage_channels):
        raise Refusal("Starting a campaign needs Manage Server, or Manage Channels here. Ask someone who has it.")
    holder = await campaigns.linked_to(call.db, call.place)
    if holder and holder.linked_by == call.place.channel:
        raise Refusal(f"This channel plays {holder.name}. Use another channel, or /campaign unlink first.")


class Campaign(commands.Cog):
    campaign = app_commands.Group(name="campaign", description="Start, set up, move and erase campaigns")

    @campaign.command(description="Start a campaign in this channel. Needs Manage Server or Manage Channels")
    @app_commands.describe(
        name="The campaign's name", rules="The rule set", gm="A member or role to run it. Default: you"
    )
    @app_commands.choices(rules=[app_commands.Choice(name=sheet.TITLE, value=key) for key, sheet in RULE_SETS.items()])
    @in_server
    async def create(self, call: Call, name: opt.Name, rules: str, gm: Mentionable | None = None) -> Answer:
        runner = _gm(gm or call.member)
        async with call.lock:
            await _require_free_channel(call)
            await call.save(campaigns.create, call.place, name, rules, Settings(), runner)
        return Answer(public=cards.welcome(f"{typed.name(name)} begins", rules, _name(gm or call.member)))

    @campaign.command(description="GM: add or remove a GM")
    @app_commands.describe(who="A member, or a role whose members are all GMs", remove="Remove them instead")
    @at_table
    async def gm(self, table: Table, who: Mentionable, remove: bool = False) -> Answer:
        table.require_gm("change its GMs")
        gm, gms = _gm(who), table.campaign.gms
        if (gm in gms) != remove:
            raise Refusal(f"They are {'not on' if remove else 'already on'} the list of GMs. /campaign info shows it.")
        campaign = table.campaign._replace(gms=tuple(other for other in gms if other != gm) if remove else (*gms, gm))
        await table.call.save(campaigns.save, campaign)
        return Answer(public=notices.done(campaign.name, f"{'No longer' if remove else 'Now'} a GM: {_name(who)}"))

    @campaign.command(description="GM: play a campaign in this channel too")
    @app_commands.describe(
        name="The campaign", backstage="Make this a GM's channel: changes typed here are posted at the table"
    )
    @in_server
    async def link(self, call: Call, name: opt.CampaignName, backstage: bool = False) -> Answer:
        async with call.lock:
            known = {campaign.name: campaign for campaign in await campaigns.in_server(call.db, call.place.server)}
            if not known:
                raise Refusal("This server has no campaign yet. Start one with /campaign create.")
            campaign = known[typed.choose(name, known, "a campaign in this server")]
            Table(call, campaign).require_gm("link a channel to it")
            if holder := await campaigns.linked_to(call.db, call.place):
                Table(call, holder).require_gm("give this channel to another campaign")
            await call.save(campaigns.link, campaign.id, call.place.channel, backstage)
        if backstage:
            how = "A GM's changes here are confirmed privately, and their cards are posted at the table."
            return Answer(private=notices.done(f"This channel is backstage for {campaign.name}", how))
        return Answer(public=notices.done(f"This channel now plays {campaign.name}"))

    @campaign.command(description="GM: untie this channel from its campaign. The campaign itself stays")
    @at_table
    async def unlink(self, table: Table) -> Answer:
        table.require_gm("unlink a channel")
        if table.campaign.linked_by != table.call.place.channel:
            raise Refusal("This channel has no link of its own. /campaign info lists the channels that do.")
        await table.call.save(campaigns.unlink, table.call.place.channel)
        return Answer(public=notices.done(f"This channel is no longer linked to {table.campaign.name}"))

    @campaign.command(name="set", description="GM: change a setting. /campaign info explains each one")
    @app_commands.describe(setting="The setting to change", value="Its new value")
    @at_table
    async def set_(self, table: Table, setting: opt.Setting, value: opt.SettingValue) -> Answer:
        table.require_gm("change a setting")
        rule_set = table.campaign.rule_set
        setting = typed.choose(setting, rule_set.settings(), f"a setting in {rule_set.TITLE}")
        settings = table.settings.changed(setting, value)
        await table.save(campaigns.save, table.campaign._replace(settings=settings))
        return Answer(
            public=notices.done(f"Setting changed: {setting} is {settings.value(setting)}", settings.meaning(setting))
        )

    @campaign.command(description="See this campaign's settings, GMs and channels")
    @at_table
    async def info(self, table: Table) -> Answer:
        db, campaign = table.call.db, table.campaign
        others = [other for other in await campaigns.in_server(db, campaign.server) if other.id != campaign.id]
        return Answer(private=cards.info(campaign, await campaigns.links(db, campaign.id), others))

    @campaign.command(description="GM: post a party board here that keeps itself current")
    @at_table
    async def board(self, table: Table) -> Answer:
        table.require_gm("post the board")
        call, campaign = table.call, table.campaign
        earlier, card = await boards.of(call.db, campaign.id), await draw_board(call.db, campaign)
        await call.reply.require_answerable()
        try:
            message = await call.bot.get_partial_messageable(call.place.channel).send(embed=card.embed)
        except DISCORD_ERRORS:
            raise Refusal("The bot cannot post here. It needs View Channel, Send Messages and Embed Links.") from None
        await call.save(boards.place, campaign.id, call.place.channel, message.id)
        await call.bot.boards.retire(campaign.id, earlier)
        return Answer(private=notices.done("The board is up", "It follows every change. Pin it to keep it at hand."))

    @campaign.command(description="GM: get the whole campaign and its history as a file")
    @at_table
    async def export(self, table: Table) -> Answer:
        table.require_gm("export it")
        how = "It holds every NPC's numbers. /campaign import opens it in any server."
        return Answer(private=await export_card(table, f"Export of {table.campaign.name}", how))

    @campaign.command(
        name="import", description="Start a campaign here from an export. Needs Manage Server or Channels"
    )
    @app_commands.describe(file="A file from /campaign export", name="A new name for it. Default: the one in the file")
    @in_server
    async def import_(self, call: Call, file: discord.Attachment, name: opt.Name | None = None) -> Answer:
        await _require_free_channel(call)
        export = await read_export(file)
        name = typed.name(name or export.name)
        async with call.lock:
            await _require_free_channel(call)
            await call.save(transfer.install, call.place, export, name, call.member.id)
        return Answer(public=cards.welcome(f"{name} continues here", export.rules, _name(call.member)))

    @campaign.command(description="GM: erase this campaign and its history, after handing you its export")
    @at_table
    async def delete(self, table: Table) -> Answer:
        table.require_gm("delete it")
        loss = "Its characters and history are erased for good. This file is the only way back."
        card = await export_card(table, f"Delete {table.campaign.name}?", loss)
        return Answer(private=card._replace(buttons=[confirmation.button("erase", table.campaign.id)]))

    @on_card
    async def erase(self, table: Table) -> Answer:
        call, campaign = table.call, table.campaign
        table.require_gm("delete it")
        confirmation.use_up(call.interaction)
        if not await call.reply.send(Answer(in_place=await export_card(table, f"Last export of {campaign.name}"))):
            raise Refusal("The export could not be handed over, so nothing was deleted. Try again.")
        board = await boards.of(call.db, campaign.id)
        await call.save(campaigns.erase, campaign.id)
        await call.bot.boards.retire(campaign.id, board)
        return Answer(
            private=notices.done(f"{campaign.name} is deleted", "/campaign import brings it back from that file.")
        )


async def setup(bot: Woundkeeper) -> None:
    await bot.add_cog(cog := Campaign())
    bot.buttons["erase"] = cog.erase
