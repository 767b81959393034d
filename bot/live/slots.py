"""The bot's budget for editing boards and panels, which the servers take turns at."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary


class _Share:
    def __init__(self, most: int) -> None:
        self.slots = asyncio.Semaphore(most)
        self.place_in_line = asyncio.Lock()


class Slots:
    """A number of slots. No server can hold them all, and each has one place in the line for the next free one."""

    def __init__(self, total: int, for_one_server: int) -> None:
        self._free, self._for_one_server = asyncio.Semaphore(total), for_one_server
        self._shares: WeakValueDictionary[int, _Share] = WeakValueDictionary()

    @asynccontextmanager
    async def one_for(self, server: int) -> AsyncIterator[None]:
        share = self._shares.setdefault(server, _Share(self._for_one_server))
        async with share.slots:
            async with share.place_in_line:
                await self._free.acquire()
            try:
                yield
            finally:
                self._free.release()
