"""Checked copies of the database, in a folder beside it."""

import asyncio
import os
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import date
from pathlib import Path

import aiosqlite

KEPT = 7


class BackupFailed(Exception):
    pass


def folder(database: Path) -> Path:
    return database.with_name(f"{database.stem}-backups")


def damage_note(database: Path) -> Path:
    """Left by a backup that met damage, so that the next start checks the whole file, however large."""
    return database.with_name(f"{database.name}.damaged")


@asynccontextmanager
async def read_only(database: Path) -> AsyncIterator[aiosqlite.Connection]:
    """A reader never checkpoints, so it is safe beside the writer and keeps no command waiting."""
    async with aiosqlite.connect(f"{database.as_uri()}?mode=ro", uri=True) as connection:
        try:
            yield connection
        finally:
            await connection.interrupt()  # or a stop would wait for a whole backup


async def check(connection: aiosqlite.Connection) -> None:
    [(verdict,)] = await connection.execute_fetchall("PRAGMA quick_check(1)")
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])


def is_damage(error: BaseException) -> bool:
    """Corruption is raised as the base class. Its subclasses are full disks, locks and the like."""
    return type(error) is sqlite3.DatabaseError


async def make(database: Path, today: date, occasion: str = "daily") -> None:
    """Back up, unless this day and occasion have their copy already, and drop all but the newest."""
    copy = folder(database) / f"{today}-{occasion}.db"
    partial = folder(database) / "unfinished.tmp"
    if copy.exists():
        return
    try:
        folder(database).mkdir(mode=0o700, exist_ok=True)
        partial.unlink(missing_ok=True)
        try:
            async with read_only(database) as source:
                await check(source)
                await source.execute("VACUUM INTO ?", (str(partial),))
            await asyncio.to_thread(_sync, partial)
            partial.replace(copy)
        finally:
            partial.unlink(missing_ok=True)
        for old in sorted(folder(database).glob("????-??-??-*.db"))[:-KEPT]:
            old.unlink()
    except (OSError, sqlite3.Error) as error:
        if is_damage(error):
            damage_note(database).touch()
        raise BackupFailed(f"the backup failed ({error})") from error


def _sync(file: Path) -> None:
    """VACUUM INTO does not sync what it writes."""
    with file.open("r+b") as opened:
        os.fsync(opened.fileno())
