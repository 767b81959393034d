"""The one connection that writes, and the lock that each server's commands share."""

import asyncio
import sqlite3
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar, cast
from weakref import WeakValueDictionary

import aiosqlite
import msgspec

Values = Sequence[Any] | Mapping[str, Any]
Rows = list[tuple[Any, ...]]
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

ROWS_AT_ONCE = 250
LARGER_CACHE_KIB = 4000
# Too few to fill the log, at which point SQLite would checkpoint inside a commit and hold up its answer.
COMMITS_BETWEEN_CHECKPOINTS = 40
_REPEATED = ("changes.interaction", "changes.undo_interaction")
_encode_lines = msgspec.json.Encoder().encode_lines


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _may_have_landed(error: Exception) -> bool:
    """Return whether a commit that failed with this error could be on disk. A half-written log cannot."""
    return _code(error) == sqlite3.SQLITE_IOERR and getattr(error, "sqlite_errorcode", 0) != sqlite3.SQLITE_IOERR_WRITE


class WriteFailed(Exception):
    """A write that SQLite could not save. Nothing changed, unless it is a `SyncFailed`."""

    def __init__(self, error: Exception) -> None:
        super().__init__(str(error))
        self.disk_trouble = _code(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)


class SyncFailed(WriteFailed):
    """A disk failure during the commit, after which the write may or may not be saved."""


class AlreadyApplied(Exception):
    """A second delivery of an interaction that is in history already."""


class Transaction:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def run(self, sql: str, values: Values = ()) -> Rows:
        return self._connection.execute(sql, values).fetchall()

    def run_for(self, sql: str, rows: Sequence[Sequence[Any]]) -> None:
        """Run a statement for many rows, with `{rows}` standing for their values.

        Not `executemany`, which waits for Python's lock again at each row while another thread is busy.
        """
        for start in range(0, len(rows), ROWS_AT_ONCE):
            some = rows[start : start + ROWS_AT_ONCE]
            places = ",".join([f"({','.join('?' * len(some[0]))})"] * len(some))
            self._connection.execute(sql.replace("{rows}", places), list(chain.from_iterable(some)))

    def run_script(self, script: str) -> None:
        """Run several statements inside the transaction, which `executescript` would end."""
        statement = ""
        for piece in script.split(";"):
            statement += f"{piece};"
            if sqlite3.complete_statement(statement):
                self.run(statement)
                statement = ""

    def stream(self, sql: str, values: Values = ()) -> Iterator[Any]:
        return self._connection.execute(sql, values)


Work = Callable[Concatenate[Transaction, Arguments], Result]


@dataclass(slots=True)
class _Write:
    work: Callable[[Transaction], Any]
    done: bool = False
    result: Any = None
    error: Exception | None = None


class Database(aiosqlite.Connection):
    """The writing connection, and a lock for each server.

    A command holds its server's lock from its first read until its write is on disk, so it acts on what it saw. The
    connection is busy only for one trip to its thread, so a slow command keeps no other server waiting.
    """

    def __init__(self, path: Path) -> None:
        # With no timeout, a checkpoint that meets a reader gives up at once, and holds nobody up.
        super().__init__(partial(sqlite3.connect, path, isolation_level=None, timeout=0), iter_chunk_size=64)
        self.path = path
        self._server_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._waiting: deque[_Write] = deque()
        self._commits_since_checkpoint = 0

    def server_lock(self, server: int) -> asyncio.Lock:
        if (lock := self._server_locks.get(server)) is None:
            lock = self._server_locks[server] = asyncio.Lock()
        return lock

    async def read(self, sql: str, values: Values = ()) -> Rows:
        return cast(Rows, await self.execute_fetchall(sql, values))

    async def read_together(
        self, work: Work[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        """Run several reads in one trip to the connection's thread, with no write between them."""
        return cast(Result, await self._execute(work, Transaction(self._conn), *args, **kwargs))  # type: ignore[no-untyped-call]

    async def write(self, work: Work[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        """Run `work` all or nothing, and return once it is on disk. It may be run twice, so it must only write."""
        self._waiting.append(write := _Write(lambda tx: work(tx, *args, **kwargs)))
        await self._execute(self._commit_with_the_others, write)  # type: ignore[no-untyped-call]
        if isinstance(write.error, sqlite3.IntegrityError) and str(write.error).endswith(_REPEATED):
            raise AlreadyApplied from write.error
        if isinstance(write.error, sqlite3.Error):
            raise WriteFailed(write.error) from write.error
        if write.error:
            raise write.error
        return cast(Result, write.result)

    def _commit_with_the_others(self, write: _Write) -> None:
        """Commit all waiting writes with one sync, unless an earlier commit included this one."""
        if not write.done:
            self._commit([self._waiting.popleft() for _ in range(len(self._waiting))])
            self._commits_since_checkpoint += 1
            if self._commits_since_checkpoint == COMMITS_BETWEEN_CHECKPOINTS:
                self._commits_since_checkpoint = 0
                self._run_afterwards(partial(Transaction(self._conn).run, "PRAGMA wal_checkpoint(PASSIVE)"))

    def _run_afterwards(self, work: Callable[[], object]) -> None:
        """Queue work for the connection's thread. Nobody waits for it, or hears if it fails."""
        self._tx.put_nowait((None, work))

    def _commit(self, writes: list[_Write]) -> None:
        committing = False
        try:
            with self._conn as connection:  # commits, or else rolls back
                connection.execute("BEGIN IMMEDIATE")
                for write in writes:
                    write.result = write.work(Transaction(connection))
                committing = True
        except Exception as error:
            if committing and _may_have_landed(error):
                for write in writes:
                    write.error = SyncFailed(error)
            elif len(writes) == 1:
                writes[0].error = error
            else:
                for write in writes:  # so that each fails alone
                    self._commit([write])
        for write in writes:
            write.done = True

    @asynccontextmanager
    async def larger_cache(self) -> AsyncIterator[None]:
        """Let SQLite hold more pages for a while, for a run of large writes."""
        [(usual,)] = await self.read("PRAGMA cache_size")
        await self.read(f"PRAGMA cache_size=-{LARGER_CACHE_KIB}")
        try:
            yield
        finally:
            await self.read(f"PRAGMA cache_size={usual}")

    async def empty_the_log(self) -> bool:
        """Clear the write-ahead log of erased text. Return False if a backup or an export is still reading it."""
        try:
            [(busy, _, _)] = await self.read("PRAGMA wal_checkpoint(TRUNCATE)")
        except sqlite3.Error as error:
            raise WriteFailed(error) from error
        return not busy


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def each_to_json(values: Sequence[object]) -> list[str]:
    """Return the JSON of each value, encoded in one go. JSON has no line break of its own."""
    return _encode_lines(values).decode().split("\n")[:-1]


def as_one_row(select: str) -> str:
    """Wrap a query so that its JSON column `item` comes back as one array. `run_for` says why one row is faster."""
    return f"SELECT '[' || coalesce(group_concat(item), '') || ']' FROM ({select})"
