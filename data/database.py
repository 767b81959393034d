"""The one connection that writes, and the locks around it."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, cast
from weakref import WeakValueDictionary

import aiosqlite
import msgspec

Values = Sequence[Any] | Mapping[str, Any]
Rows = list[tuple[Any, ...]]

_REPEATED = ("changes.interaction", "changes.undo_interaction")


class WriteFailed(Exception):
    """SQLite could not save, and nothing changed."""


class AlreadyApplied(Exception):
    """Discord delivered an interaction that is in history already."""


class Transaction:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def run(self, sql: str, values: Values = ()) -> Rows:
        return cast(Rows, await self._connection.execute_fetchall(sql, values))

    async def run_each(self, sql: str, values: Iterable[Values]) -> None:
        await self._connection.executemany(sql, values)


class Database:
    """A command holds its server's lock from its first read to its commit, so it acts on what it saw.

    The connection itself is held only for one read or one transaction. A slow command therefore keeps its own server
    waiting and no other.
    """

    def __init__(self, path: Path, connection: aiosqlite.Connection) -> None:
        self.path = path
        self._connection = connection
        self._in_use = asyncio.Lock()
        self._server_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def server_lock(self, server: int) -> asyncio.Lock:
        if (lock := self._server_locks.get(server)) is None:
            lock = self._server_locks[server] = asyncio.Lock()
        return lock

    async def read(self, sql: str, values: Values = ()) -> Rows:
        async with self._in_use:
            return cast(Rows, await self._connection.execute_fetchall(sql, values))

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """sqlite3 issues BEGIN IMMEDIATE with the first write, which saves a trip to the connection's thread."""
        async with self._in_use:
            try:
                yield Transaction(self._connection)
                await self._connection.commit()
            except BaseException as error:
                await self._connection.rollback()
                if isinstance(error, sqlite3.IntegrityError) and str(error).endswith(_REPEATED):
                    raise AlreadyApplied from error
                if isinstance(error, sqlite3.Error):
                    raise WriteFailed(str(error)) from error
                raise


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
