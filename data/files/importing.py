"""Reading an export of any released format, checking it as it streams into a campaign that is still out of sight."""

import asyncio
import gzip
import io
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Annotated, Any, BinaryIO, Literal, NamedTuple, Protocol

import msgspec
from msgspec import Meta

from data import characters, pools, recording
from data.campaigns import Campaign
from data.database import Database, Transaction
from data.files.exporting import LARGEST_UNPACKED, VERSION
from data.files.json_stream import JsonStream, ReadLine
from data.schema import format_1, format_2, format_3, format_3_pools
from data.schema.shapes import all_fit, shapes_of
from rules import limits
from rules.core.cast import Channel, refuse_crowding, repeated_names
from rules.core.change import Change
from rules.core.character import Character, Scene, Subject, character_name
from rules.core.pools import Pools, pools_of
from rules.core.settings import Settings
from rules.games.catalogue import GAMES
from rules.refusal import Refusal
from rules.text import typed
from rules.values import Value, replace

BATCH_BYTES = 400_000
POOLS_IN_A_BATCH = 2_000
ENTRIES_TOGETHER = 50  # of one change in one batch: so few that their pages of the index fit in SQLite's cache
MOST_ENTRIES_WAITING = 30_000
# Of the characters who are not deleted, since a campaign in play holds those in memory.
LARGEST_CAST = 16 << 20
_LISTS = ("characters", "scenes", "pools", "history")


class Head(Value, frozen=True):
    format: Literal["woundkeeper"]
    version: limits.Positive
    name: limits.Name
    rules: str
    settings: dict[str, Any]
    picks: Annotated[dict[limits.UserId, limits.Serial], Meta(max_length=20_000)]
    last_id: Annotated[int, Meta(ge=0, le=limits.CHARACTERS_EVER)] = 0


class Batch(Protocol):
    def write(self, tx: Transaction) -> None: ...


class _PoolRows(NamedTuple):
    campaign: int
    every: list[Pools]

    def write(self, tx: Transaction) -> None:
        pools.save_without_channel(tx, self.campaign, self.every)


class _HistoryBatches:
    """Changes that wait to be written. The first batch has the first entries of each, the second the next, and so on.

    A write costs a page of the index for each character in it. So a few characters over many changes are far cheaper
    to write than a whole crowd over a few. Each change's entries still reach the table in their order.
    """

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._entries_waiting = 0
        self.batches = [recording.HistoryRows(campaign)]

    def add(self, change: Change) -> None:
        self.batches[0].add_without_entries(change)
        for at, start in enumerate(range(0, len(change.entries), ENTRIES_TOGETHER)):
            if at == len(self.batches):
                self.batches.append(recording.HistoryRows(self._campaign))
            self.batches[at].add_decoded_entries(change, change.entries[start : start + ENTRIES_TOGETHER])
        self._entries_waiting += len(change.entries)

    @property
    def is_full(self) -> bool:
        return self._entries_waiting > MOST_ENTRIES_WAITING or any(it.size > BATCH_BYTES for it in self.batches)


class NotAnExport(Refusal):
    pass


