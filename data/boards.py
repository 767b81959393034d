"""Live boards, fight panels and waiting cards: where each is, and whether it is up to date."""

from collections.abc import Collection
from typing import NamedTuple

import msgspec

from data.database import Database, Transaction, to_json
from rules.values import Value


class BoardId(NamedTuple):
    campaign: int
    scene: int = 0  # of a fight's panel
    card: int = 0  # the message of a waiting card

    @property
    def is_the_board(self) -> bool:
        return not (self.scene or self.card)


class Waiting(Value, frozen=True):
    """What a card waits for: the rolls of a request, or the answers to an offer."""

    request: int = 0  # its change
    told_elsewhere: tuple[int, ...] = ()  # those asked who are on another channel's card
    offers: tuple[int, ...] = ()  # the proposals, one for each player


class Board(NamedTuple):
    server: int
    channel: int
    message: int | None  # None for a panel that is yet to be posted
    round: int  # that a panel was posted in
    behind: int  # changes not shown yet, counted with the change itself so that a crash cannot lose one
    trouble: str | None
    opening: int  # random, and new each time that a fight's panel is opened
    waiting: Waiting | None


WAITING_CARDS_KEPT = 50  # of a campaign's newest
_THIS = "campaign = ? AND scene = ? AND card = ?"
_THE_BOARD = "scene = 0 AND card = 0"


async def of(db: Database, board: BoardId) -> Board | None:
    rows = await db.read(
        f"SELECT server, channel, message, round, behind, trouble, opening, waiting "
        f"FROM boards JOIN campaigns ON id = campaign WHERE {_THIS}",
        board,
    )
    for *row, waiting in rows:
        return Board._make([*row, waiting and msgspec.json.decode(waiting, type=Waiting)])
    return None


async def of_campaign(db: Database, campaign: int) -> list[tuple[int, int | None]]:
    """Return the channel and message of each of the campaign's boards and panels."""
    return await db.read("SELECT channel, message FROM boards WHERE campaign = ? AND card = 0", (campaign,))


async def lagging(db: Database) -> list[BoardId]:
    return [BoardId(*row) for row in await db.read("SELECT campaign, scene, card FROM boards WHERE behind > 0")]


async def untold_troubles(db: Database) -> dict[int, str]:
    untold = f"{_THE_BOARD} AND trouble NOT NULL AND NOT told"
    return dict(await db.read(f"SELECT campaign, trouble FROM boards WHERE {untold}"))


def place(tx: Transaction, campaign: int, channel: int, message: int, is_behind: bool) -> None:
    """Record the campaign's new board. It is behind if play went on while it was posted."""
    tx.run(
        "REPLACE INTO boards (campaign, scene, channel, message, behind) VALUES (?, 0, ?, ?, ?)",
        (campaign, channel, message, is_behind),
    )


def open_panel(tx: Transaction, board: BoardId, channel: int) -> None:
    tx.run(
        "INSERT INTO boards (campaign, scene, channel, opening) VALUES (?, ?, ?, random()) ON CONFLICT DO NOTHING",
        (board.campaign, board.scene, channel),
    )


def fall_behind(tx: Transaction, campaign: int, scenes: set[int] | None = None) -> list[BoardId]:
    """Mark the board and these scenes' panels (by default, all) as out of date, and return those that exist."""
    only = "" if scenes is None else f"AND scene IN ({', '.join(map(str, {0, *scenes}))})"
    return _fall_behind(tx, campaign, f"card = 0 {only}")


def requests_fall_behind(tx: Transaction, campaign: int, requests: Collection[int]) -> list[BoardId]:
    return _fall_behind(tx, campaign, f"json_extract(waiting, '$.request') IN ({', '.join(map(str, requests))})")


def offer_falls_behind(tx: Transaction, campaign: int, proposal: int) -> list[BoardId]:
    return _fall_behind(tx, campaign, f"{proposal:d} IN (SELECT value FROM json_each(waiting, '$.offers'))")


def _fall_behind(tx: Transaction, campaign: int, which: str) -> list[BoardId]:
    sql = f"UPDATE boards SET behind = behind + 1 WHERE campaign = ? AND {which} RETURNING scene, card"
    return [BoardId(campaign, *row) for row in tx.run(sql, (campaign,))]


def watch(tx: Transaction, card: BoardId, channel: int, waiting: Waiting) -> None:
    """Record a waiting card, and forget the oldest beyond the limit. Its campaign may have gone meanwhile."""
    tx.run(
        "INSERT INTO boards (campaign, scene, card, channel, message, waiting) "
        "SELECT id, 0, ?2, ?3, ?2, ?4 FROM campaigns WHERE id = ?1 AND state != 'deleted' ON CONFLICT DO NOTHING",
        (card.campaign, card.card, channel, to_json(waiting)),
    )
    tx.run(
        "DELETE FROM boards WHERE rowid IN "
        "(SELECT rowid FROM boards WHERE campaign = ? AND card ORDER BY card DESC LIMIT -1 OFFSET ?)",
        (card.campaign, WAITING_CARDS_KEPT),
    )


def card_falls_behind(tx: Transaction, card: BoardId) -> list[BoardId]:
    return _fall_behind(tx, card.campaign, f"card = {card.card:d}")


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
    tx.run(f"UPDATE boards SET told = 1 WHERE campaign = ? AND {_THE_BOARD}", (campaign,))
    tx.run(f"DELETE FROM boards WHERE campaign = ? AND {_THE_BOARD} AND trouble = 'gone'", (campaign,))


def remove(tx: Transaction, board: BoardId, behind: int | None = None) -> None:
    """Forget a board or panel. With `behind`, do so only if that count is still current."""
    tx.run(f"DELETE FROM boards WHERE {_THIS} AND behind = coalesce(?, behind)", (*board, behind))
