"""What the bot remembers about itself between runs."""

from data.database import Database


async def recall(db: Database, key: str) -> str | None:
    rows = await db.read("SELECT value FROM meta WHERE key = ?", (key,))
    return str(rows[0][0]) if rows else None


async def remember(db: Database, key: str, value: str) -> None:
    async with db.transaction() as tx:
        await tx.run("REPLACE INTO meta VALUES (?, ?)", (key, value))
