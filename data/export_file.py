"""The export format, as docs/export-format.md describes it: writing a file, and validating one whole."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import Literal, NamedTuple

import msgspec

from data.characters import refuse_crowding
from rules import limits, typed
from rules.change import Change
from rules.character import Character, character_name
from rules.games import RULE_SETS
from rules.refusal import Refusal
from rules.settings import Settings

VERSION = 1
MEGABYTE = 1 << 20
LARGEST_FILE = 25 * MEGABYTE
LARGEST_UNPACKED = 100 * MEGABYTE
# A tiny value costs some twenty times its length in memory, so their number is capped too.
MOST_VALUES = 8_000_000
# Far under the largest serial, so that play can go on from any file.
LARGEST_NUMBER = 2**31

_GZIP = b"\x1f\x8b"


class _Header(msgspec.Struct, frozen=True):
    format: Literal["woundkeeper"]
    version: limits.Positive


class Export(_Header, frozen=True, forbid_unknown_fields=True):
    name: limits.Name
    rules: str
    settings: Settings
    characters: list[Character]
    picks: dict[limits.UserId, limits.Serial]
    history: list[Change]


class File(NamedTuple):
    data: bytes
    extension: str
    changes_left_out: int


def pack(export: Export, largest: int) -> File:
    """JSON if it fits, else compressed. If even that is too large, the oldest history is left out."""
    largest = min(largest, LARGEST_FILE)
    kept = export.history
    while True:
        plain = _encode(export, kept)
        left_out = len(export.history) - len(kept)
        if _is_readable(plain):
            if len(plain) <= largest:
                return File(plain, "json", left_out)
            if len(packed := gzip.compress(plain, 6, mtime=0)) <= largest:
                return File(packed, "json.gz", left_out)
        if not kept:
            raise Refusal("This campaign is too large for Discord to carry. Whoever hosts the bot has its backups.")
        kept = kept[len(kept) // 4 + 1 :]


def _encode(export: Export, history: list[Change]) -> bytes:
    """Indented for people to read, but with each change on a line of its own to keep the file small."""
    head = msgspec.json.format(msgspec.json.encode(msgspec.structs.replace(export, history=[])))
    return head.removesuffix(b"]\n}") + b"\n" + b",\n".join(map(msgspec.json.encode, history)) + b"\n  ]\n}\n"


def _is_readable(plain: bytes) -> bool:
    return len(plain) <= LARGEST_UNPACKED and plain.count(b",") <= MOST_VALUES


def refuse_oversized(size: int) -> None:
    if size > LARGEST_FILE:
        raise Refusal(f"An import can be {LARGEST_FILE // MEGABYTE} MB at most, and that file is larger.")


def unpack(data: bytes) -> Export:
    refuse_oversized(len(data))
    try:
        text = _plain(data).decode("utf-8-sig")
        if (version := msgspec.json.decode(text, type=_Header).version) > VERSION:
            raise Refusal(f"it is in format {version}, from a newer Woundkeeper. Upgrade this bot first")
        export = msgspec.json.decode(text, type=Export)
        _check_numbering(export)
        _check_characters(export)
    except UnicodeDecodeError as error:
        raise Refusal(f"That file is not UTF-8 text (byte {error.start}). Save it as UTF-8 and try again.") from None
    except RecursionError:
        raise Refusal("That file cannot be imported: it is nested too deeply to be an export.") from None
    except (msgspec.MsgspecError, Refusal, OSError, EOFError, zlib.error) as error:
        why = str(error).replace("`", "").rstrip(".")[:400]
        raise Refusal(f"That file cannot be imported: {why}. Use a file made by /campaign export.") from None
    return export


def _plain(data: bytes) -> bytes:
    if data.startswith(_GZIP):
        with gzip.open(io.BytesIO(data)) as file:
            data = file.read(LARGEST_UNPACKED + 1)
    if not _is_readable(data):
        raise Refusal(f"it holds more than {LARGEST_UNPACKED // MEGABYTE} MB or {MOST_VALUES:,} values")
    return data


def _check_numbering(export: Export) -> None:
    """Each fault names its place as msgspec does for types and ranges."""
    ids = {character.id for character in export.characters}
    if len(ids) < len(export.characters) or max(ids, default=0) > LARGEST_NUMBER:
        raise Refusal("two characters share an id, or one's id is too large - at $.characters")
    if not ids.issuperset(export.picks.values()):
        raise Refusal("a pick is of a character who is not in the file - at $.picks")
    numbers = [0, *(change.number for change in export.history), LARGEST_NUMBER]
    for at, (earlier, later) in enumerate(pairwise(numbers)):
        if earlier >= later:
            raise Refusal(f"changes must be numbered upwards - at $.history[{min(at, len(export.history) - 1)}]")
    for at, change in enumerate(export.history):
        involved = [entry.after.id for entry in change.entries]
        paired = involved == [entry.before.id for entry in change.entries]
        if not (involved and paired and len(set(involved)) == len(involved) and ids.issuperset(involved)):
            raise Refusal(f"its entries must each be of one character in the file - at $.history[{at}]")


def _check_characters(export: Export) -> None:
    if export.rules not in RULE_SETS:
        raise Refusal("these are not rules that Woundkeeper plays - at $.rules")
    tidied: dict[str, str] = {}
    for where, character in _characters(export):
        if not isinstance(character.sheet, RULE_SETS[export.rules]):
            raise Refusal(f"the sheet is of another rule set - at {where}")
        if character.name not in tidied:
            with _located(where):
                tidied[character.name] = character_name(character.name)
        # As if typed. These values are ours alone until the import is done.
        msgspec.structs.force_setattr(character, "name", tidied[character.name])
    present = [character for character in export.characters if not character.deleted]
    with _located("$.characters"):
        refuse_crowding([(typed.key(character.name), character.owner) for character in present], present)


def _characters(export: Export) -> Iterator[tuple[str, Character]]:
    for at, character in enumerate(export.characters):
        yield f"$.characters[{at}]", character
    for at, change in enumerate(export.history):
        where = f"$.history[{at}]"
        for entry in change.entries:
            yield from ((where, entry.before), (where, entry.after))


@contextmanager
def _located(where: str) -> Iterator[None]:
    try:
        yield
    except Refusal as fault:
        raise Refusal(f"{fault} - at {where}") from None
