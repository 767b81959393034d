"""Reading a typed stat block, such as `Stress 9, Health 2, Armour 1`, as one row of a roster."""

import re
from collections.abc import Iterator, Mapping

from rules.actions import set_stats
from rules.core.character import Character
from rules.core.mechanics import AnyMechanics
from rules.core.stats import BadOption
from rules.refusal import Refusal
from rules.rosters.columns import columns_by_word, heading_word
from rules.rosters.planning import Planner
from rules.rosters.reading import lone_stats_as_maximums, plain_cell
from rules.text import typed
from rules.text.words import listed, quoted

_BETWEEN_STATS = re.compile(r"[;|•·]|(?<!\d),|,(?!\d)")  # the comma of 0,5 is none
_LONGEST_HEADING = 3  # words


def example_stats(game: AnyMechanics) -> str:
    needed = [option for option in game.options if option.required] or game.options[:1]
    return ", ".join([*(f"{option.name.capitalize()} 9" for option in needed), "Armour 1"])


def pattern_from(game: AnyMechanics, planner: Planner, name: str, stats: str, weapons: str) -> Character:
    """Return a new pattern for the bestiary, or refuse and name the field at fault."""
    cells = {"name": name, "bestiary": "yes", **read_stats(game, stats), "weapons": plain_cell("weapons", weapons)}
    try:
        return planner.new_character(cells)
    except BadOption as refusal:
        field = refusal.option if refusal.option in ("name", "weapons") else "stats"
        raise Refusal(f"{field.capitalize()}: {refusal}") from None


def read_stats(game: AnyMechanics, text: str) -> dict[str, str]:
    """Return the value of each stat that the text names, by its column."""
    options = [option.name for option in game.options]
    stats = {*options, *set_stats.stats_of(game)}
    known = {word: column for word, column in columns_by_word(game).items() if column in stats}
    given: dict[str, str] = {}
    for part in _BETWEEN_STATS.split(typed.half_width(text).removesuffix(".")):
        for column, value in _stats_in(part, known):
            if column is None:
                raise Refusal(
                    f"Stats: {quoted(value)} is not a stat with its value. {game.title} has {listed(options)}. "
                    f"Write them as in {example_stats(game)}."
                )
            if column in given or not value:
                raise Refusal(f"Stats: give {column} one value, as in {example_stats(game)}.")
            given[column] = plain_cell(column, value)
    columns = lone_stats_as_maximums(game, dict(enumerate(given)))
    return {column: value for column, value in zip(columns.values(), given.values(), strict=True) if value}


def _stats_in(part: str, known: Mapping[str, str]) -> Iterator[tuple[str | None, str]]:
    """Yield each column with its value, from `Stress: 9 Health 2` or `9 Stress`. Other words have no column."""
    words = re.sub(r"[:=]|(?<=[^\W\d]{2})(?=\d)", " ", part).split()
    if words and words[0].isdecimal() and (column := known.get(heading_word("".join(words[1:])))):
        yield column, words[0]
        return
    while words:
        column, length = _heading_at(words, known)
        ends = (at for at in range(length or 1, len(words)) if _heading_at(words[at:], known)[0])
        end = next(ends, len(words))
        yield column, " ".join(words[length:end])
        words = words[end:]


def _heading_at(words: list[str], known: Mapping[str, str]) -> tuple[str | None, int]:
    """Return the column that the first words name, and how many words that takes."""
    for length in range(min(_LONGEST_HEADING, len(words)), 0, -1):
        if words[length - 1][0].isalpha() and (column := known.get(heading_word("".join(words[:length])))):
            return column, length
    return None, 0
