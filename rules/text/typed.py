"""Reading words and numbers as people type them."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping

from rules import limits
from rules.refusal import Refusal
from rules.text.words import listed, quoted

# Control characters, and those that reorder or hide text. The joiners that emoji and Persian need are kept.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff\ud800-\udfff]")
# Spacing, accents, joiners, emoji style selectors and blank fillers.
_IGNORED = re.compile("[\\s\u0300-\u036f\u200c\u200d\ufe00-\ufe0f\u115f\u1160\u2800]")
_APOSTROPHES = dict.fromkeys(map(ord, "’‘`\xb4\u02bb\u02bc\u2032"), "'")
_DASHES = dict.fromkeys(map(ord, "−–\u2010\u2011\u2014\uff0d"), "-")
_PUNCTUATION = _APOSTROPHES | _DASHES | dict.fromkeys(map(ord, "“”"), '"')
_STROKED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "\u0131": "i", "æ": "ae", "œ": "oe"})
_HALF_WIDTH = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
_LEADING_SIGNS = re.compile(r"^[^\w\x00-\x7f]+")
_YES, _NO = ("yes", "y", "true", "on", "1", "x"), ("no", "n", "false", "off", "0")


def tidy(text: str) -> str:
    """Return one line of visible text with single spaces."""
    return " ".join(_UNSAFE.sub("", " ".join(unicodedata.normalize("NFC", text).split())).split())


def key(text: str) -> str:
    """Return what two spellings of one name share, whatever their case, accents, spacing or apostrophes."""
    if text.isascii() and (unspaced := text.replace(" ", "")).isalnum():  # most names, and much quicker
        return unspaced.lower()
    bare = unicodedata.normalize("NFKD", text.translate(_PUNCTUATION)).casefold()
    return _UNSAFE.sub("", _IGNORED.sub("", bare)).translate(_STROKED)


def name(text: str, what: str = "A name") -> str:
    tidied = tidy(text)
    if not key(tidied):
        raise Refusal(f"{what} cannot be blank.")
    if len(tidied) > limits.NAME:
        raise Refusal(f"{what} can have {limits.NAME} characters at most, and that one has {len(tidied)}.")
    return tidied


def note(text: str | None) -> str:
    tidied = tidy(text or "")
    if len(tidied) > limits.NOTE:
        raise Refusal(f"A note can have {limits.NOTE} characters at most, and that one has {len(tidied)}.")
    return tidied


def behind_emoji(name_key: str) -> str:
    """Return the key without the emoji that lead it, which nobody wants to type."""
    return _LEADING_SIGNS.sub("", name_key) or name_key


def begins(name_key: str, beginning: str) -> bool:
    """Return whether a key begins that way, never splitting a number: Rat 1 is not the beginning of Rat 10."""
    if not beginning or not name_key.startswith(beginning):
        return False
    return not (beginning[-1].isdecimal() and name_key[len(beginning) :][:1].isdecimal())


def holds(text_key: str, part: str) -> bool:
    """Return whether a key contains the part, never splitting a number."""
    start, end = (r"(?<!\d)" if part[:1].isdecimal() else ""), (r"(?!\d)" if part[-1:].isdecimal() else "")
    return bool(part) and part in text_key and bool(re.search(start + re.escape(part) + end, text_key))


def half_width(text: str) -> str:
    """Return tidy text with full-width characters made plain. NFKC would also make 22 of 2²."""
    return tidy(text).translate(_HALF_WIDTH)


def arithmetic(text: str) -> str:
    """Return the text in lower case, with plain minus signs and no thousands separators."""
    return re.sub(r"(?<=[1-9]),(?=\d{3}\b)|(?<=\d0),(?=\d{3}\b)", "", half_width(text).lower().translate(_DASHES))


def whole_number(text: str, what: str) -> int:
    plain = arithmetic(text)
    if not re.fullmatch(r"[+-]? ?\d{1,30}", plain):
        raise Refusal(f"{what.capitalize()} takes a whole number, not {quoted(text)}.")
    return int(plain.replace(" ", ""))


def yes_or_no(text: str, what: str) -> bool:
    if key(text) not in _YES + _NO:
        raise Refusal(f"{what.capitalize()} takes yes or no, not {quoted(text)}.")
    return key(text) in _YES


def word(text: str) -> str:
    """Return a looser `key`, also without underscores, hyphens and leading emoji. A minus sign stays."""
    return re.sub(r"_|-(?!\d)", "", behind_emoji(key(text))) or key(text)


def find(text: str, options: Iterable[str], aliases: Mapping[str, str] | None = None) -> str | None:
    """Return the option that was typed, or else the only one that is spelt or begins that way."""
    by_key = {key(option): option for option in options}
    if key(text) in by_key:
        return by_key[key(text)]
    wanted = word(text)
    if aliases and wanted in aliases:
        return aliases[wanted]
    alike = [option for option in by_key.values() if word(option) == wanted]
    found = alike or [option for option in by_key.values() if begins(word(option), wanted)]
    return found[0] if len(found) == 1 else None


def choose(text: str, options: Iterable[str], what: str, aliases: Mapping[str, str] | None = None) -> str:
    options = list(dict.fromkeys(options))
    found = find(text, options, aliases)
    if found is None:
        instead = f"Choose {listed(options, 'or')}." if options else "Leave that option out."
        raise Refusal(f"{quoted(text)} is not {what}. {instead}")
    return found


def nearest(text: str, names: Iterable[str]) -> list[str]:
    wanted = key(text)[: limits.NAME]
    by_key = {key(known): known for known in names}
    holding = [known for known in by_key if wanted and wanted in known]
    return [by_key[known] for known in holding[:5] or difflib.get_close_matches(wanted, by_key, n=5, cutoff=0.5)]