class ExportFile:
    """An export being read. `limited` applies the size limits for a file from Discord, which an operator's skips."""

    def __init__(self, file: BinaryIO, limited: bool = True) -> None:
        self._file, self._limited = file, limited
        self.changes = 0  # read so far
        self._kinds: dict[int, bool] = {}  # each subject's id, and whether it is a scene
        self._last_uses: dict[int, int] = {}  # by the id of each of its pools: the last change to move them, or 0
        with _refusing():
            self.head = self._read_head()
            settings = self.head.settings
            if self.head.version == 1:
                settings = format_1.upgraded_settings(settings, self.head.rules)
            self.settings: Settings = _converted(settings, GAMES[self.head.rules].house_rules, "settings")
        self._shapes = shapes_of(self.head.rules)

    @contextmanager
    def _opened(self) -> Iterator[JsonStream]:
        self._file.seek(0)
        packed = self._file.read(2) == b"\x1f\x8b"
        self._file.seek(0)
        source: Any = gzip.GzipFile(fileobj=self._file, mode="rb") if packed else self._file
        text = io.TextIOWrapper(source, "utf-8-sig")
        try:
            yield JsonStream(text, LARGEST_UNPACKED if self._limited else None)
        finally:
            if not text.closed:  # as it is when a refused file's reader is collected
                text.detach()

    def _read_head(self) -> Head:
        head: dict[str, Any] = {}
        with self._opened() as stream:
            for key in stream.keys():  # noqa: SIM118
                if key not in _LISTS:
                    head[key] = stream.value()
                    if key not in Head.__struct_fields__:
                        break
                elif len(head) >= len(Head.__struct_fields__) - (head.get("version") == 1):
                    break
                else:
                    for _ in stream.items():
                        pass
        if isinstance(version := head.get("version"), int) and version > VERSION:
            raise NotAnExport(f"That file is in format {version}, from a newer Woundkeeper. Upgrade this bot first.")
        read: Head = _converted(head, Head, "")
        if read.rules not in GAMES:
            raise Refusal("its rules are none that Woundkeeper plays")
        return read

    def _items(self, wanted: str, read_line: ReadLine | None = None) -> Iterator[tuple[str, Any]]:
        """Yield each item of a list with its place in the file. Reading the history also checks the file's end."""
        found = self.head.version == 1 and wanted == "scenes"
        with self._opened() as stream:
            for key in () if found else stream.keys():
                if key in Head.__struct_fields__:
                    stream.value()
                    continue
                if key not in _LISTS:
                    raise Refusal(f"its top has an unknown key, {key[:60]}")
                for at, item in enumerate(stream.items(read_line if key == wanted else None)):
                    if key == wanted:
                        yield f"{key}[{at}]", item
                found = found or key == wanted
                if found and wanted != "history":
                    return
        if not found:
            raise Refusal(f"it has no {wanted}")

    def groups_of_batches(self, campaign: Campaign) -> Iterator[Sequence[Batch]]:
        """Yield what each stretch of reading gives to write. A batch is one transaction, and their order matters."""
        with _refusing():
            yield from self._subjects(campaign)
            yield from self._pools(campaign)
            yield from self._history(campaign)

    def _subjects(self, campaign: Campaign) -> Iterator[Sequence[Batch]]:
        present: list[Character] = []
        waiting: list[Subject] = []
        cast_size = size = 0
        for items, kind in ((self._characters(), self._shapes.character), (self._scenes(), Scene)):
            for where, item in items:
                subject = _converted(item, kind, where)
                with _located(where):
                    if subject.id in self._kinds or not 0 < subject.id <= limits.CHARACTERS_EVER:
                        raise Refusal("two characters or scenes share an id, or one's id is out of range")
                    self._kinds[subject.id] = isinstance(subject, Scene)
                    size += (length := len(msgspec.json.encode(subject)))
                    if isinstance(subject, Character):
                        subject = self._checked(subject)
                        if not subject.gone:
                            present.append(subject)
                            cast_size += length
                    if len(present) > limits.CHARACTERS or (self._limited and cast_size > LARGEST_CAST):
                        raise Refusal(f"it has more than {limits.CHARACTERS:,} characters, or they are too large")
                waiting.append(subject)
                if size > BATCH_BYTES:
                    yield [characters.subject_rows(campaign, waiting, {}, {})]
                    waiting, size = [], 0
        repeated = repeated_names(present)
        if namesake := next((it for it in present if typed.key(it.name) in repeated), None):
            raise Refusal(f"two of its characters are named {namesake.name}")
        refuse_crowding(present, present)
        for player, id_ in self.head.picks.items():
            if self._kinds.get(id_, True):
                raise Refusal(f"no character in the file has the id {id_}, at picks.{player}")
        yield [characters.subject_rows(campaign, waiting, {}, {})]

    def _characters(self) -> Iterator[tuple[str, Any]]:
        upgrades: list[Callable[[Any], Any]] = []
        if self.head.version <= 2:
            with _in_old_shape("characters"):
                families = format_2.families_of_copies(item for _, item in self._items("characters"))
            upgrades.append(partial(format_2.upgraded_character, families=families))
        if self.head.version <= 3:
            with _in_old_shape("scenes"):
                fights = format_3.fights_among(item for _, item in self._items("scenes"))
            upgrades.append(partial(format_3.upgraded_character, rules=self.head.rules, fights=fights))
        for where, item in self._items("characters"):
            with _in_old_shape(where):
                for upgrade in upgrades:
                    item = upgrade(item)
            yield where, item

    def _scenes(self) -> Iterator[tuple[str, Any]]:
        for where, item in self._items("scenes"):
            with _in_old_shape(where):
                yield where, format_3_pools.without_pools(item) if self.head.version <= 3 else item

    def _pools_as_stored(self) -> Iterator[tuple[str, Any]]:
        if self.head.version > 3:
            yield from self._items("pools")
            return
        for where, scene in self._items("scenes"):
            if held := format_3_pools.pools_of(scene, self.head.rules):
                yield where, held

    def _pools(self, campaign: Campaign) -> Iterator[Sequence[Batch]]:
        stored = self._pools_as_stored()
        while items := list(islice(stored, POOLS_IN_A_BATCH)):
            every = [_converted(item, Pools, where) for where, item in items]
            for it in every:
                if it.id in self._last_uses or not 0 < it.id <= limits.CHARACTERS_EVER:
                    raise Refusal("two of its pools share an id, or one's id is out of range")
                self._last_uses[it.id] = 0
            yield [_PoolRows(campaign.id, every)]

    def _checked(self, character: Character) -> Character:
        character.check_shape()
        sheet = character.sheet
        if self._limited and max(len(sheet.harms()), len(sheet.owed_change_numbers())) > limits.INJURIES:
            raise Refusal(f"a character has more than {limits.INJURIES} injuries or owed rolls")
        return replace(character, name=character_name(character.name))

    def _changes(self) -> Iterator[tuple[str, Change]]:
        rules = self.head.rules
        from_format_2 = partial(format_2.upgraded_change, rules=rules)
        upgrades = (format_1.upgraded_change, from_format_2, format_3.HistoryUpgrade(rules).upgraded_change)
        read_line = self._shapes.read_change if self.head.version == VERSION else None
        for where, item in self._items("history", read_line):
            with _in_old_shape(where):
                for upgrade in upgrades[self.head.version - 1 :]:
                    item = upgrade(item)
            yield where, item if isinstance(item, Change) else _converted(item, self._shapes.change, where)

    def _history(self, campaign: Campaign) -> Iterator[Sequence[Batch]]:
        waiting, last = _HistoryBatches(campaign), 0
        for where, change in self._changes():
            self._check_fields(change, where)
            with _located(where):
                if not last < change.number <= limits.CHANGES:
                    raise Refusal(f"changes must be numbered upwards, to {limits.CHANGES:,} at most")
                self._check_subjects(change)
                if change.correction and not change.correction.root < change.number:
                    raise Refusal("a correction must come after what it corrects")
                waiting.add(change)
            if change.status == "live":
                self._last_uses |= dict.fromkeys(pools_of(change.transfers) & self._last_uses.keys(), change.number)
            last, self.changes = change.number, self.changes + 1
            if waiting.is_full:
                yield waiting.batches
                waiting = _HistoryBatches(campaign)
        yield waiting.batches

    def _check_fields(self, change: Change, where: str) -> None:
        """Refuse a field that its character or scene cannot hold."""
        for is_scene, shape in ((True, self._shapes.scene_fields), (False, self._shapes.character_fields)):
            entries = [entry for entry in change.entries if entry.is_scene == is_scene]
            if all_fit([it.before for it in entries] + [it.after for it in entries], shape):
                continue
            for entry in entries:  # which is slower, but finds the place
                place = f"{where}.entries[{change.entries.index(entry)}]"
                _converted(entry.before, shape, f"{place}.before")
                _converted(entry.after, shape, f"{place}.after")

    def _check_subjects(self, change: Change) -> None:
        involved = {entry.id: entry.is_scene for entry in change.entries}
        if len(involved) < len(change.entries):
            raise Refusal("two entries have the same id")
        if not involved.items() <= self._kinds.items():
            id_, is_scene = min(involved.items() - self._kinds.items())
            raise Refusal(f"no {'scene' if is_scene else 'character'} in the file has the id {id_}")

    def write_the_rest(self, tx: Transaction, campaign: int, channel: Channel) -> None:
        recording.note_last_id(tx, campaign, max([self.head.last_id, *self._kinds, *self._last_uses]))
        if self._last_uses:
            used_last = max(self._last_uses, key=lambda id_: (self._last_uses[id_], id_))
            pools.give_channel(tx, campaign, used_last, channel)
        for player, character in self.head.picks.items():
            characters.pick(tx, campaign, player, character)


