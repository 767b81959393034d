"""Keeping each campaign's live board current, off the path of any reply."""

import asyncio
import logging
from typing import TYPE_CHECKING

import discord

from bot.answer import Answer, Card
from bot.cards import notices, roster
from bot.reply import DISCORD_ERRORS, delivered
from bot.sight import Viewer
from data import boards, campaigns
from data.campaigns import Campaign
from data.characters import Cast
from data.database import Database, WriteFailed

if TYPE_CHECKING:
    from bot.call import Call

log = logging.getLogger(__name__)

# Seconds between edits of one board. Discord allows about three edits of an old message in six seconds.
PAUSE = 2.5
# Boards edited within one pause, which keeps them to half of the bot's 50 requests a second.
AT_ONCE = 60
LONGEST_BACK_OFF = 60
# A board that Discord refused is tried again with a later change, but no sooner than this.
RETRY_REFUSED_AFTER = 60

_TOO_MANY_EDITS = 30046
_TROUBLES = {
    **dict.fromkeys((10003, 10004, 10008), "gone"),
    **dict.fromkeys((50083, 160005), "archived"),
    **dict.fromkeys((50001, 50013), "forbidden"),
}


async def draw_board(db: Database, campaign: Campaign) -> Card:
    onlooker = Viewer(campaign.settings)
    return roster.board(campaign, onlooker.look(await Cast(db, campaign.id, onlooker.sees_hidden).everyone()))


class Boards:
    def __init__(self, client: discord.Client, db: Database, pause: float) -> None:
        self._client, self._db, self._pause = client, db, pause
        self._keepers: dict[int, asyncio.Task[None]] = {}
        self._slots = asyncio.Semaphore(AT_ONCE)
        self._refused: dict[int, tuple[int, float]] = {}  # campaign: the board's channel, and when to try again

    def refresh(self, campaign: int, from_channel: int | None = None) -> None:
        """A command in the board's own channel retries at once: it has just reopened an archived thread."""
        channel, retry_at = self._refused.get(campaign, (None, 0.0))
        if campaign not in self._keepers and (channel == from_channel or asyncio.get_running_loop().time() >= retry_at):
            self._refused.pop(campaign, None)
            self._keepers[campaign] = asyncio.create_task(self._keep(campaign))

    async def retire(self, campaign: int, board: boards.Board | None) -> None:
        """Take down a board that has been replaced, or whose campaign is gone."""
        self._refused.pop(campaign, None)
        if board and board.trouble != "gone":
            await delivered(self._message(board).delete(), "take down an old board")

    def _message(self, board: boards.Board) -> discord.PartialMessage:
        return self._client.get_partial_messageable(board.channel).get_partial_message(board.message)

    async def resume(self) -> None:
        for campaign in await boards.lagging(self._db):
            self.refresh(campaign)

    async def stop(self) -> None:
        """Whatever is not shown yet is still counted in the database, for the next start."""
        keepers = list(self._keepers.values())
        for keeper in keepers:
            keeper.cancel()
        await asyncio.gather(*keepers, return_exceptions=True)

    async def tell_of_trouble(self, call: "Call", campaign: Campaign) -> None:
        """Discord lets us answer privately only someone who acts, so this follows a GM's next command."""
        try:
            async with call.lock:
                fresh = await campaigns.by_id(self._db, campaign.server, campaign.id)
                if not fresh or not fresh.untold_trouble:
                    return
                await self._db.write(boards.note_told, campaign.id)
        except WriteFailed:
            return  # they are told once the database can remember it
        await call.reply.send(Answer(private=notices.board_trouble(fresh.untold_trouble)))

    async def _keep(self, campaign: int) -> None:
        back_off = self._pause
        try:
            while (board := await boards.of(self._db, campaign)) and board.behind and board.trouble != "gone":
                try:
                    async with self._slots:
                        await self._edit(campaign, board)
                        if campaign in self._refused:
                            return
                        await asyncio.sleep(self._pause)
                    back_off = self._pause
                except (*DISCORD_ERRORS, WriteFailed) as error:
                    log.warning("Could not update a board: %r", error)
                    await asyncio.sleep(back_off)
                    back_off = min(LONGEST_BACK_OFF, 2 * back_off + 1)
        finally:
            del self._keepers[campaign]

    async def _edit(self, campaign_id: int, board: boards.Board) -> None:
        if not (campaign := await campaigns.by_id(self._db, board.server, campaign_id)):
            return
        try:
            await self._message(board).edit(embed=(await draw_board(self._db, campaign)).embed)
        except discord.HTTPException as error:
            if error.status == 429 or error.status >= 500 or error.code == _TOO_MANY_EDITS:
                raise
            noted = await self._db.write(
                boards.note_trouble, campaign_id, board, _TROUBLES.get(error.code, "forbidden")
            )
            if noted:
                self._refused[campaign_id] = (board.channel, asyncio.get_running_loop().time() + RETRY_REFUSED_AFTER)
        else:
            await self._db.write(boards.catch_up, campaign_id, board)
