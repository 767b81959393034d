"""The steps by which a GM moves game time."""

from typing import NamedTuple

from rules.dice.durations import DAY, HOUR


class Step(NamedTuple):
    """Any step longer than a round. Each one ends the scene."""

    minutes: int = 0
    lull: bool = False
    rest: bool = False
    rested: bool = True
    night: bool = False

    def until_day_end(self, clock: int) -> int:
        """Return the minutes until the day ends. `clock` is the minutes since a character's last day-end."""
        return self.minutes if self.night else DAY - clock

    def day_ends(self, clock: int) -> tuple[int, int]:
        """Return how many days end in this step, and the clock after it."""
        return (1, 0) if self.night else divmod(clock + self.minutes, DAY)

    def cut_short(self, days: int, clock: int) -> "Step":
        """Return the part of it that passes that many day-ends, and stops just before the next."""
        return self._replace(minutes=min(self.minutes, (days + 1) * DAY - clock - 1), night=False)


SCENE_END = Step()
LULL = Step(lull=True)
REST = Step(HOUR, lull=True, rest=True)
NIGHT = Step(8 * HOUR, lull=True, rest=True, night=True)
