"""A queue for heavy jobs, so that together they take no more memory or processor than one."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from rules.refusal import Refusal

# Seconds that a job waits before it says so.
QUIET_WAIT = 1.0


class Restarting(Refusal):
    def __init__(self) -> None:
        super().__init__("Woundkeeper is restarting, so nothing changed. Try again in a moment.")


class JobQueue:
    """A queue with one place for each server, so that its tenth job does not come before another's first."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._places: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self.closed = False

    def raise_if_stopping(self) -> None:
        """Raise `Restarting` if the bot is stopping. A job calls this between its slices."""
        if self.closed:
            raise Restarting

    @asynccontextmanager
    async def turn(self, server: int, say_waiting: Callable[[], Awaitable[None]]) -> AsyncIterator[None]:
        place = self._places.setdefault(server, asyncio.Lock())
        my_turn = asyncio.Event()

        async def tell_if_slow() -> None:
            try:
                await asyncio.wait_for(my_turn.wait(), QUIET_WAIT)
            except TimeoutError:
                await say_waiting()

        telling = asyncio.create_task(tell_if_slow()) if place.locked() or self._turn.locked() else None
        try:
            async with place, self._turn:
                my_turn.set()
                self.raise_if_stopping()
                yield
        finally:
            my_turn.set()
            if telling:
                await telling
