"""Which two changes make up each move of characters between campaigns. No export holds this."""

from typing import NamedTuple

from data.database import Transaction


class Half(NamedTuple):
    campaign: int
    number: int


def note(tx: Transaction, leaving: Half, arrival: Half) -> None:
    tx.run("INSERT INTO moves VALUES (?, ?, ?, ?)", (*leaving, *arrival))


def other_half(tx: Transaction, half: Half) -> Half | None:
    rows = tx.run(
        "SELECT to_campaign, to_number FROM moves WHERE from_campaign = ?1 AND from_number = ?2 "
        "UNION ALL SELECT from_campaign, from_number FROM moves WHERE to_campaign = ?1 AND to_number = ?2",
        half,
    )
    return Half(*rows[0]) if rows else None
