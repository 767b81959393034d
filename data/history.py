"""Changes: recording one with its characters, taking it back, and reading them again."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec

from data import characters
from data.database import Database, Rows, Transaction, Values, to_json
from rules.change import Change, Entry, Person
from rules.character import Character

_COLUMNS = "number, at, action, caption, note, by_gm, rolled, undone, actor, actor_name, undone_by, undone_by_name"
_INSERT = f"INSERT INTO changes (campaign, interaction, {_COLUMNS}) VALUES ({', '.join('?' * 14)})"
_MANY_ENTRIES = 200

_entry = msgspec.json.Decoder(Entry).decode


class Record(NamedTuple):
    """A change, and its characters as they are now, since that too decides who may read it."""

    change: Change
    now: dict[int, Character]


def record(tx: Transaction, campaign: int, change: Change, interaction: int, channel: int | None) -> None:
    characters.store(tx, campaign, [(entry.before, entry.after) for entry in change.entries], channel)
    append(tx, campaign, [change], interaction)


def append(tx: Transaction, campaign: int, changes: Sequence[Change], interaction: int | None = None) -> None:
    tx.run_each(_INSERT, ((campaign, interaction, *_row(change)) for change in changes))
    tx.run_each(
        "INSERT INTO entries VALUES (?, ?, ?, ?)",
        ((campaign, change.number, entry.after.id, to_json(entry)) for change in changes for entry in change.entries),
    )


def take_back(tx: Transaction, campaign: int, change: Change, actor: Person, interaction: int) -> None:
    tx.run(
        "UPDATE changes SET undone = 1, undone_by = ?, undone_by_name = ?, undo_interaction = ? "
        "WHERE campaign = ? AND number = ?",
        (actor.id, actor.name, interaction, campaign, change.number),
    )
    characters.store(tx, campaign, [(entry.after, entry.before) for entry in change.entries])


class History(NamedTuple):
    db: Database
    campaign: int

    async def numbered(self, number: int) -> Record | None:
        return await self._first("number = ?", (number,))

    async def newest_by(self, actor: str) -> Record | None:
        return await self._first("actor = ? AND NOT undone ORDER BY number DESC", (actor,))

    async def newest_of(self, character: int) -> Record | None:
        number = await self.newest_number([character])
        return await self.numbered(number)

    async def newest_number(self, involved: Sequence[int]) -> int:
        """The newest live change of any of these characters, or 0."""
        [(number,)] = await self.db.read(
            """SELECT coalesce(max((
                SELECT change FROM entries e JOIN changes c ON c.campaign = e.campaign AND c.number = e.change
                WHERE e.campaign = ? AND character = value AND NOT undone ORDER BY change DESC LIMIT 1
            )), 0) FROM json_each(?)""",
            (self.campaign, to_json(involved)),
        )
        return int(number)

    async def page(self, start: int, older: bool, most: int, character: int | None = None) -> list[Record]:
        """The changes next to number `start`, nearest first. For one character, only that one's part in each."""
        side, order = ("<", "DESC") if older else (">", "ASC")
        if character is None:
            return await self._select(f"number {side} ? ORDER BY number {order} LIMIT ?", (start, most))
        return await self._select(
            f"number IN (SELECT change FROM entries WHERE campaign = ? AND character = ? AND change {side} ? "
            f"ORDER BY change {order} LIMIT ?) ORDER BY number {order}",
            (self.campaign, character, start, most),
            character,
        )

    async def _first(self, rest: str, values: Values) -> Record | None:
        return next(iter(await self._select(f"{rest} LIMIT 1", values)), None)

    async def _select(self, rest: str, values: Values, character: int | None = None) -> list[Record]:
        # A change whose characters were all erased stays as an empty row, so that its number is not used again.
        changes = await self.db.read(
            f"SELECT {_COLUMNS} FROM changes c WHERE campaign = ? "
            f"AND EXISTS (SELECT 1 FROM entries WHERE campaign = c.campaign AND change = c.number) AND {rest}",
            (self.campaign, *values),
        )
        entries = await self.db.read(
            "SELECT change, e.body, c.body FROM json_each(?2) "
            "CROSS JOIN entries e ON e.campaign = ?1 AND change = value "
            "CROSS JOIN characters c ON c.campaign = ?1 AND c.id = e.character "
            f"WHERE {'?3 IS NULL' if character is None else 'e.character = ?3'} ORDER BY e.rowid",
            (self.campaign, to_json([row[0] for row in changes]), character),
        )
        if len(entries) > _MANY_ENTRIES:
            return await asyncio.to_thread(_records, changes, entries)
        return _records(changes, entries)


def _records(changes: Rows, entries: Rows) -> list[Record]:
    parts = defaultdict(list)
    for number, body, _ in entries:
        parts[number].append(_entry(body))
    now = {character.id: character for character in map(characters.decode_character, {body for _, _, body in entries})}
    return [Record(_change(row, tuple(parts[row[0]])), now) for row in changes]


def _row(change: Change) -> tuple[object, ...]:
    actor, undoer = [(who.id, who.name) if who else (None, None) for who in (change.actor, change.undone_by)]
    texts, flags = (change.action, change.caption, change.note), (change.by_gm, change.rolled, change.undone)
    return (change.number, change.at, *texts, *flags, *actor, *undoer)


def _change(row: tuple[Any, ...], entries: tuple[Entry, ...]) -> Change:
    number, at, action, caption, note, by_gm, rolled, undone, actor, actor_name, undoer, undoer_name = row
    return Change(
        number=number,
        at=at,
        actor=actor and Person(actor, actor_name),
        by_gm=bool(by_gm),
        action=action,
        caption=caption,
        note=note,
        rolled=bool(rolled),
        undone=bool(undone),
        undone_by=undoer and Person(undoer, undoer_name),
        entries=entries,
    )
