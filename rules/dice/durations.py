"""Reading lengths of game time as people type them, dice included."""

import re
from fractions import Fraction
from typing import NamedTuple

from rules import limits
from rules.dice.expression import Expression
from rules.dice.parsing import parse_amount
from rules.dice.rolling import Dice, Roll
from rules.refusal import Refusal
from rules.text import typed
from rules.text.words import counted, quoted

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
        14 * DAY: "fortnight fortnights",
        30 * DAY: "mo month months",
        YEAR: "y yr yrs year years",
    }.items()
    for spelling in spellings.split()
}
_ONES = "one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBER_WORDS = {word: number for number, word in enumerate(f"{_ONES} {_TEENS}".split(), 1)} | {
    word: 10 * number for number, word in enumerate(_TENS.split(), 2)
}
_NUMBER_WORD = re.compile(
    rf"\b(?:({_TENS.replace(' ', '|')})[ -](?={_ONES.replace(' ', '|')}))?({'|'.join(_NUMBER_WORDS)})\b"
)
# In order, after the number words have become digits.
_REWORDINGS = [
    (r"^\+ ?", ""),
    (r"(?<=\d),(?=\d)", "."),
    (r"\b(\d+) and a half ", r"\1.5 "),
    (r"\b(an?|\d+) ?([a-z]+) and a half(?! ?(?!and)[a-z])", r"\1 \2 0.5 \2"),
    (r"\b(?:an? )?half(?: an?)?\b", "0.5"),
    (r"\b(?:a )?quarter(?: of an?)?\b", "0.25"),
    (r"\ban?\b", "1"),
    (r"(\d ?(?:h|hrs?|hours?)) ?([0-5]\d)$", r"\1 \2m"),
]
_DICE = r"\d*[dwk\N{CYRILLIC SMALL LETTER KA}]\d+(?: ?[-+*x×/] ?\d+)*"
_PART = re.compile(rf"(?:({_DICE})|(\d*\.\d+|\d+))( ?)([a-z]+)\.?[ ,+&]*(?:and )?")


class Duration(NamedTuple):
    """A length of game time. Days are kept apart from hours, since a condition's days are day-ends."""

    days: int
    minutes: int
    rolls: list[Roll]

    @property
    def in_minutes(self) -> int:
        return self.days * DAY + self.minutes


def in_digits(text: str) -> str:
    plain = _NUMBER_WORD.sub(
        lambda words: str(_NUMBER_WORDS.get(words[1], 0) + _NUMBER_WORDS[words[2]]), typed.arithmetic(text)
    )
    for pattern, replacement in _REWORDINGS:
        plain = re.sub(pattern, replacement, plain)
    return plain


def _parts(text: str) -> list[tuple[Expression | Fraction, int]]:
    """Return each number or dice, with the minutes in its unit."""
    plain = in_digits(text[: limits.FORMULA])
    found = _PART.findall(plain)
    if len(text) > limits.FORMULA or not found or _PART.sub("", plain) or any(part[-1] not in _UNITS for part in found):
        raise Refusal(f"{quoted(text)} is not a duration. Give each number a unit: 45m, 2 hours, 1d 12h or 1d4 days.")
    parts: list[tuple[Expression | Fraction, int]] = []
    for dice, number, space, unit in found:
        run_together = re.fullmatch(r"(\d+)([dw])(\d+)", dice) if not space else None
        if run_together and _UNITS[unit] < _UNITS[run_together[2]]:
            first, larger, second = run_together.groups()
            if len(unit) > 1:
                raise Refusal(
                    f"{quoted(text)} could mean two things. "
                    f"Type {dice} {unit} for dice, or {first}{larger} {second}{unit}."
                )
            parts += [(Fraction(first), _UNITS[larger]), (Fraction(second), _UNITS[unit])]
        else:
            parts.append((parse_amount(dice) if dice else Fraction(number), _UNITS[unit]))
    return parts


def roll_duration(text: str, dice: Dice) -> Duration:
    """Read a duration such as `45m`, `1d 12h`, `an hour and a half` or `1d4 hours`, and roll its dice."""
    parts = _parts(text)
    longest = sum((part.highest if isinstance(part, Expression) else part) * unit for part, unit in parts)
    if longest > limits.YEARS * YEAR:
        raise Refusal(f"One step can be {limits.YEARS} years at most.")
    if longest < 1 or longest % 1:
        raise Refusal("Time passes in whole minutes, at least one.")
    days, minutes, rolls = 0, Fraction(), []
    for part, unit in parts:
        if isinstance(part, Expression):
            rolls.append(dice.throw(part))
            part = Fraction(max(0, rolls[-1].total))
        whole_days = part * unit // DAY if unit >= DAY else 0
        days += whole_days
        minutes += part * unit - whole_days * DAY
    return Duration(days, int(minutes), rolls)


def spoken(minutes: int, largest: int = YEAR) -> str:
    """Put a span into words, in units no larger than `largest` minutes."""
    parts = []
    for size, unit in ((YEAR, "year"), (DAY, "day"), (HOUR, "hour"), (1, "minute")):
        number, minutes = divmod(minutes, size) if size <= largest else (0, minutes)
        if number:
            parts.append(counted(number, unit))
    return " ".join(parts) or "0 minutes"
