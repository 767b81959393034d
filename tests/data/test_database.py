import asyncio
import shutil
import sqlite3
from contextlib import closing
from datetime import date, timedelta

import pytest

from data import backups, meta, migrations, opening
from data.opening import CannotOpen, open_database

TODAY = date(2027, 1, 1)


@pytest.fixture
async def path(tmp_path):
    """A closed database with something in it."""
    async with open_database(tmp_path / "bot.db") as db:
        await db.write(meta.remember, "kept", "x" * 50_000)
    return db.path


def alter(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(sql)


def scribble(path):
    data = path.read_bytes()
    path.write_bytes(data[:-20_000] + b"\xff" * 20_000)


async def assert_left_untouched(path, cause):
    before = path.read_bytes()
    with pytest.raises(CannotOpen, match=cause):
        async with open_database(path):
            pass
    assert path.read_bytes() == before


async def test_every_commit_is_synced_and_the_file_is_its_owners_alone(db):
    pragmas = [await db.read(f"PRAGMA {name}") for name in ("journal_mode", "synchronous", "foreign_keys")]
    assert pragmas == [[("wal",)], [(2,)], [(1,)]]  # 2 is FULL
    assert db.path.stat().st_mode & 0o077 == 0


async def test_a_reader_never_sees_half_a_transaction_and_a_failed_one_leaves_nothing(db):
    def fail_halfway(tx):
        meta.remember(tx, "half", "done")
        raise RuntimeError

    results = await asyncio.gather(db.write(fail_halfway), meta.recall(db, "half"), return_exceptions=True)
    assert [type(result) for result in results] == [RuntimeError, type(None)]
    assert not db.in_transaction


async def test_cancelling_a_write_leaves_no_half_of_it(db):
    def both(tx):
        meta.remember(tx, "first", "1")
        meta.remember(tx, "second", "1")

    writer = asyncio.create_task(db.write(both))
    await asyncio.sleep(0)
    writer.cancel()
    assert (await meta.recall(db, "first"), await meta.recall(db, "second"), db.in_transaction) == ("1", "1", False)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (scribble, "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "damaged"),
        (lambda path: path.write_text("a shopping list\n" * 100), "damaged"),
        (lambda path: alter(path, "PRAGMA user_version = 99"), "newer"),
        (lambda path: alter(path, "PRAGMA application_id = 0"), "not a Woundkeeper"),
    ],
)
async def test_a_database_that_cannot_be_trusted_stops_the_start_untouched(path, spoil, cause):
    spoil(path)
    await assert_left_untouched(path, cause)


async def test_damage_in_a_large_file_spares_the_backups_and_stops_the_next_start(path, monkeypatch):
    monkeypatch.setattr(opening, "CHECKED_WHOLE_UP_TO", 0)
    await backups.make(path, TODAY)
    scribble(path)
    with pytest.raises(backups.BackupFailed):
        await backups.make(path, TODAY + timedelta(1))
    assert [file.name for file in backups.folder(path).iterdir()] == ["2027-01-01-daily.db"]
    await assert_left_untouched(path, "damaged")


async def test_a_migration_is_preceded_by_a_backup(path, monkeypatch):
    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, "DELETE FROM meta"])
    async with open_database(path) as db:
        assert await db.read("PRAGMA user_version") == [(len(migrations.MIGRATIONS),)]
    [backup] = backups.folder(path).glob("*-before-format-*.db")
    with closing(sqlite3.connect(backup)) as connection:
        assert connection.execute("SELECT key FROM meta").fetchall() == [("kept",)]


async def test_a_migration_that_fails_changes_nothing(path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, "DELETE FROM meta; DROP TABLE absent"])
        await assert_left_untouched(path, "absent")
    async with open_database(path) as db:
        assert await meta.recall(db, "kept")


async def test_seven_backups_are_kept_and_one_restores_as_the_docs_say(path):
    async with open_database(path) as db:
        for day in range(9):
            await db.write(meta.remember, "day", str(day))
            await backups.make(path, TODAY + timedelta(day))
    kept = sorted(backups.folder(path).iterdir())
    assert [file.name[:10] for file in kept] == [f"2027-01-0{day}" for day in range(3, 10)]

    for leftover in path.parent.glob("bot.db*"):
        leftover.unlink()
    shutil.copy(kept[0], path)
    async with open_database(path) as db:
        assert (await meta.recall(db, "day"), await db.read("PRAGMA journal_mode")) == ("2", [("wal",)])
