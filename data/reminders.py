"""When each player last reminded the table."""

from data.database import Transaction


def last(tx: Transaction, campaign: int, person: str) -> int:
    rows = tx.run("SELECT at FROM reminders WHERE campaign = ? AND person = ?", (campaign, person))
    return int(rows[0][0]) if rows else 0


def note(tx: Transaction, campaign: int, person: str, at: int) -> None:
    tx.run("REPLACE INTO reminders VALUES (?, ?, ?)", (campaign, person, at))
