"""Finding the amount in a line of damage, such as the `6§` of `Reach 3, 6§, 2H`."""

import re
from contextlib import suppress
from typing import NamedTuple

from rules.dice.expression import Expression
from rules.dice.parsing import NotDice, parse, parse_amount
from rules.refusal import Refusal
from rules.text import typed
from rules.text.words import quoted

_CHALLENGE_DIE = r"(?:§|cd|dc|ds|(?:combat|challenge|damage) (?:dice|die))"
_CHALLENGE_DICE = re.compile(
    rf"(?<=\d) ?(?:{_CHALLENGE_DIE}(?!\w)|\[{_CHALLENGE_DIE}\]|\({_CHALLENGE_DIE}\)|\{{{_CHALLENGE_DIE}\}})",
    re.IGNORECASE,
)
# An amount begins the line or follows a comma. After a word it could be that word's rating: `Persistent 2cd`.
_START = re.compile(r"(?:^|[,;] ?)(?:(?:damage|dmg|hit):? ?)?", re.IGNORECASE)
_END = re.compile(r"[ ,;:(\[]|\.?$")
_AVERAGE_AND_DICE = re.compile(r"(\d+) ?\(([^()]+)\)")
_RANGE = re.compile(r"(\d+) ?(?:-|to) ?(\d+)\b")
_ATTACK_ROLL = re.compile(
    r"\bto[- ]hit\b|\b(?:attack|atk)(?: roll| bonus)?:? ?[+-] ?\d|(?<!\w)[+-] ?\d+ (?:attack|atk)\b"
)


class Amount(NamedTuple):
    dice: Expression
    before: str
    written: str
    after: str


def find_amount(text: str) -> Amount:
    """Return the line's amount, with the text around it. One that does not begin the line must have dice."""
    line = _CHALLENGE_DICE.sub("cd", typed.half_width(text))
    if _ATTACK_ROLL.search(typed.arithmetic(line)):
        raise Refusal(f"{quoted(text)} holds an attack roll. Leave that out, and give only the damage, as in 1d8+3.")
    for start in _START.finditer(line):
        before, rest = line[: start.start()], line[start.end() :]
        found = _dice_behind_average(rest) or _leading_amount(rest)
        if not found:
            continue
        written, after = found
        if not before:
            _refuse_range(written, after)
        if not before or (parse(written).has_dice and written[0].isalnum()):
            return Amount(parse_amount(written, "To take damage away, use /heal or /undo."), before, written, after)
    raise NotDice(text)


def _refuse_range(written: str, after: str) -> None:
    """Refuse `2-12` and `2 to 12`, but not the sums `12-2` and `2-12+20`."""
    found = _RANGE.match(typed.arithmetic(written + after))
    if found and int(found[1]) < int(found[2]) and found.end() >= len(written):
        raise Refusal(
            f"{quoted(found[0])} is a range. Give one number, or the dice that roll it. For 2-12, that is 2d6."
        )


def _leading_amount(text: str) -> tuple[str, str] | None:
    """Split the text after its longest beginning that is a number or dice."""
    for end in reversed([found.start() for found in _END.finditer(text)]):
        with suppress(NotDice):
            parse(text[:end])
            return text[:end], text[end:]
    return None


def _dice_behind_average(text: str) -> tuple[str, str] | None:
    """Split `12 (2d8 + 3) slashing` into its dice and the rest."""
    if not (found := _AVERAGE_AND_DICE.match(text)):
        return None
    try:
        dice = parse(found[2])
    except NotDice:
        return None
    is_plain = dice.has_dice and not (dice.has_challenge_dice or dice.products)
    if not is_plain or abs(sum(dice.bounds) - 2 * int(found[1])) > 1:
        raise Refusal(f"{quoted(found[0])} is two amounts, since {found[1]} is not the average of {dice}. Give one.")
    return found[2], text[found.end() :]
