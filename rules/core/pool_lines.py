"""The lines that tell what a change did to the pools."""

from collections.abc import Iterable, Mapping

from rules.core.lines import Audience, Line
from rules.core.pools import Pools, Settlement, Transfer, made_by, spare_of
from rules.core.settings import Settings
from rules.text.words import listed


def threat_audience(settings: Settings) -> Audience:
    """Return who may read Threat, which is an NPC number."""
    return "table" if settings.npc_numbers == "shown" else "gm"


def _sources(payment: Transfer) -> str:
    """Say where the points came from. An enemy may be a player's, who must not learn here that Threat ran out."""
    shares = {"left from this roll": payment.own, "from the pool": payment.pooled, "added to Threat": payment.lacked}
    if payment.threat:
        shares = {"left from this roll": payment.own, "from Threat": payment.pooled + payment.lacked}
    return listed(f"{points} {source}" for source, points in shares.items() if points)


def with_payments(
    lines: Iterable[Line], transfers: Iterable[Transfer], roller: int, for_answer: int = 0
) -> tuple[Line, ...]:
    """Return a roller's lines, with what they paid, in all or for one answer, and what did not fit in the pool."""
    before, after, theirs = [], [], made_by(transfers, roller)
    for transfer in (it for it in theirs if for_answer in (0, it.answer)):
        if transfer.purpose == "dice":
            before.append(Line(f"Extra d20s cost {transfer.points}: {_sources(transfer)}"))
        elif transfer.purpose == "spend":
            after.append(Line(f"Spends {transfer.points} Momentum: {_sources(transfer)}"))
        if transfer.threat and transfer.is_payment and transfer.lacked:
            after.append(Line(f"Threat ran out, so {transfer.lacked} of that was free", "gm"))
    if any(it.pools for it in theirs) and (spare := spare_of(theirs, roller)):
        after.append(Line(f"The pool was full, so {spare} Momentum stays with this roll"))
    return (*before, *lines, *after)


def lull_lines(transfers: Iterable[Transfer]) -> list[Line]:
    is_paid = any(it.purpose == "lull" and it.pooled for it in transfers)
    return [Line("The lull costs 1 Momentum", "table")] if is_paid else []


def differences(before: Mapping[int, Pools], settlement: Settlement, settings: Settings) -> list[Line]:
    """Return the lines that say how an undo or a correction moved the pools."""
    lines = []
    for id_, new in settlement.changed.items():
        old = before[id_]
        if new.momentum != old.momentum:
            lines.append(Line(f"The pool's Momentum goes from {old.momentum} to {new.momentum}", "table"))
        if new.threat != old.threat:
            lines.append(Line(f"Threat goes from {old.threat} to {new.threat}", threat_audience(settings)))
    if lines and settlement.lacked:
        lines.append(Line(f"{settlement.lacked} Momentum was spent already, so it is added to Threat", "table"))
    if settlement.spilled:
        lines.append(Line(f"The pool is full, so {settlement.spilled} Momentum that comes back is lost", "table"))
    return lines
