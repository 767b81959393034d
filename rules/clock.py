"""Game time: durations as people type them, and the steps by which a GM moves it."""

import re
from dataclasses import dataclass
from fractions import Fraction

from rules import limits, typed
from rules.refusal import Refusal
from rules.words import counted, quoted

HOUR = 60
DAY = 24 * HOUR
YEAR = 365 * DAY

_UNITS = {
    spelling: minutes
    for minutes, spellings in {
        1: "m min mins minute minutes",
        HOUR: "h hr hrs hour hours",
        DAY: "d day days",
        7 * DAY: "w wk wks week weeks",
        30 * DAY: "mo month months",
        YEAR: "y yr yrs year years",
    }.items()
    for spelling in spellings.split()
}
_NUMBER_WORDS = {"half an": "0.5", "half a": "0.5", "an": "1", "a": "1"} | {
    word: str(number)
    for number, word in enumerate(("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 1)
}
_NUMBER_WORD = re.compile(rf"\b({'|'.join(_NUMBER_WORDS)})\b")
_PART = re.compile(r"(\d*\.\d+|\d+) ?([a-z]+)\.?[ ,+&]*(?:and )?")


def parse_duration(text: str) -> int:
    """The minutes in `45m`, `1d 12h`, `1.5 days` or `an hour and 10 minutes`."""
    plain = _NUMBER_WORD.sub(lambda word: _NUMBER_WORDS[word[0]], typed.arithmetic(text[: limits.FORMULA]))
    plain = re.sub(r"(?<=\d),(?=\d)", ".", plain)
    parts = _PART.findall(plain)
    if len(text) > limits.FORMULA or not parts or _PART.sub("", plain) or any(unit not in _UNITS for _, unit in parts):
        raise Refusal(f"{quoted(text)} is not a duration. Give each number a unit: 45m, 2 hours, 1d 12h or 2 weeks.")
    minutes = sum(Fraction(number) * _UNITS[unit] for number, unit in parts)
    if minutes > limits.YEARS * YEAR:
        raise Refusal(f"One step can be {limits.YEARS} years at most.")
    if minutes < 1 or minutes % 1:
        raise Refusal("Time passes in whole minutes, at least one.")
    return int(minutes)


def spoken(minutes: int) -> str:
    parts = []
    for size, unit in ((YEAR, "year"), (DAY, "day"), (HOUR, "hour"), (1, "minute")):
        number, minutes = divmod(minutes, size)
        if number:
            parts.append(counted(number, unit))
    return " ".join(parts)


@dataclass(frozen=True)
class Step:
    """Any step longer than a round. Each one ends the scene."""

    caption: str
    minutes: int = 0
    lull: bool = False
    rest: bool = False
    rested: bool = True
    night: bool = False

    def until_day_end(self, clock: int) -> int:
        """`clock` is the minutes since a character's last day-end."""
        return self.minutes if self.night else DAY - clock

    def day_ends(self, clock: int) -> tuple[int, int]:
        """How many days end in this step, and the clock after it."""
        return (1, 0) if self.night else divmod(clock + self.minutes, DAY)


REST = Step("An hour of rest", HOUR, lull=True, rest=True)
NIGHT = Step("A night passes", 8 * HOUR, lull=True, rest=True, night=True)


def scene_end(lull: bool) -> Step:
    return Step("The scene ends in a lull" if lull else "The scene ends with no lull", lull=lull)


def passing(minutes: int, rested: bool = True) -> Step:
    return Step(f"{spoken(minutes)} later{'' if rested else ', without rest'}", minutes, rested=rested)