async def fill(
    db: Database, file: ExportFile, campaign: Campaign, channel: Channel, raise_if_stopping: Callable[[], None]
) -> None:
    """Write the file's rows into the campaign, which is to be played in that channel.

    The next group of batches is read while this one is written, so only two are held.
    """
    groups = file.groups_of_batches(campaign)
    group = await asyncio.to_thread(next, groups, None)
    async with db.larger_cache():
        while group:
            reading = asyncio.create_task(asyncio.to_thread(next, groups, None))
            try:
                raise_if_stopping()
                for batch in group:
                    await db.write(batch.write)
                group = await reading
            finally:
                reading.cancel()  # if the writing failed
    await db.write(file.write_the_rest, campaign.id, channel)


def _converted(item: Any, kind: Any, where: str) -> Any:
    try:
        return msgspec.convert(item, kind)
    except msgspec.ValidationError as error:
        problem, _, path = str(error).partition(" - at `$")
        place = f"{where}{path.rstrip('`')}".strip(".") or "its top"
        if field := re.search(r"(unknown|missing required) field `(.{1,60}?)`", problem):
            fault = f"has an unknown key, {field[2]}" if field[1] == "unknown" else f"lacks the key {field[2]}"
            raise Refusal(f"{place} {fault}") from None
        raise Refusal(f"{place} has a value that does not belong there") from None


@contextmanager
def _in_old_shape(where: str) -> Iterator[None]:
    """Turn the errors of converting a malformed older file into a refusal."""
    try:
        yield
    except (AttributeError, LookupError, TypeError):
        raise Refusal(f"{where} lacks a key, or has a value that does not belong there") from None


@contextmanager
def _located(where: str) -> Iterator[None]:
    try:
        yield
    except Refusal as fault:
        raise Refusal(f"{str(fault).rstrip('.')}, at {where}") from None


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except UnicodeError:
        raise NotAnExport("That file is not UTF-8 text. Save it as UTF-8 and try again.") from None
    except (OSError, EOFError, zlib.error):
        raise NotAnExport("That file cannot be imported: it is damaged or cut short. Download it again.") from None
    except NotAnExport:
        raise
    except Refusal as fault:
        why = str(fault).rstrip(".")[:400]
        raise NotAnExport(f"That file cannot be imported: {why}. Use a file made by /campaign export.") from None
