"""Keeping boards and panels current, off the path of any reply."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import discord

from bot.cards import fight, party
from bot.discord_api import DISCORD_ERRORS, UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, delivered
from bot.ui.card import Card
from bot.visibility import Viewer
from data import boards
from data.boards import Board, BoardId
from data.campaigns import Campaign
from data.database import WriteFailed
from data.store import Store
from rules.core.cast import Cast
from rules.core.character import Scene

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
    **dict.fromkeys((UNKNOWN_CHANNEL, 10004, UNKNOWN_MESSAGE), "gone"),
    **dict.fromkeys((50083, 160005), "archived"),
    **dict.fromkeys((50001, 50013), "forbidden"),
}


def draw_board(campaign: Campaign, cast: Cast) -> Card:
    return party.board(campaign, Viewer(campaign.settings).visible(cast.in_play()))


def draw_panel(campaign: Campaign, cast: Cast, scene: Scene) -> Card:
    onlooker = Viewer(campaign.settings)
    return fight.panel(onlooker.scene(scene), onlooker.visible(cast.members(scene)), campaign)


class _Wanted(NamedTuple):
    card: Card
    round: int = 0


class BoardUpdater:
    def __init__(self, client: discord.Client, store: Store, pause: float) -> None:
        self._client, self._store, self._db, self._pause = client, store, store.db, pause
        self._tasks: dict[BoardId, tuple[asyncio.Task[None], asyncio.Event]] = {}
        self._slots = asyncio.Semaphore(AT_ONCE)
        self._refused: dict[BoardId, tuple[int, float]] = {}  # the board's channel, and when to try again
        self.untold: dict[int, str] = {}  # by campaign: the trouble with its board, until a GM has heard of it

    def refresh(self, behind: Iterable[BoardId], from_channel: int | None = None, at_once: bool = False) -> None:
        """Start updating these boards. A command in a refused board's channel retries it: its thread is open."""
        for board in behind:
            channel, retry_at = self._refused.get(board, (None, 0.0))
            if board in self._tasks:
                if at_once:
                    self._tasks[board][1].set()
            elif channel == from_channel or asyncio.get_running_loop().time() >= retry_at:
                self._refused.pop(board, None)
                hurry = asyncio.Event()
                self._tasks[board] = (asyncio.create_task(self._keep(board, hurry)), hurry)

    def forget_trouble(self, campaign: int) -> None:
        self._refused.pop(BoardId(campaign), None)
        self.untold.pop(campaign, None)

    async def take_down(self, channel: int, message: int | None) -> None:
        if message:
            await delivered(self._message(channel, message).delete(), "take down an old board")

    def _message(self, channel: int, message: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel).get_partial_message(message)

    async def resume(self) -> None:
        self.untold = await boards.untold_troubles(self._db)
        self.refresh(await boards.lagging(self._db))

    async def stop(self) -> None:
        """Cancel the updates. What is not shown yet stays counted in the database, for the next start."""
        tasks = [task for task, _ in self._tasks.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _keep(self, id_: BoardId, hurry: asyncio.Event) -> None:
        back_off = self._pause
        try:
            while (board := await boards.of(self._db, id_)) and board.behind and board.trouble != "gone":
                try:
                    async with self._slots:
                        hurry.clear()
                        await self._bring_up_to_date(id_, board)
                        if id_ in self._refused:
                            return
                        await (self._rest(hurry) if id_.scene else asyncio.sleep(self._pause))
                    back_off = self._pause
                except (*DISCORD_ERRORS, WriteFailed) as error:
                    log.warning("Could not update a board: %r", error)
                    await asyncio.sleep(back_off)
                    back_off = min(LONGEST_BACK_OFF, 2 * back_off + 1)
        finally:
            del self._tasks[id_]

    async def _rest(self, hurry: asyncio.Event) -> None:
        """Wait out a panel's pause, or until a new round begins."""
        if self._pause:
            with suppress(TimeoutError):
                await asyncio.wait_for(hurry.wait(), self._pause)

    async def _wanted(self, id_: BoardId, server: int) -> _Wanted | None:
        async with self._db.server_lock(server):
            campaign = (await self._store.server(server, keep=True)).campaigns.get(id_.campaign)
            if not campaign:
                return None
            cast = (await self._store.campaign_state(campaign, keep=True)).cast
            if not id_.scene:
                return _Wanted(draw_board(campaign, cast))
            scene = cast.scenes.get(id_.scene)
            return _Wanted(draw_panel(campaign, cast, scene), scene.round) if scene and scene.round else None

    async def _bring_up_to_date(self, id_: BoardId, board: Board) -> None:
        if not (wanted := await self._wanted(id_, board.server)):
            await self.take_down(board.channel, board.message)
            await self._db.write(boards.remove, id_, board.behind)
            return
        try:
            message = await self._show(id_, board, wanted)
        except discord.HTTPException as error:
            if error.status == 429 or error.status >= 500 or error.code == _TOO_MANY_EDITS:
                raise
            await self._give_up(id_, board, _TROUBLES.get(error.code, "forbidden"))
            return
        await self._db.write(boards.catch_up, id_, board, message, wanted.round)
        if not id_.scene:
            self.untold.pop(id_.campaign, None)
        if message != board.message:
            await self.take_down(board.channel, board.message)

    async def _show(self, id_: BoardId, board: Board, wanted: _Wanted) -> int:
        """Edit or post the message, and return its id. A panel is posted anew each round, and if deleted."""
        if board.message and board.round == wanted.round:
            try:
                await self._message(board.channel, board.message).edit(**wanted.card.as_edit())
            except discord.NotFound as error:
                if not id_.scene or error.code != UNKNOWN_MESSAGE:
                    raise
            else:
                return board.message
        return (await self._client.get_partial_messageable(board.channel).send(**wanted.card.as_message())).id

    async def _give_up(self, id_: BoardId, board: Board, trouble: str) -> None:
        for told in await self._db.write(boards.note_trouble, id_, board, trouble):
            self._refused[id_] = (board.channel, asyncio.get_running_loop().time() + RETRY_REFUSED_AFTER)
            if not (id_.scene or told):
                self.untold[id_.campaign] = trouble
