"""Each channel's pools of Momentum and Threat."""

from collections.abc import Iterable, Mapping

import msgspec

from data.database import Transaction, to_json
from rules.core.cast import Channel
from rules.core.pools import Pools

_read_pools = msgspec.json.Decoder(Pools).decode


def read(tx: Transaction, campaign: int) -> dict[Channel, Pools]:
    rows = tx.run("SELECT channel, parent, body FROM pools WHERE campaign = ? AND channel NOT NULL", (campaign,))
    return {Channel(channel, parent): _read_pools(body) for channel, parent, body in rows}


def save(tx: Transaction, campaign: int, by_channel: Mapping[Channel, Pools]) -> None:
    rows = [(campaign, pools.id, *channel, to_json(pools)) for channel, pools in by_channel.items()]
    tx.run_for("INSERT INTO pools VALUES {rows} ON CONFLICT DO UPDATE SET body = excluded.body", rows)


def save_without_channel(tx: Transaction, campaign: int, every: Iterable[Pools]) -> None:
    """Keep pools that nobody plays with, so that the next export is whole."""
    tx.run_for("INSERT INTO pools VALUES {rows}", [(campaign, it.id, None, None, to_json(it)) for it in every])


def give_channel(tx: Transaction, campaign: int, id_: int, channel: Channel) -> None:
    tx.run("UPDATE pools SET channel = ?, parent = ? WHERE campaign = ? AND id = ?", (*channel, campaign, id_))


def remove(tx: Transaction, campaign: int, id_: int) -> None:
    tx.run("DELETE FROM pools WHERE campaign = ? AND id = ?", (campaign, id_))
