import asyncio
import sqlite3
import threading
from contextlib import closing, suppress
from datetime import date, timedelta
from functools import partial
from types import NoneType

import pytest

from data import meta, opening
from data.database import COMMITS_BETWEEN_CHECKPOINTS, WriteFailed
from data.files import backups, disk_space
from data.opening import CannotOpen, open_database
from data.schema import migrations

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
    pragmas = [await db.read(f"PRAGMA {name}") for name in ("journal_mode", "synchronous", "fullfsync", "foreign_keys")]
    assert pragmas == [[("wal",)], [(2,)], [(1,)], [(1,)]]  # 2 is FULL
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
    assert [file.name for file in backups.folder(path).iterdir()] == ["00001-2027-01-01-daily.db"]
    await assert_left_untouched(path, "damaged")


async def test_a_migration_is_preceded_by_a_backup(path, monkeypatch):
    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, lambda tx: tx.run("DELETE FROM meta")])
    async with open_database(path) as db:
        assert await db.read("PRAGMA user_version") == [(len(migrations.MIGRATIONS),)]
    [backup] = backups.folder(path).glob("*-before-format-*.db")
    with closing(sqlite3.connect(backup)) as connection:
        assert connection.execute("SELECT key FROM meta").fetchall() == [("kept",)]


async def test_a_migration_that_fails_changes_nothing(path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(
            migrations,
            "MIGRATIONS",
            [*migrations.MIGRATIONS, lambda tx: tx.run_script("DELETE FROM meta; DROP TABLE absent")],
        )
        await assert_left_untouched(path, "absent")
    async with open_database(path) as db:
        assert await meta.recall(db, "kept")


async def test_an_upgrade_that_keeps_failing_keeps_the_daily_backups_and_one_of_its_own(path, monkeypatch):
    for day in range(7):
        await backups.make(path, TODAY + timedelta(day))
    daily = backups.oldest_first(path)
    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, lambda tx: tx.run("DROP TABLE absent")])
    for _ in range(8):
        await assert_left_untouched(path, "absent")
    assert backups.oldest_first(path)[:-1] == daily


async def test_an_upgrade_that_fails_at_its_second_step_keeps_the_way_back(path, monkeypatch):
    old_format = len(migrations.MIGRATIONS)
    steps = [lambda tx: tx.run("DELETE FROM meta"), lambda tx: tx.run("DROP TABLE absent")]
    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, *steps])
    for _ in range(3):
        with pytest.raises(CannotOpen, match="absent"):
            async with open_database(path):
                pass
    assert [await opening.inspect(copy) for copy in backups.oldest_first(path)] == [old_format, old_format + 1]


async def test_an_upgrade_checks_its_room_first_and_says_how_much(path, monkeypatch):
    alter(path, "INSERT INTO meta VALUES ('large', zeroblob(1850000))")
    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, lambda tx: None])
    monkeypatch.setattr(disk_space, "free_bytes", lambda _: 25_000_000)
    await assert_left_untouched(path, "needs 29 MB of free disk space, and there is 25 MB")
    assert backups.oldest_first(path) == []
    monkeypatch.setattr(disk_space, "free_bytes", lambda _: 29_000_000)
    async with open_database(path) as db:
        assert await db.read("PRAGMA user_version") == [(len(migrations.MIGRATIONS),)]


async def test_a_backup_does_not_take_the_room_for_play(path, monkeypatch):
    monkeypatch.setattr(disk_space, "free_bytes", lambda _: disk_space.FOR_PLAY)
    with pytest.raises(backups.BackupFailed, match="needs 17 MB"):
        await backups.make(path, TODAY)
    assert list(backups.folder(path).iterdir()) == []


async def test_the_room_for_backups_counts_those_made_and_not_what_is_erased(path):
    size = disk_space.data_bytes(path)
    assert backups.room_to_come(path) == 8 * size
    alter(path, "INSERT INTO meta VALUES ('large', zeroblob(1000000)); DELETE FROM meta WHERE key = 'large'")
    await backups.make(path, TODAY)
    assert backups.room_to_come(path) == 8 * size - backups.oldest_first(path)[0].stat().st_size


async def test_the_seven_backups_made_last_are_kept_whatever_the_clock_said(path):
    for day in (400, 401, *range(7)):
        await backups.make(path, TODAY + timedelta(day))
    assert [file.name[6:16] for file in backups.oldest_first(path)] == [f"2027-01-0{day}" for day in range(1, 8)]


@pytest.mark.parametrize("lose", [lambda path: path.unlink(), lambda path: path.write_bytes(b"")])
async def test_a_lost_database_beside_its_backups_stops_the_start(path, lose):
    await backups.make(path, TODAY)
    lose(path)
    with pytest.raises(CannotOpen, match=r"woundkeeper restore.*begin afresh"):
        async with open_database(path):
            pass


async def test_an_old_sqlite_gets_a_clear_line(path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    await assert_left_untouched(path, "needs SQLite 3.35")


async def test_writes_that_queue_up_share_a_commit_and_each_fails_alone(db):
    statements, release = [], threading.Event()
    await db.set_trace_callback(statements.append)

    async def behind_a_slow_sync(*works):
        statements.clear()
        release.clear()
        writes = asyncio.gather(
            db.read_together(lambda _: release.wait()), *map(db.write, works), return_exceptions=True
        )
        await asyncio.sleep(0)
        release.set()
        return [type(result) for result in (await writes)[1:]]

    good = [partial(meta.remember, key=key, value="1") for key in "abcd"]
    await behind_a_slow_sync(*good[:2])
    assert statements.count("COMMIT") == 1
    assert await behind_a_slow_sync(good[2], lambda tx: tx.run("nonsense"), good[3]) == [
        NoneType,
        WriteFailed,
        NoneType,
    ]
    assert await db.read("SELECT key FROM meta ORDER BY key") == [(key,) for key in "abcd"]


async def test_the_log_is_copied_into_the_database_between_commits(db):
    async def write_marks(commits):
        for _ in range(commits):
            await db.write(meta.remember, "mark", f"in the log {commits}")
        await db.read("SELECT 1")  # which queues behind any checkpoint

    await write_marks(1)
    assert b"in the log" not in db.path.read_bytes()
    await write_marks(COMMITS_BETWEEN_CHECKPOINTS)
    assert b"in the log" in db.path.read_bytes()


async def test_the_cache_is_as_small_as_before_after_a_large_write_fails(db):
    usual = await db.read("PRAGMA cache_size")
    with suppress(WriteFailed):
        async with db.larger_cache():
            assert await db.read("PRAGMA cache_size") < usual  # it is given in negative KiB
            await db.write(lambda tx: tx.run("DROP TABLE absent"))
    assert await db.read("PRAGMA cache_size") == usual
