"""The pools of Momentum and Threat, which are running totals of a channel.

No rule reads them. A rule only lists what its rollers earn and owe, and `settle` enters that in the pools as they
stand. When a change is played again or taken back, only the difference is entered.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from rules import limits
from rules.values import Value, replace

MOST_MOMENTUM = 6
THREAT_FOR_EACH_PLAYER = 2
Points = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]


class Pools(Value, frozen=True):
    """One channel's Momentum and Threat. They take the id of the scene that began them, or else the next free one."""

    id: limits.Serial
    momentum: Annotated[int, Meta(ge=0, le=MOST_MOMENTUM)] = 0
    threat: limits.Number = 0
    used: bool = False  # until then, Threat follows the number of player characters


class Transfer(Value, frozen=True):
    """Points that a change earned or paid. Once it is settled, it also says where they went or came from."""

    purpose: Literal["earned", "dice", "spend", "lull"]
    points: limits.Number
    pools: limits.Serial = 0  # 0 where there are none
    by: limits.Serial = 0  # the roller, if any
    threat: bool = False  # its pool is Threat, and not Momentum
    answer: limits.Serial = 0  # the change that bought it, if that was an answer

    own: Points = 0  # that stay with the roll, or were paid from those
    pooled: Points = 0  # that went to the pool, or came from it
    lacked: Points = 0  # that the pool did not have when they were taken
    given_back: bool = False  # a payment that is kept only so that it adds to Threat again, should it come back

    @property
    def is_payment(self) -> bool:
        return self.purpose != "earned"

    @property
    def lack_adds_threat(self) -> bool:
        return not self.threat and self.purpose != "lull"

    def is_same_as(self, other: "Transfer") -> bool:
        """Return whether both are one payment, or one roller's earnings at whatever amount."""
        if self.is_payment and (self.points, self.answer) != (other.points, other.answer):
            return False
        return (self.purpose, self.pools, self.by, self.threat) == (other.purpose, other.pools, other.by, other.threat)


Transfers = Annotated[tuple[Transfer, ...], Meta(max_length=3 * limits.CHARACTERS)]


def made_by(transfers: Iterable[Transfer], roller: int) -> list[Transfer]:
    return [it for it in transfers if it.by == roller and not it.given_back]


def spare_of(transfers: Iterable[Transfer], roller: int) -> int:
    """Return the Momentum that stays with their roll, and is not spent."""
    return max(0, sum(-it.own if it.is_payment else it.own for it in made_by(transfers, roller)))


def earned_by(transfers: Iterable[Transfer], roller: int) -> int:
    return sum(it.points for it in made_by(transfers, roller) if it.purpose == "earned")


def spent_by(transfers: Iterable[Transfer], roller: int) -> int:
    return sum(it.points for it in made_by(transfers, roller) if it.purpose == "spend")


def threat_added_by(transfers: Iterable[Transfer], roller: int) -> int:
    return sum(it.lacked for it in made_by(transfers, roller) if it.is_payment and it.lack_adds_threat)


def pools_of(transfers: Iterable[Transfer]) -> set[int]:
    return {it.pools for it in transfers if it.pools}


class Account(NamedTuple):
    """One change's transfers: those that were settled before, and those that its rule lists now."""

    settled: Sequence[Transfer]
    due: Sequence[Transfer]


class Settlement(NamedTuple):
    transfers: list[tuple[Transfer, ...]]  # of each account
    changed: dict[int, Pools]  # by id
    lacked: int  # Momentum that was taken back from an empty pool, and so added to Threat
    spilled: int  # Momentum that was given back to a full pool


def settle(accounts: Sequence[Account], before: Mapping[int, Pools]) -> Settlement:
    """Enter each account's difference in those pools, which are given by id. Accounts come oldest first."""
    pools = _Totals(before)
    kept = [pools.give_back_payments(account) for account in accounts]
    for theirs, account in reversed(list(zip(kept, accounts, strict=True))):
        pools.take_back_earnings(theirs, account.due)
    transfers = [pools.enter(theirs, account.due) for theirs, account in zip(kept, accounts, strict=True)]
    spilled = pools.stop_at_bounds()
    changed = {id_: after for id_, after in pools.by_id.items() if after != before[id_]}
    return Settlement(transfers, changed, pools.lacked, spilled)


def _take_match(transfer: Transfer, others: list[Transfer]) -> Transfer | None:
    at = next((at for at, other in enumerate(others) if other.is_same_as(transfer)), None)
    return None if at is None else others.pop(at)


