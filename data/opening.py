"""Opening the database: one process only, checked before it is touched, and brought to the current format."""

import sqlite3
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import date
from pathlib import Path

import filelock

from data import backups, migrations
from data.database import Database

SQLITE_VERSION = sqlite3.sqlite_version
# A larger file would make start-up wait on every campaign, so the daily backup checks it instead.
CHECKED_WHOLE_UP_TO = 32 << 20

_PRAGMAS = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON; PRAGMA secure_delete=ON"


class CannotOpen(Exception):
    """One line for the operator."""


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    async with AsyncExitStack() as stack:
        try:
            stack.enter_context(_claim(path))
            version = await _inspect(path)
            if 0 < version < len(migrations.MIGRATIONS):
                await backups.make(path, date.today(), f"before-format-{len(migrations.MIGRATIONS)}")
            await stack.enter_async_context(db := Database(path))
            await db.executescript(_PRAGMAS)
            await _migrate(db, version)
        except filelock.Timeout:
            raise CannotOpen(f"Another Woundkeeper is already running on {path}. Stop that one first.") from None
        except (OSError, sqlite3.Error, backups.BackupFailed) as error:
            raise CannotOpen(f"Cannot open the database {path}: {error}.") from None
        yield db


def _claim(path: Path) -> filelock.BaseFileLock:
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.is_dir():
        raise CannotOpen(f"{path} is a folder. Set DATABASE_PATH to a file, such as {path / 'woundkeeper.db'}.")
    if not path.exists():
        path.touch(mode=0o600)
    return filelock.FileLock(f"{path}.lock", timeout=0)


async def _inspect(path: Path) -> int:
    """The format of a sound database of ours, found without writing to it."""
    try:
        async with backups.read_only(path) as connection:
            [(owner, version, tables, pages, page_size)] = await connection.execute_fetchall(
                "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master), page_count, page_size "
                "FROM pragma_application_id, pragma_user_version, pragma_page_count, pragma_page_size"
            )
            if tables and owner != migrations.APPLICATION_ID:
                raise CannotOpen(f"{path} is not a Woundkeeper database. Set DATABASE_PATH to another file.")
            if version > len(migrations.MIGRATIONS):
                raise CannotOpen(f"{path} was written by a newer Woundkeeper (format {version}). Upgrade to open it.")
            if pages * page_size <= CHECKED_WHOLE_UP_TO or backups.damage_note(path).exists():
                await backups.check(connection)
                backups.damage_note(path).unlink(missing_ok=True)
    except sqlite3.DatabaseError as error:
        if not backups.is_damage(error):
            raise
        raise CannotOpen(
            f"The database {path} is damaged ({error}) and was left as it is. "
            f"Restore a backup from {backups.folder(path)}."
        ) from None
    return int(version)


async def _migrate(db: Database, version: int) -> None:
    for number, script in enumerate(migrations.MIGRATIONS[version:], start=version + 1):
        await db.executescript(
            f"BEGIN IMMEDIATE; {script}; "
            f"PRAGMA application_id={migrations.APPLICATION_ID}; PRAGMA user_version={number}; COMMIT"
        )
