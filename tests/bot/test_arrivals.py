"""How old an interaction is taken to be, and how long is left to answer it."""

from datetime import UTC, datetime

import discord
import pytest

from bot.interactions.arrivals import Arrivals


class Clocks:
    """Discord's clock, which a test moves on, and the host's two."""

    def __init__(self):
        self.now, self.host_is_fast_by = 1_800_000_000, 0

    def monotonic(self):
        return self.now - 1_700_000_000

    def utcnow(self):
        return datetime.fromtimestamp(self.now + self.host_is_fast_by, UTC)

    def interaction(self, age=0):
        return discord.Object(discord.utils.time_snowflake(datetime.fromtimestamp(self.now - age, UTC)))


@pytest.fixture
def clocks(monkeypatch):
    clocks = Clocks()
    monkeypatch.setattr("bot.interactions.arrivals.time", clocks)
    monkeypatch.setattr("discord.utils.utcnow", clocks.utcnow)
    return clocks


def test_the_time_left_counts_the_way_here_and_the_time_spent_in_the_handler(clocks):
    arrivals, interaction = Arrivals(), clocks.interaction(age=0.5)
    assert arrivals.seconds_left(interaction) == 2.5
    clocks.now += 1.5
    assert arrivals.seconds_left(interaction) == 1


def test_a_fast_host_clock_is_forgotten_once_one_answer_was_in_time(clocks):
    clocks.host_is_fast_by = 2
    arrivals = Arrivals()
    assert arrivals.seconds_left(clocks.interaction()) == 1
    arrivals.was_in_time(arrivals.offset_of(clocks.interaction()))
    assert arrivals.seconds_left(clocks.interaction()) == 3


@pytest.mark.parametrize(("fast_by", "left"), [(600, 0.5), (2, 0.5), (0, 1), (-600, 1.5)])
def test_the_date_of_a_response_corrects_the_host_clock_to_within_a_second(clocks, fast_by, left):
    clocks.host_is_fast_by = fast_by
    arrivals, whole_second = Arrivals(), datetime.fromtimestamp(clocks.now, UTC)
    clocks.now += 0.5
    arrivals.correct_guess(whole_second)
    assert arrivals.seconds_left(clocks.interaction(age=2)) == left
