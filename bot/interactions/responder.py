"""Answering one interaction inside Discord's three seconds, however long the work takes or bad the network is."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

import discord

from bot.cards import delivery, notices
from bot.discord_api import DISCORD_ERRORS, UNKNOWN_CHANNEL, delivered, outwait_limits, post, retry_if_dropped
from bot.interactions.first_response import Delivery, FirstResponse
from bot.interactions.reply import Posting, Reply
from bot.interactions.services import BaseBot
from bot.ui.card import Card, with_disabled
from rules.text import typed

log = logging.getLogger(__name__)

# Seconds before we acknowledge and answer later. The rest of the three is for the way there and back.
DEFER_AFTER = 1.5
# Bytes of a file that can go with a first response. A larger one might not arrive in time.
QUICK_UPLOAD = 100_000


class Expired(Exception):
    """An interaction that Discord has told its user has failed. It must not be applied now."""


class Responder:
    def __init__(self, interaction: discord.Interaction[BaseBot]) -> None:
        self._interaction = interaction
        self._services = interaction.client.services
        self._offset = self._services.arrivals.offset_of(interaction)
        self._timer: asyncio.TimerHandle | None = None
        self._deferral: asyncio.Task[bool] | None = None
        self._begun = False  # the first response is used up
        self._placeholder = False  # and is a private one that has yet to be filled
        self._lost = False  # follow-ups to a lost interaction count against the bot
        self._to_watch: list[tuple[int, int, Card]] = []  # the channel and message of each waiting card that it sent

    async def begin(self) -> None:
        """Schedule the deferral, or defer at once if the interaction may have come too late."""
        left = DEFER_AFTER - self._services.arrivals.age(self._offset)
        if left > 0:
            self._timer = asyncio.get_running_loop().call_later(left, self._start_deferring)
        else:
            await self.defer()

    async def defer(self) -> None:
        self._start_deferring()
        if self._deferral and not await self._deferral:
            raise Expired

    def _start_deferring(self) -> None:
        """Defer privately, since a deferral fixes who sees the answer, and that may yet be a refusal."""
        if not self._begun:
            self._begun = self._placeholder = True
            response = self._interaction.response
            self._deferral = asyncio.create_task(self._first(lambda: response.defer(ephemeral=True, thinking=True)))

    def refuse_if_expired(self) -> None:
        if self._lost:
            raise Expired

    async def say_waiting(self) -> None:
        self._start_deferring()
        if self._deferral and await self._deferral:
            await delivered(self._fill_placeholder(notices.waiting()), "say so")

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()

    def release(self) -> None:
        """Let the answered interaction be freed at once. It and its response refer to each other."""
        with suppress(AttributeError):  # it was never responded to
            del self._interaction._cs_response  # type: ignore[attr-defined]

    @property
    def may_post(self) -> bool:
        """Whether the bot can send an ordinary message here, beside its answers."""
        interaction = self._interaction
        allowed = interaction.app_permissions
        in_thread = isinstance(interaction.channel, discord.Thread)
        is_member = interaction.client.get_guild(interaction.guild_id or 0) is not None
        sends = allowed.send_messages_in_threads if in_thread else allowed.send_messages
        if in_thread and self._services.live.is_locked_out(interaction.channel_id or 0):
            return False
        return is_member and sends and allowed.view_channel and allowed.embed_links

    async def send(self, reply: Reply) -> None:
        """Send each part of the answer. A failure is logged and never shown."""
        self.close()
        cards = (reply.private, reply.public, reply.in_place)
        if any(card and card.file and len(card.file.data) > QUICK_UPLOAD for card in cards):
            self._start_deferring()
        if self._deferral:
            await self._deferral
        if reply.shows_nothing_here:
            await self._acknowledge()
        if form := reply.form:
            if self._begun:
                await self.tell_privately(notices.warning("", "That took too long for a form to open. Press it again."))
            else:
                await self._first(
                    lambda: self._interaction.response.send_modal(form.as_modal()), leaves_a_message=False
                )
        if reply.in_place:
            await self._replace(reply.in_place)
        # The private card goes first: Discord shows what was typed to whoever can see the first response.
        if reply.private:
            await self.tell_privately(reply.private)
        for card in filter(None, (reply.public, reply.panel)):
            await self._tell_publicly(card)
        if reply.private_afterwards:
            await self.tell_privately(reply.private_afterwards)
        for posting in reply.elsewhere:
            await self._post_elsewhere(posting)
        if reply.spends_button:
            await self._grey_out_button()
        await self._watch_waiting_cards()

    async def _watch_waiting_cards(self) -> None:
        while self._to_watch:
            await self._services.live.watch(self._interaction.guild_id or 0, *self._to_watch.pop())

    def _note_sent(self, card: Card, message: int | None, channel: int | None = None) -> None:
        """Note a waiting card, unless it is an answer in a channel where the bot could not edit it."""
        if card.watch and message and (channel or self.may_post):
            self._to_watch.append((channel or self._interaction.channel_id or 0, message, card))

    async def suggest(self, choices: Sequence[discord.app_commands.Choice[int | float | str]]) -> None:
        await self._first(lambda: self._interaction.response.autocomplete(choices), leaves_a_message=False)

    def back_up_panel(self) -> None:
        """Offer to send this channel's panel if posting it fails. Where the bot may not post, the answer has it."""
        send = self._send_panel if self.may_post and not self._lost else None
        self._services.live.set_panel_sender(self._interaction.channel_id or 0, send)

    async def _send_panel(self, panel: Card, with_advice: bool) -> int:
        message = await self._follow_up(panel)
        if with_advice:
            await self.tell_privately(delivery.panel_not_live())
        return message.id

    async def _first(self, respond: Callable[[], Awaitable[object]], leaves_a_message: bool = True) -> bool:
        """Send the first response, and return whether it arrived."""
        self._lost = await self._deliver(respond, leaves_a_message) not in (Delivery.CONFIRMED, Delivery.FOUND)
        return not self._lost

    async def _first_on_pressed_message(self, respond: Callable[[], Awaitable[object]], instead: Card) -> None:
        """Send a first response that needs the pressed message, or else a private card if that was deleted."""
        if self._interaction.message:
            outcome = await self._deliver(respond, leaves_a_message=True)
            if outcome is not Delivery.MESSAGE_GONE:
                self._lost = outcome is Delivery.LOST
                return
        await self._answer_privately(instead)

    async def _deliver(self, respond: Callable[[], Awaitable[object]], leaves_a_message: bool) -> Delivery:
        self._begun = True
        interaction, arrivals = self._interaction, self._services.arrivals
        outcome = await FirstResponse(interaction, respond).send(arrivals.seconds_left(interaction), leaves_a_message)
        if outcome is Delivery.CONFIRMED:
            arrivals.was_in_time(self._offset)
        return outcome

    async def _answer_privately(self, card: Card) -> None:
        await self._first(lambda: self._interaction.response.send_message(**card.as_message(), ephemeral=True))

    async def _fill_placeholder(self, card: Card) -> None:
        await retry_if_dropped(lambda: self._interaction.edit_original_response(**card.as_edit()))

    async def _follow_up(self, card: Card, private: bool = False) -> discord.WebhookMessage:
        """Send a follow-up. It takes no nonce, so a dropped one risks showing twice rather than never."""
        send = self._interaction.followup.send
        message = await retry_if_dropped(lambda: send(**card.as_message(), ephemeral=private, wait=True))
        self._note_sent(card, None if private else message.id)
        return message

    async def _acknowledge(self) -> None:
        """Let a press succeed with no message."""
        if not self._begun:
            await self._first_on_pressed_message(self._interaction.response.defer, instead=notices.done("Done"))
        elif self._placeholder and not self._lost:
            self._placeholder = False
            await delivered(retry_if_dropped(self._interaction.delete_original_response), "tidy up")

    async def tell_privately(self, card: Card) -> None:
        if not self._begun:
            await self._answer_privately(card)
        elif self._placeholder and not self._lost:
            self._placeholder = False
            await delivered(self._fill_placeholder(card), "answer")
        elif not self._lost:
            await delivered(self._follow_up(card, private=True), "answer")

    async def _replace(self, card: Card) -> None:
        if self._begun:
            await self.tell_privately(card)
        else:
            response = self._interaction.response
            await self._first_on_pressed_message(lambda: response.edit_message(**card.as_edit()), instead=card)
            if (message := self._interaction.message) and not message.flags.ephemeral:
                self._note_sent(card, message.id)

    async def _tell_publicly(self, card: Card) -> None:
        """Show a card to the channel. After a private answer it is posted, as a follow-up would look orphaned."""
        interaction = self._interaction
        if not self._begun and await self._answer_publicly(card):
            return
        # Until a placeholder is filled, a follow-up would only fill it, and stay private.
        if filled := self._placeholder and not self._lost:
            await self.tell_privately(notices.done("Done"))
        told = self.may_post and await delivered(self._post(interaction.channel_id or 0, card), "post a card")
        if not told and not self._lost:
            told = await delivered(self._follow_up(card), "answer")
        if filled and told:
            await delivered(retry_if_dropped(interaction.delete_original_response), "tidy up")

    async def _answer_publicly(self, card: Card) -> bool:
        """Send a card as the first response, and return whether it arrived."""
        interaction = self._interaction
        message: object = None

        async def respond() -> None:
            nonlocal message
            message = (await interaction.response.send_message(**card.as_message())).resource

        if not await self._first(respond):
            return False
        if card.watch and not message:  # its id was in a receipt that never came
            with suppress(*DISCORD_ERRORS):
                message = await retry_if_dropped(interaction.original_response)
        self._note_sent(card, message.id if isinstance(message, discord.Message) else None)
        return True

    async def _post(self, channel: int, card: Card) -> None:
        """Post a card signed with the caller's name, which an ordinary message would not show."""
        signed = card.embed.copy().set_author(name=typed.tidy(self._interaction.user.display_name)[:60] or "Someone")
        message = await post(self._interaction.client, channel, card._replace(embed=signed))
        self._note_sent(card, message.id, channel)

    async def _post_elsewhere(self, posting: Posting) -> None:
        for channel in posting.channels:
            try:
                await self._post(channel, posting.card)
            except discord.RateLimited as limit:
                self._services.upkeep.run(self._post_later(channel, posting.card, limit.retry_after))
                await self.tell_privately(delivery.delayed(channel, limit.retry_after))
            except DISCORD_ERRORS as error:
                if getattr(error, "code", None) == UNKNOWN_CHANNEL:
                    await self._services.upkeep.channel_deleted(self._interaction.guild_id or 0, channel)
                    continue
                log.warning("Could not post in another channel: %r", error)
                await self.tell_privately(delivery.not_posted(channel))
            return
        await self.tell_privately(notices.no_table())

    async def _post_later(self, channel: int, card: Card, seconds: float) -> None:
        await asyncio.sleep(seconds)
        await delivered(outwait_limits(lambda: self._post(channel, card)), "post in another channel")
        await self._watch_waiting_cards()

    async def _grey_out_button(self) -> None:
        """Disable the pressed button if the bot may edit its message. A spent button refuses anyway."""
        message, custom_id = self._interaction.message, self._interaction.custom_id
        if message and custom_id and not message.flags.ephemeral and self.may_post:
            view = with_disabled(message, custom_id)
            await delivered(retry_if_dropped(lambda: message.edit(view=view)), "grey out a button")
