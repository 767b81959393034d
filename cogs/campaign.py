"""/campaign: starting one, its GMs, channels, settings and board, and taking it away."""

from functools import partial
from itertools import count

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards import campaign as cards
from bot.cards import delivery, notices
from bot.discord_api import DISCORD_ERRORS, post
from bot.features import campaign_files, relinking
from bot.interactions import confirmation
from bot.interactions import options as opt
from bot.interactions.answer import Answer, Later
from bot.interactions.autocomplete import restorable
from bot.interactions.context import Context, context_of, locked_context
from bot.interactions.dispatch import in_campaign, in_server, on_button
from bot.interactions.request import Request
from bot.live.board_updater import draw_board
from bot.ui import custom_ids
from bot.ui.card import Card
from data import boards, campaigns, desks, stranded_fights
from data.boards import BoardId
from data.campaigns import KEPT_DAYS, Campaign, Gm, Server
from data.database import Transaction
from rules import limits
from rules.games.catalogue import GAMES
from rules.refusal import Refusal
from rules.text import typed

Mentionable = discord.Member | discord.User | discord.Role


def _gm(who: Mentionable) -> Gm:
    return Gm(who.id, isinstance(who, discord.Role))


def _name(who: Mentionable) -> str:
    return f"the role {who.name}" if isinstance(who, discord.Role) else who.display_name


def _free_name(server: Server, name: str) -> str:
    endings = (f" (restored {number})" if number > 1 else " (restored)" for number in count(1))
    others = (name[: limits.NAME - len(ending)] + ending for ending in endings)
    return next(other for other in others if not server.holder_of(other)) if server.holder_of(name) else name


async def _save_settings(context: Context, campaign: Campaign) -> None:
    def write(tx: Transaction) -> list[BoardId]:
        campaigns.save(tx, campaign)
        for removed in set(context.campaign.gms) - set(campaign.gms):
            desks.place(tx, campaign.id, str(removed.id), None)
        campaigns.note_setting_changed(tx, campaign.id, context.request.user, context.state.last_change)
        return boards.fall_behind(tx, campaign.id)

    context.request.refresh_afterwards(await context.request.save(write))


async def _post_board(earlier: Context, card: Card) -> Answer:
    request, live, campaign = earlier.request, earlier.request.services.live, earlier.campaign.id
    try:
        message = await post(request.interaction.client, request.channel.id, Card(card.embed))
    except discord.RateLimited as limit:
        return Answer(private=delivery.limited(limit.retry_after))
    except DISCORD_ERRORS:
        why = "It is not a member of this server." if request.invite else delivery.HOW_TO_LET_IN
        refusal = notices.warning("", f"The bot cannot post here. {why}")
        return Answer(private=refusal._replace(buttons=cards.invite_buttons(request.invite)))
    async with locked_context(request, campaign) as context:
        old = await boards.of(request.db, BoardId(campaign))
        is_behind = draw_board(context.campaign, context.cast).embed != card.embed
        await request.store.write(request.server, boards.place, campaign, request.channel.id, message.id, is_behind)
    live.forget_trouble(campaign)
    request.refresh_afterwards([BoardId(campaign)])
    if old and old.trouble != "gone":
        await live.take_down(old.channel, old.message)
    return Answer(private=notices.done("The board is up", "It follows every change. Pin it to keep it at hand."))


