"""Checked copies of the database, in a folder beside it."""

import asyncio
import os
import re
import shutil
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import date
from itertools import count
from pathlib import Path

import aiosqlite

KEPT = 7
# The number in front is the order made, which no wrong clock upsets. Woundkeeper 1.0 wrote none.
_NAME = re.compile(r"(?:(\d+)-)?\d{4}-\d\d-\d\d-.+\.db")


class BackupFailed(Exception):
    pass


def folder(database: Path) -> Path:
    return database.with_name(f"{database.stem}-backups")


def _order(copy: Path) -> int:
    named = _NAME.fullmatch(copy.name)
    return int(named[1] or 0) if named else 0


def oldest_first(database: Path) -> list[Path]:
    copies = (copy for copy in folder(database).glob("*.db") if _NAME.fullmatch(copy.name))
    return sorted(copies, key=lambda copy: (_order(copy), copy.name))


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
    """Back up, unless this is a daily one and the day has its copy already, and drop all but the newest."""
    earlier, name = oldest_first(database), f"{today}-{occasion}.db"
    if occasion == "daily" and any(copy.name.endswith(name) for copy in earlier):
        return
    copy = folder(database) / f"{max(map(_order, earlier), default=0) + 1:05}-{name}"
    partial = folder(database) / "unfinished.tmp"
    try:
        folder(database).mkdir(mode=0o700, exist_ok=True)
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        try:
            async with read_only(database) as source:
                await check(source)
                await source.execute("VACUUM INTO ?", (str(partial),))
            await asyncio.to_thread(_sync, partial)
            partial.replace(copy)
        finally:
            partial.unlink(missing_ok=True)
        for old in oldest_first(database)[:-KEPT]:
            old.unlink()
    except (OSError, sqlite3.Error) as error:
        if is_damage(error):
            damage_note(database).touch()
        raise BackupFailed(f"the backup failed ({error})") from error


def put_in_place(copy: Path, database: Path) -> Path | None:
    """Returns where the file that it replaces is kept. Its log goes with it, or the backup would inherit that."""
    partial = database.with_name(f"{database.name}.restoring")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    shutil.copyfile(copy, partial)
    _sync(partial)
    names = (f"{database.name}.replaced-{number}" for number in count(1))
    kept = database.with_name(next(name for name in names if not any(database.parent.glob(f"{name}*"))))
    replaced = database.exists()
    for ending in ("", "-wal", "-shm"):
        if (file := database.with_name(database.name + ending)).exists():
            file.chmod(0o600)
            file.replace(kept.with_name(kept.name + ending))
    partial.replace(database)
    damage_note(database).unlink(missing_ok=True)
    return kept if replaced else None


def _sync(file: Path) -> None:
    """VACUUM INTO does not sync what it writes."""
    with file.open("r+b") as opened:
        os.fsync(opened.fileno())
