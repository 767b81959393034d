"""A rate limit that allows a burst, and then a steady rate."""

import time
from collections.abc import Hashable

from cachetools import LRUCache

REMEMBERED = 10_000


class Throttle:
    def __init__(self, burst: int, seconds_each: float) -> None:
        self._burst, self._seconds_each = burst, seconds_each
        self._paid_until: LRUCache[Hashable, float] = LRUCache(REMEMBERED)

    def wait_for(self, who: Hashable = None) -> float:
        """Return the seconds until they may go ahead, or 0, which counts as one use."""
        now = time.perf_counter()  # people act in real time, and the demo's SimCord stops the event loop's clock
        paid_until = max(now, self._paid_until.get(who, now))
        wait = max(0.0, paid_until - now - (self._burst - 1) * self._seconds_each)
        self._paid_until[who] = paid_until if wait else paid_until + self._seconds_each
        return wait
