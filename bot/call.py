"""One interaction: who acted and where, the way to save, and the one path for answers and errors."""

import logging
from collections.abc import Awaitable, Callable, Coroutine
from functools import wraps
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeAlias, TypeVar

import discord

from bot.answer import Answer
from bot.cards import notices
from bot.reply import Expired, Reply
from data.campaigns import Campaign, Place
from data.database import AlreadyApplied, Write, WriteFailed
from rules import limits, typed
from rules.change import Person
from rules.refusal import Refusal

if TYPE_CHECKING:
    from bot.client import Woundkeeper

log = logging.getLogger(__name__)

Interaction: TypeAlias = "discord.Interaction[Woundkeeper]"
Cog = TypeVar("Cog")
Options = ParamSpec("Options")
Handler = Callable[Concatenate[Cog, Interaction, Options], Coroutine[Any, Any, None]]


class Caller:
    """Who is asking, and from where. Autocomplete has only this much."""

    def __init__(self, interaction: Interaction) -> None:
        member, channel = interaction.user, interaction.channel
        if not (interaction.guild_id and channel and isinstance(member, discord.Member)):
            raise Refusal("Woundkeeper works in servers only.")
        self.interaction, self.member, self.id = interaction, member, str(member.id)
        self.bot, self.db = interaction.client, interaction.client.db
        parent = channel.parent_id if isinstance(channel, discord.Thread) else None
        self.place = Place(interaction.guild_id, channel.id, parent)

    @property
    def manages_server(self) -> bool:
        permissions = self.interaction.permissions
        return permissions.manage_guild or permissions.administrator

    def is_gm(self, campaign: Campaign) -> bool:
        # The @everyone role has the server's id, and is on no member's list.
        return self.manages_server or any(
            (gm.id == self.place.server or self.member.get_role(gm.id)) if gm.is_role else gm.id == self.member.id
            for gm in campaign.gms
        )


class Call(Caller):
    """A command or a click, which can save."""

    def __init__(self, interaction: Interaction, reply: Reply) -> None:
        super().__init__(interaction)
        self.reply = reply
        self.saved = False
        self.afterwards: Callable[[], Awaitable[None]] | None = None  # once the answer is out
        self.lock = self.db.server_lock(self.place.server)

    @property
    def person(self) -> Person:
        return Person(self.id, typed.tidy(self.member.display_name)[: limits.NAME])

    async def save(self, work: Write[Options, object], *args: Options.args, **kwargs: Options.kwargs) -> None:
        await self.reply.require_answerable()
        await self.db.write(work, *args, **kwargs)
        self.saved = True


async def attend(interaction: Interaction, work: Callable[[Call], Awaitable[Answer]]) -> None:
    arrivals = interaction.client.arrivals
    if not arrivals.admit(interaction):
        return
    reply = Reply(interaction, arrivals.age(interaction))
    call = None
    try:
        if arrivals.closed:
            raise Refusal("Woundkeeper is restarting, so nothing changed. Try again in a moment.")
        call = Call(interaction, reply)
        answer = await work(call)
    except (Expired, AlreadyApplied) as reason:
        log.warning("Interaction %s was not applied: %s", interaction.id, type(reason).__name__)
        return
    except Refusal as refusal:
        answer = Answer(private=notices.refusal(refusal))
    except WriteFailed as error:
        log.error("Could not write to the database: %s", error)
        answer = Answer(private=notices.not_saved())
    except Exception:
        log.exception("Interaction %s failed", interaction.id)
        answer = Answer(private=notices.apology(saved=bool(call and call.saved)))
    finally:
        reply.close()
    if await reply.send(answer) and call and call.afterwards:
        await call.afterwards()


def in_server(command: Callable[Concatenate[Cog, Call, Options], Awaitable[Answer]]) -> Handler[Cog, Options]:
    """For a command that needs no campaign. It takes `call.lock` itself if it reads and then saves."""

    @wraps(command)
    async def handler(cog: Cog, interaction: Interaction, /, *args: Options.args, **options: Options.kwargs) -> None:
        await attend(interaction, lambda call: command(cog, call, *args, **options))

    return handler
