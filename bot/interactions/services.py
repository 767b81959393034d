"""What every interaction shares. The client holds one of these."""

from dataclasses import dataclass, field
from random import Random

from cachetools import LRUCache
from discord.ext import commands

from bot.interactions.arrivals import Arrivals
from bot.interactions.open_forms import OpenForms
from bot.jobs import JobQueue
from bot.live.board_updater import BoardUpdater
from bot.throttle import Throttle
from bot.upkeep import Upkeep
from data.store import Store
from rules.actions.time import MovesTime

PLAYER_BURST = 60
HELD_STEPS = 500


@dataclass
class Services:
    store: Store
    random: Random
    live: BoardUpdater
    upkeep: Upkeep
    arrivals: Arrivals = field(default_factory=Arrivals)
    forms: OpenForms = field(default_factory=OpenForms)
    # Time steps that an owed roll has held up, without those who owe it, by campaign and a random number.
    held_steps: LRUCache[tuple[int, int], MovesTime] = field(default_factory=lambda: LRUCache(HELD_STEPS))
    throttle: Throttle = field(default_factory=lambda: Throttle(PLAYER_BURST, seconds_each=1))
    long_jobs: JobQueue = field(default_factory=JobQueue)  # exports, imports and erasure
    short_jobs: JobQueue = field(default_factory=JobQueue)  # odds, charts and CSV files


class BaseBot(commands.AutoShardedBot):
    services: Services
