"""Small pieces of plain English."""

from collections.abc import Iterable
from fractions import Fraction


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def listed(words: Iterable[str], joiner: str = "and", most: int = 30) -> str:
    items = list(words)
    if len(items) > most:
        items[most:] = [f"{len(items) - most:,} more"]
    if any(", " in item for item in items):
        return "; ".join(items)
    return f" {joiner} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def quoted(text: str) -> str:
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"


def adjusted(amount: int, why: str) -> str:
    """Return one term of a sum, such as ` − 2 soak`; nothing for 0."""
    return f" {'+' if amount > 0 else '−'} {abs(amount)} {why}" if amount else ""


def with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def set_apart(names: Iterable[str]) -> str:
    """Join names that people chose with commas, or with semicolons where one holds a comma."""
    names = list(names)
    return ("; " if any("," in name for name in names) else ", ").join(names)


def percent(chance: Fraction | float) -> str:
    """Write a chance to one decimal place. Only the impossible is 0%, and only the certain 100%."""
    if 0 < chance < Fraction(1, 1000):
        return "under 0.1%"
    if Fraction(999, 1000) < chance < 1:
        return "over 99.9%"
    return f"{float(chance * 100):.1f}".removesuffix(".0") + "%"


def family_of(name: str) -> str | None:
    """Return a name without its number: `Thug` for `Thug 12`."""
    family, _, number = name.rpartition(" ")
    return family if family and number.isdecimal() else None


def mob_name(member: str, number: int = 0) -> str:
    """Return `Thug mob` for `Thug 12`, or with a number, `Thug mob 2`."""
    name = f"{family_of(member) or member} mob"
    return f"{name} {number}" if number else name


def as_sentences(lines: Iterable[str]) -> str:
    """Join lines into one, each ending with a full stop."""
    return " ".join(line if line.endswith((".", "…")) else f"{line}." for line in lines if line)
