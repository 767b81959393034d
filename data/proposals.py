"""What waits behind an Apply or Accept button: a heal on offer, a roster, or an amendment."""

from typing import Any, Generic

import msgspec

from data.campaigns import Campaign
from data.database import Transaction, to_json
from data.shapes import shapes_of
from rules.core.change import AnyAction, Correction, Person
from rules.refusal import MomentPassed
from rules.values import Value

KEPT_FOR_EACH_AUTHOR = 30


class Proposal(Value, Generic[AnyAction], frozen=True, kw_only=True):
    author: Person
    note: str = ""
    action: AnyAction | None = None
    correction: Correction | None = None
    rows: tuple[tuple[int, dict[str, str]], ...] = ()  # of a roster
    unknown: tuple[str, ...] = ()  # its columns that are left out
    notices: tuple[str, ...] = ()  # about how its file was read
    digest: str = ""  # of what the preview showed


_Proposal: Any = Proposal


def add(tx: Transaction, campaign: int, proposals: list[Proposal]) -> list[int]:
    """An author's oldest make way."""
    ids, author = [], proposals[0].author.id
    for proposal in proposals:
        [(id_,)] = tx.run(
            "INSERT INTO proposals VALUES (NULL, ?, ?, ?) RETURNING id", (campaign, author, to_json(proposal))
        )
        ids.append(id_)
    tx.run(
        "DELETE FROM proposals WHERE id IN "
        "(SELECT id FROM proposals WHERE campaign = ? AND author = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
        (campaign, author, KEPT_FOR_EACH_AUTHOR),
    )
    return ids


def read(tx: Transaction, campaign: Campaign, id_: int) -> Proposal:
    for (body,) in tx.run("SELECT body FROM proposals WHERE campaign = ? AND id = ?", (campaign.id, id_)):
        proposal: Proposal = msgspec.json.decode(body, type=_Proposal[shapes_of(campaign.rules).action])
        return proposal
    raise MomentPassed


def remove(tx: Transaction, id_: int) -> None:
    tx.run("DELETE FROM proposals WHERE id = ?", (id_,))
