"""Interactions as they come in: each admitted once, its age known, and waited for when the bot stops."""

import asyncio
import time
from collections import deque
from datetime import datetime

import discord
from cachetools import FIFOCache

REMEMBERED = 1024
DEADLINE = 3


def _offset_from(moment: datetime) -> float:
    return time.monotonic() - moment.timestamp()


class Arrivals:
    def __init__(self) -> None:
        self.closed = False
        self._recent: FIFOCache[int, None] = FIFOCache(REMEMBERED)
        self._under_way: set[asyncio.Task[object]] = set()
        # How far our steady clock ran ahead of Discord's for the last few that were in time.
        self._offsets: deque[float] = deque(maxlen=8)
        self._guessed_offset = _offset_from(discord.utils.utcnow())  # used only until there is one of those

    def admit(self, interaction: discord.Interaction) -> bool:
        """Track an interaction, or return False for a second delivery. History catches any that this forgot."""
        if not self.is_first_use(interaction.id):
            return False
        if (offset := self.offset_of(interaction)) < self._least_offset:
            self._offsets.append(offset)  # the quickest yet needs no receipt, as none arrives before it is made
        if task := asyncio.current_task():
            self._under_way.add(task)
            task.add_done_callback(self._under_way.discard)
        return True

    def is_first_use(self, snowflake: int) -> bool:
        if snowflake in self._recent:
            return False
        self._recent[snowflake] = None
        return True

    @staticmethod
    def offset_of(interaction: discord.Interaction) -> float:
        return _offset_from(interaction.created_at)

    @property
    def is_guessing(self) -> bool:
        """Whether no interaction has yet shown how the two clocks differ."""
        return not self._offsets

    def correct_guess(self, discords_time: datetime) -> None:
        """Bring the guess within the second that Discord says it is, in case the host's clock is wrong."""
        most = _offset_from(discords_time)
        least = most - 1
        self._guessed_offset = min(max(least, _offset_from(discord.utils.utcnow())), most)

    @property
    def _least_offset(self) -> float:
        return self._guessed_offset if self.is_guessing else min(self._offsets)

    def age(self, offset: float) -> float:
        """Return the seconds it took to arrive, beyond the quickest of late."""
        return max(0.0, offset - self._least_offset)

    def seconds_left(self, interaction: discord.Interaction) -> float:
        """Return the seconds from now until Discord stops waiting for a first response."""
        return DEADLINE - self.age(self.offset_of(interaction))

    def was_in_time(self, offset: float) -> None:
        """Record that Discord took an answer, and reset the estimate if it said that was too late."""
        if self.age(offset) > DEADLINE:
            self._offsets.clear()
        self._offsets.append(offset)

    async def close(self, patience: float) -> None:
        self.closed = True
        if others := self._under_way - {asyncio.current_task()}:
            await asyncio.wait(others, timeout=patience)
