"""Entering what changes earn and pay in the pools of their channels."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.interactions.context import Context
from rules.core import pool_lines, pools
from rules.core.cast import Channel
from rules.core.lines import Line
from rules.core.pools import Account, Pools, Transfer


class Settled(NamedTuple):
    transfers: list[tuple[Transfer, ...]]  # of each account
    changed: dict[Channel, Pools]
    differences: list[Line]  # for the card of an undo or a correction


def settle(context: Context, accounts: Sequence[Account], begun: Mapping[Channel, Pools] | None = None) -> Settled:
    """Work out the pools after these accounts. `begun` are any that the change itself begins."""
    transfers = [transfer for account in accounts for transfer in (*account.settled, *account.due)]
    if not (transfers or begun):
        return Settled([()] * len(accounts), {}, [])
    by_channel = {**context.cast.pools_among(pools.pools_of(transfers)), **(begun or {})}
    before = {it.id: it for it in by_channel.values()}
    settlement = pools.settle(accounts, before)
    changed = {channel: settlement.changed[it.id] for channel, it in by_channel.items() if it.id in settlement.changed}
    return Settled(settlement.transfers, changed, pool_lines.differences(before, settlement, context.settings))
