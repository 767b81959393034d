"""The demo's simulated server: its people, its one channel, and what stands there now."""

import discord
import simcord

from bot.interactions.services import BaseBot
from bot.startup.demo_fights import FIGHTS, GM, NEWCOMER, PLAYER, Command
from bot.ui import custom_ids
from bot.ui.card import Button, Card
from data.campaigns import Campaign
from data.history import History
from rules.core.action import Kind
from rules.core.cast import Cast
from rules.core.character import Character


class Table:
    def __init__(self, env: simcord.Env, bot: BaseBot, rules: str) -> None:
        env.backend.bot_user.name = "Woundkeeper"
        self.rules, self.fight = rules, FIGHTS[rules]
        self._bot, self._store = bot, bot.services.store
        self._server = env.create_guild("Woundkeeper demo")
        self.channel = self._server.create_text_channel("table")
        staff = self._server.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
        self.people = {
            name: self._server.add_member(env.create_user(name), roles=[staff] if name == GM else [])
            for name in (GM, PLAYER, NEWCOMER)
        }

    async def play(self, *commands: Command) -> None:
        for who, command, options in commands:
            await self.people[who].slash(self.channel, command, **options)

    async def play_the_story(self) -> None:
        await self.play((GM, "campaign create", {"name": self.fight.campaign, "rules": self.rules}), *self.fight.story)

    async def post(self, card: Card) -> None:
        await self._bot.get_partial_messageable(self.channel.id).send(**card.as_message())

    async def campaign(self) -> Campaign | None:
        """Return the campaign, unless the visitor has deleted it."""
        return next(iter((await self._store.server(self._server.id, keep=False)).campaigns.values()), None)

    async def cast(self, campaign: Campaign) -> Cast:
        return (await self._store.campaign_state(campaign, keep=False)).cast

    async def hero(self, campaign: Campaign) -> Character | None:
        """Return the character whom the visitor plays."""
        return (await self.cast(campaign)).character_of(str(self.people[GM].id))

    async def enemies_yet_to_act(self, campaign: Campaign) -> bool:
        cast = await self.cast(campaign)
        return any(who.npc and cast.fight_of(who) and who.yet_to_act for who in cast.in_play())

    async def newest_kind_of_change(self, campaign: Campaign) -> Kind | None:
        return next((change.kind for change in await History(self._store.db, campaign).recent(1)), None)

    def newest_messages(self) -> list[discord.Message]:
        """Return the last message that each person sees, which may be a private one."""
        return [message for who in self.people.values() for message in self.channel.history(viewer=who)[-1:]]

    def newest_buttons(self) -> list[Button]:
        """Return the buttons of the last public message."""
        rows = [row for row in self.channel.history()[-1].components if isinstance(row, discord.ActionRow)]
        shown = [item for row in rows for item in row.children if isinstance(item, discord.Button)]
        return [Button(it.label or "", press) for it in shown if (press := custom_ids.parse(it.custom_id or ""))]
