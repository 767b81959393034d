"""Reading lengths of game time as people type them, dice included."""

import re
from fractions import Fraction

from rules import limits
from rules.actions.conditions import Lasting
from rules.dice.durations import DAY, HOUR, YEAR, Span
from rules.dice.expression import Expression
from rules.dice.parsing import parse_amount
from rules.refusal import Refusal
from rules.text import typed
from rules.text.words import quoted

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


def _in_digits(text: str) -> str:
    plain = _NUMBER_WORD.sub(
        lambda words: str(_NUMBER_WORDS.get(words[1], 0) + _NUMBER_WORDS[words[2]]), typed.arithmetic(text)
    )
    for pattern, replacement in _REWORDINGS:
        plain = re.sub(pattern, replacement, plain)
    return plain


def _parts(text: str) -> list[tuple[Expression | Fraction, int]]:
    """Return each number or dice, with the minutes in its unit."""
    plain = _in_digits(text[: limits.FORMULA])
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


def read_span(text: str) -> Span:
    """Read a duration such as `45m`, `1d 12h`, `an hour and a half` or `1d4 hours`."""
    days, minutes, dice = 0, Fraction(), []
    for part, unit in _parts(text):
        if isinstance(part, Expression):
            dice.append((part, unit))
        else:
            whole_days = part * unit // DAY if unit >= DAY else 0
            days += whole_days
            minutes += part * unit - whole_days * DAY
    span = Span(days, int(minutes), tuple(dice))
    if minutes % 1 or days * DAY + minutes + sum(part.highest * unit for part, unit in dice) < 1:
        raise Refusal("Time passes in whole minutes, at least one.")
    return span


def read_lasting(text: str) -> Lasting:
    """Read how long a condition lasts: the scene, some rounds, or a span."""
    plain = _in_digits(text)
    if re.fullmatch(r"((until )?(the )?end of )?((the|this|1) )?(scene|fight|encounter|combat)", plain):
        return Lasting()
    if plain.isdecimal():
        raise Refusal(f"{quoted(text)} needs a unit. Type {plain} rounds, {plain} hours, {plain} days or scene.")
    if in_rounds := re.fullmatch(r"(.*?[^a-z ]|.+?(?= )) ?(r|rds?|rnds?|rounds?|turns?)", plain):
        rounds = parse_amount(in_rounds[1])
        limits.within("the number of rounds", rounds.highest, 1, limits.ROUNDS)
        return Lasting(rounds=rounds)
    return Lasting(span=read_span(text))
