"""Live boards and fight panels: where each is, and whether it is up to date."""

from typing import NamedTuple

from data.database import Database, Transaction


class BoardId(NamedTuple):
    campaign: int
    scene: int = 0  # of a fight's panel


class Board(NamedTuple):
    server: int
    channel: int
    message: int | None  # None for a panel that is yet to be posted
    round: int  # that a panel was posted in
    behind: int  # changes not shown yet, counted with the change itself so that a crash cannot lose one
    trouble: str | None
    opening: int  # random, and new each time that a fight's panel is opened


_THIS = "campaign = ? AND scene = ?"


async def of(db: Database, board: BoardId) -> Board | None:
    rows = await db.read(
        f"SELECT server, channel, message, round, behind, trouble, opening "
        f"FROM boards JOIN campaigns ON id = campaign WHERE {_THIS}",
        board,
    )
    return Board(*rows[0]) if rows else None


async def of_campaign(db: Database, campaign: int) -> list[tuple[int, int | None]]:
    """Return the channel and message of each of the campaign's boards and panels."""
    return await db.read("SELECT channel, message FROM boards WHERE campaign = ?", (campaign,))


async def lagging(db: Database) -> list[BoardId]:
    return [BoardId(*row) for row in await db.read("SELECT campaign, scene FROM boards WHERE behind > 0")]


async def untold_troubles(db: Database) -> dict[int, str]:
    return dict(await db.read("SELECT campaign, trouble FROM boards WHERE scene = 0 AND trouble NOT NULL AND NOT told"))


def place(tx: Transaction, campaign: int, channel: int, message: int, is_behind: bool) -> None:
    """Record the campaign's new board. It is behind if play went on while it was posted."""
    tx.run(
        "REPLACE INTO boards (campaign, scene, channel, message, behind) VALUES (?, 0, ?, ?, ?)",
        (campaign, channel, message, is_behind),
    )


def open_panel(tx: Transaction, board: BoardId, channel: int) -> None:
    tx.run(
        "INSERT INTO boards (campaign, scene, channel, opening) VALUES (?, ?, ?, random()) ON CONFLICT DO NOTHING",
        (*board, channel),
    )


def fall_behind(tx: Transaction, campaign: int, scenes: set[int] | None = None) -> list[BoardId]:
    """Mark the board and these scenes' panels (by default, all) as out of date, and return those that exist."""
    only = "" if scenes is None else f"AND scene IN ({', '.join(map(str, {0, *scenes}))})"
    rows = tx.run(f"UPDATE boards SET behind = behind + 1 WHERE campaign = ? {only} RETURNING scene", (campaign,))
    return [BoardId(campaign, scene) for (scene,) in rows]


def catch_up(tx: Transaction, board: BoardId, shown: Board, message: int, round_: int) -> None:
    tx.run(
        "UPDATE boards SET behind = behind - ?, trouble = NULL, told = 0, message = ?, round = ? "
        f"WHERE {_THIS} AND message IS ?",
        (shown.behind, message, round_, *board, shown.message),
    )


def note_trouble(tx: Transaction, board: BoardId, shown: Board, trouble: str) -> list[bool]:
    """Record why an update failed. Return [whether a GM was told], or [] if the board has been replaced."""
    rows = tx.run(
        f"UPDATE boards SET trouble = ?, told = told AND trouble IS ? WHERE {_THIS} AND message IS ? RETURNING told",
        (trouble, trouble, *board, shown.message),
    )
    return [bool(told) for (told,) in rows]


def note_told(tx: Transaction, campaign: int) -> None:
    """Record that a GM knows of the board's trouble, and forget the board if it is gone for good."""
    tx.run("UPDATE boards SET told = 1 WHERE campaign = ? AND scene = 0", (campaign,))
    tx.run("DELETE FROM boards WHERE campaign = ? AND scene = 0 AND trouble = 'gone'", (campaign,))


def remove(tx: Transaction, board: BoardId, behind: int | None = None) -> None:
    """Forget a board or panel. With `behind`, do so only if that count is still current."""
    tx.run(f"DELETE FROM boards WHERE {_THIS} AND behind = coalesce(?, behind)", (*board, behind))
