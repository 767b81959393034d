"""What every interaction shares. The client holds one of these."""

from dataclasses import dataclass, field
from random import Random

from discord.ext import commands

from bot.interactions.arrivals import Arrivals
from bot.jobs import Line
from bot.live.board_updater import Keeper
from bot.throttle import Throttle
from bot.upkeep import Upkeep
from data.store import Store

PLAYER_BURST = 60


@dataclass
class Services:
    store: Store
    random: Random
    live: Keeper
    upkeep: Upkeep
    arrivals: Arrivals = field(default_factory=Arrivals)
    throttle: Throttle = field(default_factory=lambda: Throttle(PLAYER_BURST, seconds_each=1))
    long_jobs: Line = field(default_factory=Line)  # exports, imports and erasure
    short_jobs: Line = field(default_factory=Line)  # odds, charts and CSV files


class Host(commands.AutoShardedBot):
    services: Services
