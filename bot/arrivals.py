"""Interactions as they come in: each admitted once, its age known, and waited for when the bot stops."""

import asyncio
from collections import OrderedDict

import discord

REMEMBERED = 4096


class Arrivals:
    def __init__(self) -> None:
        self.closed = False
        self._recent: OrderedDict[int, None] = OrderedDict()
        self._under_way: set[asyncio.Task[object]] = set()
        self._clock_behind = 0.0

    def admit(self, interaction: discord.Interaction) -> bool:
        """False for a second delivery. One that outlives this memory is turned away by history."""
        if not self.is_first_use(interaction.id):
            return False
        if task := asyncio.current_task():
            self._under_way.add(task)
            task.add_done_callback(self._under_way.discard)
        return True

    def is_first_use(self, snowflake: int) -> bool:
        if snowflake in self._recent:
            return False
        self._recent[snowflake] = None
        if len(self._recent) > REMEMBERED:
            self._recent.popitem(last=False)
        return True

    def age(self, interaction: discord.Interaction) -> float:
        """Seconds since Discord made it. Nothing arrives before it is sent, so a negative age measures our clock."""
        age = (discord.utils.utcnow() - interaction.created_at).total_seconds()
        self._clock_behind = max(self._clock_behind, -age)
        return age + self._clock_behind

    async def close(self, patience: float) -> None:
        self.closed = True
        if self._under_way:
            await asyncio.wait(self._under_way, timeout=patience)
