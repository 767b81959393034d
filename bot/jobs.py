"""A queue for heavy jobs, so that together they take no more memory or processor than one."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from rules.refusal import Refusal

# Seconds that a job waits before it says so.
QUIET_WAIT = 1.0
# Seconds of a sliced job's work in one turn.
SLICE = 0.1


class Restarting(Refusal):
    def __init__(self) -> None:
        super().__init__("Woundkeeper is restarting, so nothing changed. Try again in a moment.")


class JobQueue:
    """A queue with one place for each server, so that its tenth job does not come before another's first."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._places: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._in_slices: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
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

    async def run_in_slices(
        self, server: int, say_waiting: Callable[[], Awaitable[None]], steps: Iterator[None], seconds: float
    ) -> None:
        """Take steps on a thread until they end or have had that many seconds, letting other jobs in between.

        A server has one such job under way at a time, since each holds its memory until it ends.
        """
        async with self._in_slices.setdefault(server, asyncio.Lock()):
            while seconds > 0:
                async with self.turn(server, say_waiting):
                    began = time.monotonic()
                    if await asyncio.to_thread(_take_steps, steps, began + min(SLICE, seconds)):
                        return
                    seconds -= time.monotonic() - began


def _take_steps(steps: Iterator[None], until: float) -> bool:
    """Take steps until that time, and return whether there are none left."""
    return all(time.monotonic() < until for _ in steps)
