"""Keys and values that the bot keeps between runs."""

from data.database import Database, Transaction


async def recall(db: Database, key: str) -> str | None:
    rows = await db.read("SELECT value FROM meta WHERE key = ?", (key,))
    return str(rows[0][0]) if rows else None


def remember(tx: Transaction, key: str, value: str) -> None:
    tx.run("REPLACE INTO meta VALUES (?, ?)", (key, value))