class Campaigns(commands.Cog):
    campaign = app_commands.Group(name="campaign", description="Start, set up, move and erase campaigns")

    @campaign.command(
        description="Start a campaign in this channel. Needs Manage Server or Manage Channels", extras={"starts": True}
    )
    @app_commands.describe(name="The campaign's name", rules="The game", gm="A member or role to run it. Default: you")
    @app_commands.choices(rules=[app_commands.Choice(name=game.title, value=key) for key, game in GAMES.items()])
    @in_server
    async def create(self, request: Request, name: opt.Name, rules: str, gm: Mentionable | None = None) -> Answer:
        campaign_files.require_may_start(request)
        runner = gm or request.member
        campaign = Campaign(0, request.server, typed.name(name), rules, GAMES[rules].house_rules(), (_gm(runner),))
        async with request.lock:
            server = await request.store.server(request.server, keep=True)
            campaign_files.require_free_channel(request, server)
            server.require_free_name(campaign.name)
            server.require_room()
            application, link = request.interaction.application_id, request.link_to(0)
            ended = await relinking.save(request, lambda tx: campaigns.create(tx, campaign, application, link))
            campaign = (await context_of(request)).campaign
        return Answer(
            public=cards.welcome(f"{campaign.name} begins", campaign, _name(runner), request.invite, ended=ended)
        )

    @campaign.command(description="GM: add or remove a GM", extras=opt.GM_ONLY)
    @app_commands.describe(who="A member, or a role whose members are all GMs", remove="Remove them instead")
    @in_campaign
    async def gm(self, context: Context, who: Mentionable, remove: bool = False) -> Answer:
        context.require_gm("change its GMs")
        gm, gms = _gm(who), context.campaign.gms
        if (gm in gms) != remove:
            raise Refusal(f"They are {'not on' if remove else 'already on'} the list of GMs. /campaign info shows it.")
        campaign = context.campaign._replace(gms=tuple(other for other in gms if other != gm) if remove else (*gms, gm))
        await _save_settings(context, campaign)
        return Answer(public=notices.done(campaign.name, f"{'No longer' if remove else 'Now'} a GM: {_name(who)}"))

    @campaign.command(description="GM: play a campaign in this channel too", extras=opt.GM_ONLY)
    @app_commands.describe(
        name="The campaign", backstage="Make this a GM's channel: changes typed here are posted at the table"
    )
    @in_server
    async def link(self, request: Request, name: opt.CampaignName, backstage: bool = False) -> Answer:
        async with request.lock:
            server = await request.store.server(request.server, keep=True)
            known = {campaign.name: campaign for campaign in server.campaigns.values()}
            if not known:
                raise Refusal("This server has no campaign yet. Start one with /campaign create.")
            campaign = known[typed.choose(name, known, "a campaign in this server")]
            (await context_of(request, campaign.id)).require_gm("link a channel to it")
            if held := server.link_for(request.channel):
                (await context_of(request, held.campaign)).require_gm("give this channel to another campaign")
            ended = await relinking.save(
                request, lambda tx: campaigns.link(tx, request.link_to(campaign.id, backstage))
            )
        if backstage:
            how = "A GM's changes here are confirmed privately, and their cards are posted at the table."
            return Answer(private=notices.done(f"This channel is backstage for {campaign.name}", how, ended))
        return Answer(public=notices.done(f"This channel now plays {campaign.name}", ended))

    @campaign.command(
        description="GM: untie this channel from its campaign. The campaign itself stays", extras=opt.GM_ONLY
    )
    @in_campaign
    async def unlink(self, context: Context) -> Answer:
        context.require_gm("unlink a channel")
        channel = context.request.channel.id
        if channel not in context.server.links:
            raise Refusal("This channel has no link of its own. /campaign info lists the channels that do.")
        await context.request.save(campaigns.unlink, channel)
        return Answer(public=notices.done(f"This channel is no longer linked to {context.campaign.name}"))

    @campaign.command(
        name="set",
        description="GM: change a setting or house rule. /campaign info explains each one",
        extras=opt.GM_ONLY,
    )
    @app_commands.describe(setting="The setting to change", value="Its new value")
    @in_campaign
    async def set_(self, context: Context, setting: opt.Setting, value: opt.SettingValue) -> Answer:
        context.require_gm("change a setting")
        setting = typed.choose(setting, context.settings.MEANINGS, f"a setting in {context.game.title}")
        settings = context.settings.changed(setting, value)
        await _save_settings(context, context.campaign._replace(settings=settings))
        values = f"It was {context.settings.value(setting)}, and is now {settings.value(setting)}."
        return Answer(public=notices.done(f"Setting changed: {setting}", values, settings.meaning(setting)))

    @campaign.command(description="See this campaign's settings, GMs and channels")
    @in_campaign
    async def info(self, context: Context) -> Answer:
        campaign, server = context.campaign, context.server
        others = [other for other in server.campaigns.values() if other.id != campaign.id]
        return Answer(private=cards.info(campaign, server.links_of(campaign), others))

    @campaign.command(description="GM: post a party board here that keeps itself current", extras=opt.GM_ONLY)
    @in_campaign
    async def board(self, context: Context) -> Later:
        context.require_gm("post the board")
        return partial(_post_board, context, draw_board(context.campaign, context.cast))

    @campaign.command(description="GM: get the whole campaign and its history as a file", extras=opt.GM_ONLY)
    @in_campaign
    async def export(self, context: Context) -> Later:
        context.require_gm("export it")
        return partial(campaign_files.export, context.request, context.campaign)

    @campaign.command(
        name="import",
        description="Start a campaign here from an export. Needs Manage Server or Channels",
        extras={"starts": True},
    )
    @app_commands.describe(file="A file from /campaign export", name="A new name for it. Default: the one in the file")
    @in_server
    async def import_(self, request: Request, file: discord.Attachment, name: opt.Name | None = None) -> Answer:
        return await campaign_files.import_(request, file, name)

    @campaign.command(
        description=f"GM: delete this campaign. It can be restored for {KEPT_DAYS} days", extras=opt.GM_ONLY
    )
    @in_campaign
    async def delete(self, context: Context) -> Answer:
        context.require_gm("delete it")
        card = notices.warning(
            f"Delete {context.campaign.name}?",
            f"For {KEPT_DAYS} days, /campaign restore can bring it back whole. Then it is erased for good.",
            "For a copy to keep, use /campaign export first.",
        )
        return Answer(private=card._replace(buttons=[confirmation.button(custom_ids.Erase(context.campaign.id))]))

    @campaign.command(description="GM: bring a deleted campaign back, in this channel", extras=opt.GM_ONLY)
    @app_commands.describe(name=f"A campaign of yours that was deleted in the last {KEPT_DAYS} days")
    @in_server
    async def restore(self, request: Request, name: opt.DeletedCampaign) -> Answer:
        async with request.lock:
            server = await request.store.server(request.server, keep=True)
            if not (known := restorable(request, server)):
                raise Refusal(f"No campaign that has you as a GM was deleted here in the last {KEPT_DAYS} days.")
            campaign = known[typed.choose(name, known, "a deleted campaign of yours")]
            campaign_files.require_free_channel(request, server)
            if held := server.link_for(request.channel):
                (await context_of(request, held.campaign)).require_gm("give this thread to another campaign")
            name = _free_name(server, campaign.name)
            ended = await relinking.save(request, lambda tx: campaigns.activate(tx, name, request.link_to(campaign.id)))
            request.refresh_afterwards(await request.save(stranded_fights.reopen_panels, request.server, campaign.id))
        whole = "Its characters, history, settings and GMs are as they were. Link its other channels again."
        return Answer(
            public=cards.welcome(
                f"{name} is restored", campaign, request.member.display_name, request.invite, whole, ended
            )
        )


@on_button(custom_ids.Erase)
async def erase(context: Context, press: custom_ids.Erase) -> Later:
    request, campaign = context.request, context.campaign
    context.require_gm("delete it")
    confirmation.require_first_press(request)
    posted = await boards.of_campaign(request.db, campaign.id)
    await request.save(campaigns.delete, campaign.id)

    async def take_boards_down() -> Answer:
        request.services.live.forget_trouble(campaign.id)
        for channel, message in posted:
            await request.services.live.take_down(channel, message)
        way_back = f"You have {KEPT_DAYS} days to bring it back with /campaign restore."
        return Answer(in_place=notices.done(f"{campaign.name} is deleted", way_back))

    return take_boards_down
