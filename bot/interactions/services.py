"""What every interaction shares. The client holds one of these."""

from dataclasses import dataclass, field
from random import Random

from discord.ext import commands

from bot.interactions.arrivals import Arrivals
from bot.interactions.held import Held, Relink, TimeStep
from bot.interactions.open_forms import OpenForms
from bot.jobs import JobQueue
from bot.live.board_updater import BoardUpdater
from bot.throttle import Throttle
from bot.upkeep import Upkeep
from data.store import Store

PLAYER_BURST = 60


@dataclass
class Services:
    store: Store
    random: Random
    live: BoardUpdater
    upkeep: Upkeep
    arrivals: Arrivals = field(default_factory=Arrivals)
    forms: OpenForms = field(default_factory=OpenForms)
    held_steps: Held[TimeStep] = field(default_factory=Held)
    held_links: Held[Relink] = field(default_factory=Held)
    throttle: Throttle = field(default_factory=lambda: Throttle(PLAYER_BURST, seconds_each=1))
    long_jobs: JobQueue = field(default_factory=JobQueue)  # exports, imports and erasure
    short_jobs: JobQueue = field(default_factory=JobQueue)  # odds, charts and CSV files


class BaseBot(commands.AutoShardedBot):
    services: Services