class _Totals:
    def __init__(self, before: Mapping[int, Pools]) -> None:
        self.by_id = {id_: replace(pools, used=True) for id_, pools in before.items()}
        self.lacked = 0

    def give_back_payments(self, account: Account) -> list[Transfer]:
        """Give back each payment that is no longer due, and return the other transfers.

        A pool may pass its bounds by this, since earnings that are taken back next may even that out.
        """
        due, kept = list(account.due), []
        for transfer in account.settled:
            if not transfer.is_payment or transfer.given_back or _take_match(transfer, due):
                kept.append(transfer)
                continue
            self._move(transfer.pools, transfer.threat, transfer.pooled)
            if transfer.lack_adds_threat:
                self._move(transfer.pools, True, -transfer.lacked)
                kept.append(replace(transfer, given_back=True))
        return kept

    def take_back_earnings(self, kept: list[Transfer], due: Sequence[Transfer]) -> None:
        for at, transfer in enumerate(kept):
            still_due = next((it.points for it in due if it.is_same_as(transfer)), 0)
            if not transfer.is_payment and still_due < transfer.points:
                kept[at] = self._lose(transfer, transfer.points - still_due, spare_of(kept, transfer.by))

    def enter(self, kept: list[Transfer], due: Sequence[Transfer]) -> tuple[Transfer, ...]:
        """Make each new payment, and add what is newly earned. Return all of the change's transfers."""
        entered: list[Transfer] = []
        for transfer in due:
            earlier = _take_match(transfer, kept)
            if not transfer.is_payment:
                earlier = earlier or replace(transfer, points=0)
                entered.append(self._gain(earlier, transfer.points - earlier.points))
            elif earlier and not earlier.given_back:
                entered.append(earlier)
            else:
                spare = spare_of([*entered, *kept], transfer.by)
                entered.append(self._pay(transfer, spare, in_threat=earlier.lacked if earlier else 0))
        # Earnings that are gone leave a debt behind, which is cancelled if they come back.
        return (*(transfer for transfer in kept if transfer.lacked), *entered)

    def stop_at_bounds(self) -> int:
        """Bring each pool back within its bounds, and return the Momentum that is lost so."""
        spilled = sum(max(0, pools.momentum - MOST_MOMENTUM) for pools in self.by_id.values())
        for id_, pools in self.by_id.items():
            threat = max(0, min(limits.NUMBER, pools.threat))
            self.by_id[id_] = replace(pools, momentum=min(MOST_MOMENTUM, pools.momentum), threat=threat)
        return spilled

    def _move(self, id_: int, threat: bool, points: int) -> None:
        if pools := self.by_id.get(id_):
            if threat:
                self.by_id[id_] = replace(pools, threat=pools.threat + points)
            else:
                self.by_id[id_] = replace(pools, momentum=pools.momentum + points)

    def _add(self, id_: int, threat: bool, points: int) -> int:
        """Add to a pool or take from it, as far as its bounds allow. Return how many points moved."""
        if not (pools := self.by_id.get(id_)):
            return 0
        now, most = (pools.threat, limits.NUMBER) if threat else (pools.momentum, MOST_MOMENTUM)
        moved = max(0, min(abs(points), most - now if points > 0 else now))
        self._move(id_, threat, moved if points > 0 else -moved)
        return moved

    def _add_threat_for_lack(self, transfer: Transfer, points: int) -> int:
        return self._add(transfer.pools, True, points) if transfer.lack_adds_threat else 0

    def _take(self, transfer: Transfer, points: int, spare: int) -> tuple[int, int, int]:
        """Take points from the roll's spare ones and then its pool. Return those two shares, and what is lacking."""
        own = min(points, spare)
        pooled = self._add(transfer.pools, transfer.threat, own - points)
        return own, pooled, points - own - pooled

    def _pay(self, payment: Transfer, spare: int, in_threat: int) -> Transfer:
        spare = spare if payment.purpose == "spend" else 0
        own, pooled, lacked = self._take(payment, payment.points - in_threat, spare)
        self._add_threat_for_lack(payment, lacked + in_threat)
        return replace(payment, own=own, pooled=pooled, lacked=lacked + in_threat)

    def _lose(self, earned: Transfer, points: int, spare: int) -> Transfer:
        own, pooled, lacked = self._take(earned, points, spare)
        self.lacked += self._add_threat_for_lack(earned, lacked)
        return replace(
            earned,
            points=earned.points - points,
            own=earned.own - own,
            pooled=earned.pooled - pooled,
            lacked=earned.lacked + lacked,
        )

    def _gain(self, earned: Transfer, points: int) -> Transfer:
        cancelled = min(points, earned.lacked)
        self._add_threat_for_lack(earned, -cancelled)
        pooled = self._add(earned.pools, earned.threat, points - cancelled)
        return replace(
            earned,
            points=earned.points + points,
            own=earned.own + points - cancelled - pooled,
            pooled=earned.pooled + pooled,
            lacked=earned.lacked - cancelled,
        )
