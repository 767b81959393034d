"""Where each campaign's live board is, and whether it is up to date."""

from typing import NamedTuple

from data.database import Database, Transaction


class Board(NamedTuple):
    server: int
    channel: int
    message: int
    behind: int  # changes not shown yet, counted with the change itself so that a crash cannot lose one
    trouble: str | None


async def of(db: Database, campaign: int) -> Board | None:
    rows = await db.read(
        "SELECT server, channel, message, behind, trouble FROM boards JOIN campaigns ON id = campaign WHERE id = ?",
        (campaign,),
    )
    return Board(*rows[0]) if rows else None


async def lagging(db: Database) -> list[int]:
    return [campaign for (campaign,) in await db.read("SELECT campaign FROM boards WHERE behind > 0")]


def place(tx: Transaction, campaign: int, channel: int, message: int) -> None:
    tx.run("REPLACE INTO boards (campaign, channel, message) VALUES (?, ?, ?)", (campaign, channel, message))


def fall_behind(tx: Transaction, campaign: int) -> None:
    tx.run("UPDATE boards SET behind = behind + 1 WHERE campaign = ?", (campaign,))


def catch_up(tx: Transaction, campaign: int, shown: Board) -> None:
    tx.run(
        "UPDATE boards SET behind = behind - ?, trouble = NULL, told = 0 WHERE campaign = ? AND message = ?",
        (shown.behind, campaign, shown.message),
    )


def note_trouble(tx: Transaction, campaign: int, board: Board, trouble: str) -> bool:
    """False if another board has taken this one's place meanwhile."""
    noted = tx.run(
        "UPDATE boards SET trouble = ?1, told = told AND trouble IS ?1 "
        "WHERE campaign = ?2 AND message = ?3 RETURNING 1",
        (trouble, campaign, board.message),
    )
    return bool(noted)


def note_told(tx: Transaction, campaign: int) -> None:
    """A board that is gone for good is forgotten once a GM knows."""
    tx.run("UPDATE boards SET told = 1 WHERE campaign = ?", (campaign,))
    tx.run("DELETE FROM boards WHERE campaign = ? AND trouble = 'gone'", (campaign,))
