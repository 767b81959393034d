"""The one connection that writes, and the lock that each server's commands share."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar, cast
from weakref import WeakValueDictionary

import aiosqlite
import msgspec

Values = Sequence[Any] | Mapping[str, Any]
Rows = list[tuple[Any, ...]]
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_REPEATED = ("changes.interaction", "changes.undo_interaction")


class WriteFailed(Exception):
    """SQLite could not save, and nothing changed."""


class AlreadyApplied(Exception):
    """Discord delivered an interaction that is in history already."""


class Transaction:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def run(self, sql: str, values: Values = ()) -> Rows:
        return self._connection.execute(sql, values).fetchall()

    def run_each(self, sql: str, values: Iterable[Values]) -> None:
        self._connection.executemany(sql, values)


Write = Callable[Concatenate[Transaction, Arguments], Result]


class Database(aiosqlite.Connection):
    """A command holds its server's lock from its first read to its commit, so it acts on what it saw.

    The connection itself is busy only for one read or one transaction. A slow command therefore keeps its own server
    waiting and no other.
    """

    def __init__(self, path: Path) -> None:
        super().__init__(partial(sqlite3.connect, path, isolation_level=None), iter_chunk_size=64)
        self.path = path
        self._server_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def server_lock(self, server: int) -> asyncio.Lock:
        if (lock := self._server_locks.get(server)) is None:
            lock = self._server_locks[server] = asyncio.Lock()
        return lock

    async def read(self, sql: str, values: Values = ()) -> Rows:
        return cast(Rows, await self.execute_fetchall(sql, values))

    async def write(self, work: Write[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        """Run `work` as one transaction, in one trip to the connection's thread.

        aiosqlite queues single calls, so no other coroutine can read, commit or cancel in the middle of this one.
        """

        def whole() -> Result:
            with self._conn as connection:  # commits, or else rolls back
                connection.execute("BEGIN IMMEDIATE")
                return work(Transaction(connection), *args, **kwargs)

        try:
            return cast(Result, await self._execute(whole))  # type: ignore[no-untyped-call]
        except sqlite3.Error as error:
            if isinstance(error, sqlite3.IntegrityError) and str(error).endswith(_REPEATED):
                raise AlreadyApplied from error
            raise WriteFailed(str(error)) from error


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
