"""Erasing a person from a server, and a server that removed the bot."""

from collections.abc import Collection, Sequence

from data import boards, campaigns
from data.campaigns import Campaign
from data.database import Database, Transaction, to_json

GRACE_DAYS = 30
_GRACE_SECONDS = GRACE_DAYS * 24 * 60 * 60

_FORGET = (
    "DELETE FROM picks WHERE campaign = :campaign AND player = :person",
    # Their entries, picks and places in scenes go with the characters.
    "DELETE FROM characters WHERE campaign = :campaign AND owner = :person",
    "UPDATE changes SET actor = NULL, actor_name = NULL, note = '' WHERE campaign = :campaign AND actor = :person",
    "UPDATE changes SET undone_by = NULL, undone_by_name = NULL WHERE campaign = :campaign AND undone_by = :person",
    """UPDATE changes SET actor = NULL, actor_name = NULL, undone_by = NULL, undone_by_name = NULL,
           note = '', caption = ''
       WHERE campaign = :campaign
           AND NOT EXISTS (SELECT 1 FROM entries WHERE campaign = :campaign AND change = number)""",
    "UPDATE changes SET note = replace(note, '<@' || :person || '>', 'someone') "
    "WHERE campaign = :campaign AND instr(note, :person)",
    # Characters that they once owned and handed on.
    *(
        f"UPDATE entries SET body = json_remove(body, '$.{side}.owner') "
        f"WHERE campaign = :campaign AND instr(body, :person) AND json_extract(body, '$.{side}.owner') = :person"
        for side in ("before", "after")
    ),
)


def forget(tx: Transaction, of_server: Sequence[Campaign], person: int) -> None:
    for campaign in of_server:
        for statement in _FORGET:
            tx.run(statement, {"campaign": campaign.id, "person": str(person)})
        campaigns.save(tx, campaign._replace(gms=tuple(gm for gm in campaign.gms if gm.id != person)))
        boards.fall_behind(tx, campaign.id)


def note_removed(tx: Transaction, server: int, now: int | None) -> None:
    """Start a server's days of grace, or with None call them off."""
    tx.run("UPDATE servers SET removed_at = ? WHERE id = ?", (now, server))


async def reconcile(db: Database, present: Collection[int], now: int) -> int:
    """Given every server that the bot is in, note the others as removed and erase those whose grace is over."""
    await db.write(_call_the_roll, present, now)
    overdue = await db.read("SELECT id FROM servers WHERE removed_at <= ?", (now - _GRACE_SECONDS,))
    for (server,) in overdue:
        async with db.server_lock(server):
            await db.write(Transaction.run, "DELETE FROM servers WHERE id = ? AND removed_at IS NOT NULL", (server,))
    return len(overdue)


def _call_the_roll(tx: Transaction, present: Collection[int], now: int) -> None:
    here, ids = "id IN (SELECT value FROM json_each(?))", to_json(list(present))
    tx.run(f"UPDATE servers SET removed_at = NULL WHERE removed_at IS NOT NULL AND {here}", (ids,))
    tx.run(f"UPDATE servers SET removed_at = ? WHERE removed_at IS NULL AND NOT {here}", (now, ids))
