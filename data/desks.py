"""Each GM's desk: the scene that their backstage commands act in."""

from typing import NamedTuple

from data.database import Transaction
from rules.core.cast import Channel


class Desk(NamedTuple):
    scene: int  # which may be over, or 0. A later scene in the same channel may be another GM's.
    channel: Channel  # where a scene that is started from the desk begins


def read(tx: Transaction, campaign: int) -> dict[str, Desk]:
    rows = tx.run("SELECT person, scene, channel, parent FROM desks WHERE campaign = ?", (campaign,))
    return {person: Desk(scene, Channel(channel, parent)) for person, scene, channel, parent in rows}


def place(tx: Transaction, campaign: int, person: str, desk: Desk | None) -> None:
    if desk:
        tx.run("REPLACE INTO desks VALUES (?, ?, ?, ?, ?)", (campaign, person, desk.scene, *desk.channel))
    else:
        tx.run("DELETE FROM desks WHERE campaign = ? AND person = ?", (campaign, person))
