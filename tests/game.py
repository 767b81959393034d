"""A server in SimCord with the real bot in it, driven by commands written as people read them."""

import re
from contextlib import asynccontextmanager
from dataclasses import dataclass

import discord
import simcord

from bot.client import Woundkeeper
from data.characters import Cast
from tests.playing import Loaded

OPTION_TYPES = {
    discord.AppCommandOptionType.integer: int,
    discord.AppCommandOptionType.boolean: lambda text: text == "true",
}


def markdown(message):
    texts = [message.content]
    for embed in message.embeds:
        texts += [
            embed.title,
            embed.description,
            *(f"{field.name}\n{field.value}" for field in embed.fields),
            embed.footer.text,
        ]
    return "\n".join(filter(None, texts))


def buttons(message):
    return [button for row in message.components for button in row.children]


def read(messages):
    """As on screen: no emphasis or escapes, and buttons in brackets."""
    text = "\n".join(
        markdown(message) + "".join(f" [{button.label}]" for button in buttons(message)) for message in messages
    )
    return re.sub(r"\\(.)|[*`\u200b\u2008]", lambda match: match[1] or "", text).replace("\xa0", " ")


@dataclass
class Said:
    messages: list

    def __contains__(self, text):
        return text in read(self.messages)

    def __repr__(self):
        return f"public: {self.public!r}, private: {self.private!r}"

    @property
    def public(self):
        return read(message for message in self.messages if not message.flags.ephemeral)

    @property
    def private(self):
        return read(message for message in self.messages if message.flags.ephemeral)

    @property
    def file(self):
        return next(message.attachments[0] for message in self.messages if message.attachments)

    @classmethod
    def of(cls, result):
        messages = [sent.message for sent in (result.response, *result.followups) if sent]
        assert messages, "the bot did not answer"
        assert all(sum(map(len, message.embeds)) <= 6000 for message in messages)
        return cls(messages)


class Person:
    def __init__(self, game, actor):
        self.game, self.actor = game, actor
        self.id, self.mention = actor.id, actor.mention

    def _parse(self, line, more):
        name, *pairs = re.split(r" ([a-z_]+):", line.removeprefix("/"))
        command = next(c for c in self.game.bot.tree.walk_commands() if c.qualified_name == name)
        types = {option.name: OPTION_TYPES.get(option.type, str) for option in command.parameters}
        return name, {option: types[option](text) for option, text in zip(pairs[::2], pairs[1::2], strict=True)} | more

    async def __call__(self, line, channel=None, **more):
        name, options = self._parse(line, more)
        return Said.of(await self.actor.slash(channel or self.game.table, name, **options))

    async def suggest(self, line, channel=None):
        """For the last option in the line."""
        name, options = self._parse(line, {})
        option, text = options.popitem()
        choices = await self.actor.autocomplete(channel or self.game.table, name, option, text, **options)
        assert all(choice["name"] == choice["value"] for choice in choices)
        return [choice["name"] for choice in choices]

    async def click(self, said, label):
        """Also a button that has been greyed out since, as on a client that has not caught up."""
        messages = said.messages if isinstance(said, Said) else [said]
        message, button = next((m, b) for m in reversed(messages) for b in buttons(m) if b.label.startswith(label))
        stored = self.game.env.backend.get_message(message.channel.id, message.id)
        stored.components = [row.to_dict() for row in message.components]
        return Said.of(await self.actor.click(message, custom_id=button.custom_id))

    async def is_refused(self, line, cause, channel=None, **more):
        await self.game.expect_refusal(self(line, channel, **more), cause)

    async def cannot_click(self, said, label, cause):
        await self.game.expect_refusal(self.click(said, label), cause)


class Game:
    """`gm` has Manage Server. `ana`, `bo` and `cy` have nothing."""

    def __init__(self, env, db):
        self.env, self.db = env, db
        self.server = env.create_guild()
        self.table = self.channel("table")
        self.gm = self.person(
            "gm", self.server.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
        )
        self.ana, self.bo, self.cy = map(self.person, ("ana", "bo", "cy"))

    @staticmethod
    def new_bot(db, board_pause=0):
        return Woundkeeper(db, Loaded(), board_pause)

    @classmethod
    @asynccontextmanager
    async def running(cls, db):
        """Not `simcord.run`, which must end in the task that began it, as a fixture does not."""
        env = simcord.Env(cls.new_bot(db), shard_count=1, settle_timeout=30)
        await env.start()
        try:
            yield cls(env, db)
        finally:
            await env.shutdown()
        env.raise_errors()

    @property
    def bot(self):
        return self.env.bot

    def person(self, name, *roles):
        return Person(self, self.server.add_member(self.env.create_user(name), roles=roles))

    def channel(self, name):
        return self.server.create_text_channel(name)

    def thread(self, parent):
        return simcord.ChannelHandle(
            self.env, self.server, self.env.backend.create_thread(parent.id, "thread", self.gm.id)
        )

    def load_dice(self, *faces):
        self.bot.random.faces += faces

    def shown_in(self, channel):
        return read(message for message in channel.history() if not message.flags.ephemeral)

    async def restart(self, **options):
        await self.env.restart_bot(self.new_bot(self.db, **options))

    async def start(self, rules, **characters):
        """A campaign at the table, with a character for each player named."""
        await self.gm(f"/campaign create name:Saga rules:{rules}")
        for player, options in characters.items():
            assert (await getattr(self, player)(f"/character create {rules} {options}")).public

    async def status(self, name, channel=None):
        return (await self.gm(f"/status target:{name}", channel)).private

    async def characters(self, campaign=1):
        return await Cast(self.db, campaign, with_hidden=True).everyone()

    async def everything_stored(self):
        tables = await self.db.read("SELECT name FROM sqlite_master WHERE type = 'table'")
        return {table: await self.db.read(f"SELECT * FROM {table}") for (table,) in tables}

    async def expect_refusal(self, action, cause):
        before = await self.everything_stored()
        said = await action
        assert not said.public, said
        assert cause in said.private
        assert await self.everything_stored() == before
