"""One interaction: who acted and where, and the way to answer."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager

import discord

from bot.discord_api import invite_link, name_of
from bot.interactions.responder import Responder
from bot.interactions.services import BaseBot
from bot.jobs import JobQueue
from data import campaigns
from data.boards import BoardId
from data.campaigns import Campaign, Link, Server
from data.database import Arguments, Result, Work
from rules import limits
from rules.core.cast import Channel
from rules.core.change import Person
from rules.refusal import NoCampaign, Refusal
from rules.text import typed

Interaction = discord.Interaction[BaseBot]


class Request:
    def __init__(self, interaction: Interaction, responder: Responder) -> None:
        member, channel = interaction.user, interaction.channel
        if not (interaction.guild_id and channel and isinstance(member, discord.Member)):
            raise Refusal("Woundkeeper works in servers only.")
        self.interaction, self.responder, self.member = interaction, responder, member
        self.user, self.server = str(member.id), interaction.guild_id
        self.services = interaction.client.services
        self.store, self.db = self.services.store, self.services.store.db
        self.lock = self.db.server_lock(self.server)
        self.channel = Channel(channel.id, channel.parent_id if isinstance(channel, discord.Thread) else None)
        self.in_private_thread = isinstance(channel, discord.Thread) and channel.is_private()
        permissions = interaction.permissions
        self.manages_server = permissions.manage_guild or permissions.administrator
        self.may_start_a_campaign = self.manages_server or permissions.manage_channels
        self.is_tap = interaction.type is not discord.InteractionType.application_command  # a button or a form
        self.at = int(interaction.created_at.timestamp())  # in Unix time
        self.saved = False
        self.afterwards: list[Callable[[], Awaitable[None]]] = []  # once the answer is out

    @property
    def person(self) -> Person:
        return Person(self.user, typed.tidy(self.member.display_name)[: limits.NAME])

    @property
    def on_public_card(self) -> bool:
        """Whether the button was pressed on a card that everyone sees. A command is on no card."""
        message = self.interaction.message
        return message is not None and not message.flags.ephemeral

    @property
    def on_private_card(self) -> bool:
        return self.interaction.message is not None and not self.on_public_card

    def is_gm(self, campaign: Campaign) -> bool:
        if self.manages_server:
            return True
        # `Member.roles` needs the server's cache, which is empty where only the commands are installed.
        # The @everyone role has the server's id, and is on no member's list.
        roles = {self.server, *self.member._roles}
        return any(gm.id in roles if gm.is_role else gm.id == self.member.id for gm in campaign.gms)

    @property
    def invite(self) -> str | None:
        """The link that brings the bot into a server that has only its commands."""
        client = self.interaction.client
        return None if client.get_guild(self.server) else invite_link(client)

    def can_ping_role(self, id_: int) -> bool:
        """Return whether a mention of the role would reach its members, as far as the bot can tell."""
        guild = self.interaction.client.get_guild(self.server)
        role = guild.get_role(id_) if guild else None
        return bool(role and role.mentionable)

    @property
    def channel_name(self) -> str:
        return name_of(self.interaction.channel)

    def may_be_private(self, channel: Channel) -> bool:
        """Return whether it is a private thread, or a thread that Discord has not told the bot about."""
        if channel.parent is None:
            return False
        thread = self.interaction.client.get_channel(channel.id)
        return not isinstance(thread, discord.Thread) or thread.is_private()

    def link_to(self, campaign: int, backstage: bool = False) -> Link:
        return Link(self.channel.id, campaign, backstage, self.in_private_thread)

    async def campaign_here(self, server: Server) -> Campaign:
        if link := server.link_for(self.channel):
            return server.campaigns[link.campaign]
        choices = list(server.campaigns.values())
        if not choices:
            raise NoCampaign
        if len(choices) > 1:
            playing = await self.db.read_together(campaigns.played_in, self.server, self.user)
            choices = [campaign for campaign in choices if campaign.id in playing or self.is_gm(campaign)]
        if len(choices) != 1:
            raise Refusal(
                "This server has several campaigns, and this channel belongs to none of them. "
                "Go to your campaign's channel, or have a GM use /campaign link here."
            )
        return choices[0]

    async def save(self, work: Work[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        """Write anything that is not a change in history. The caller holds the lock."""
        self.responder.refuse_if_expired()
        result = await self.store.write(self.server, work, *args, **kwargs)
        self.saved = True
        return result

    def refresh_afterwards(self, boards: list[BoardId], at_once: bool = False) -> None:
        """Update these boards and panels after the answer, so that a panel that moves comes below it."""

        async def refresh() -> None:
            self.responder.back_up_panel()
            self.services.live.refresh(boards, self.channel.id, at_once)

        if boards:
            self.afterwards.append(refresh)

    def wait_for_turn(self, queue: JobQueue) -> AbstractAsyncContextManager[None]:
        return queue.turn(self.server, self.responder.say_waiting)
