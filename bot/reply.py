"""Answering one interaction inside Discord's three seconds, however long the work takes."""

import asyncio
import logging
from collections.abc import Awaitable

import aiohttp
import discord

from bot.answer import Answer, Card
from bot.buttons import with_disabled
from bot.cards import notices

log = logging.getLogger(__name__)

# Seconds before we acknowledge and answer later. The rest of the three is for the way there and back.
PATIENCE = 1.5
# Bytes of a file that can go with a first response. A larger one might not arrive in time.
QUICK_UPLOAD = 100_000
DISCORD_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError, TimeoutError)


class Expired(Exception):
    """Discord has given up on the interaction and told its user so. It must not be applied now."""


async def delivered(request: Awaitable[object], what: str) -> bool:
    try:
        await request
    except DISCORD_ERRORS as error:
        log.warning("Could not %s: %r", what, error)
        return False
    return True


class Reply:
    def __init__(self, interaction: discord.Interaction, age: float) -> None:
        """`age` is how long the interaction took to reach us."""
        self._interaction = interaction
        self._loop = asyncio.get_running_loop()
        self._due = self._loop.time() + PATIENCE - age
        self._timer = self._loop.call_at(self._due, self._defer)
        self._deferral: asyncio.Task[bool] | None = None
        self._placeholder = False
        self._begun = False

    def _defer(self) -> None:
        """Always privately: a deferral fixes who sees the answer, and the answer may yet be a refusal."""
        if self._deferral is None and not self._begun:
            acknowledge = self._interaction.response.defer(ephemeral=True, thinking=True)
            self._deferral = self._loop.create_task(delivered(acknowledge, "acknowledge an interaction"))
            self._placeholder = True

    async def require_answerable(self) -> None:
        """If it may be too late, let Discord say: our own clock could be wrong."""
        if self._loop.time() >= self._due:
            self._defer()
        if self._deferral and not await self._deferral:
            raise Expired

    def close(self) -> None:
        self._timer.cancel()

    async def send(self, answer: Answer) -> bool:
        """Whether the person who acted got their answer. A failure here is logged and never shown."""
        self.close()
        if any(card and card.file and len(card.file[1]) > QUICK_UPLOAD for card in (answer.private, answer.in_place)):
            self._defer()
        if self._deferral and not await self._deferral:
            return False
        answered = await delivered(self._tell(answer), "answer")
        for channel, card in answer.elsewhere.items():
            post = self._interaction.client.get_partial_messageable(channel).send(**card.as_message())
            if not await delivered(post, "post from backstage") and answered:
                await delivered(self._post(notices.not_posted(channel), private=True), "answer")
        if answer.spends_button:
            await self._grey_out_button()
        return answered

    async def _tell(self, answer: Answer) -> None:
        """Stops at the first failure: follow-ups to a lost interaction count against the bot."""
        if answer.in_place:
            await self._replace(answer.in_place)
        # The private card goes first: Discord shows what was typed to whoever can see the first response.
        for card, private in ((answer.private, True), (answer.public, False), (answer.warning, True)):
            if card:
                await self._post(card, private)

    async def _post(self, card: Card, private: bool) -> None:
        interaction = self._interaction
        first, self._begun = not self._begun, True
        if not self._placeholder:
            send = interaction.response.send_message if first else interaction.followup.send
            await send(**card.as_message(), ephemeral=private)
            return
        self._placeholder = False
        # Until the placeholder is filled, a follow-up would only fill it, and stay private.
        await interaction.edit_original_response(**(card if private else notices.done("Done")).as_edit())
        if not private:
            await interaction.followup.send(**card.as_message())
            await interaction.delete_original_response()

    async def _replace(self, card: Card) -> None:
        if self._placeholder:
            await self._post(card, private=True)
        else:
            self._begun = True
            await self._interaction.response.edit_message(**card.as_edit())

    async def _grey_out_button(self) -> None:
        """Only a courtesy, since a spent button refuses anyway. It needs access that a reply does not."""
        interaction = self._interaction
        message, custom_id = interaction.message, interaction.custom_id
        if message and custom_id and not message.flags.ephemeral and interaction.app_permissions.view_channel:
            await delivered(message.edit(view=with_disabled(message, custom_id)), "grey out a button")
