"""Campaigns and the channels linked to them. Every look-up names the server."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec

from data.characters import decode_character
from data.database import Database, Transaction, to_json
from rules import limits, typed
from rules.character import Character
from rules.games import RULE_SETS
from rules.refusal import Refusal
from rules.settings import Settings
from rules.sheet import Sheet


class Gm(msgspec.Struct, frozen=True):
    id: int
    is_role: bool = False


class Campaign(NamedTuple):
    id: int
    server: int
    name: str
    rules: str
    settings: Settings
    gms: tuple[Gm, ...]
    last_change: int
    has_board: bool
    untold_trouble: str | None  # with the board
    linked_by: int | None  # the channel that was asked about or its parent, if either is linked to this campaign
    backstage: bool  # whether that link is

    @property
    def rule_set(self) -> type[Sheet]:
        return RULE_SETS[self.rules]


class Place(NamedTuple):
    server: int
    channel: int
    parent: int | None = None  # of a thread or forum post


_COLUMNS = """
    c.id, c.server, c.name, c.rules, c.settings, c.gms,
    (SELECT coalesce(max(number), 0) FROM changes WHERE campaign = c.id),
    b.campaign IS NOT NULL, CASE WHEN NOT b.told THEN b.trouble END
"""
_UNLINKED = f"SELECT {_COLUMNS}, NULL, 0 FROM campaigns c LEFT JOIN boards b ON b.campaign = c.id"
_LINKED = f"""
    SELECT {_COLUMNS}, l.channel, l.backstage, (SELECT body FROM characters WHERE campaign = c.id AND key = ?)
    FROM links l CROSS JOIN campaigns c ON c.id = l.campaign LEFT JOIN boards b ON b.campaign = c.id
    WHERE c.server = ? AND l.channel = coalesce((SELECT channel FROM links WHERE channel = ?), ?)
"""
_settings = msgspec.json.Decoder(Settings).decode
_gms = msgspec.json.Decoder(tuple[Gm, ...]).decode


def _campaign(row: Sequence[Any]) -> Campaign:
    id_, server, name, rules, settings, gms, last, board, trouble, link, backstage = row
    return Campaign(
        id_, server, name, rules, _settings(settings), _gms(gms), last, bool(board), trouble, link, bool(backstage)
    )


async def linked_to(db: Database, place: Place) -> Campaign | None:
    """The campaign of the channel's own link, else of its parent's."""
    return (await linked_with(db, place, ""))[0]


async def linked_with(db: Database, place: Place, name: str) -> tuple[Campaign | None, Character | None]:
    """Also its character of that name. Most commands need just these two, and one trip for both is a tenth quicker."""
    for *campaign, body in await db.read(_LINKED, (typed.key(name), *place)):
        return _campaign(campaign), body and decode_character(body)
    return None, None


async def in_server(db: Database, server: int) -> list[Campaign]:
    return [_campaign(row) for row in await db.read(f"{_UNLINKED} WHERE c.server = ? ORDER BY c.id", (server,))]


async def by_id(db: Database, server: int, campaign: int) -> Campaign | None:
    rows = await db.read(f"{_UNLINKED} WHERE c.server = ? AND c.id = ?", (server, campaign))
    return _campaign(rows[0]) if rows else None


async def played_in(db: Database, server: int, player: str) -> set[int]:
    rows = await db.read(
        "SELECT id FROM campaigns c WHERE server = ? AND EXISTS "
        "(SELECT 1 FROM characters WHERE campaign = c.id AND owner = ? AND key IS NOT NULL)",
        (server, player),
    )
    return {campaign for (campaign,) in rows}


async def links(db: Database, campaign: int) -> dict[int, bool]:
    """Each linked channel and whether it is backstage, the first linked first."""
    rows = await db.read("SELECT channel, backstage FROM links WHERE campaign = ? ORDER BY id", (campaign,))
    return {channel: bool(backstage) for channel, backstage in rows}


def create(tx: Transaction, place: Place, name: str, rules: str, settings: Settings, gm: Gm) -> int:
    name = typed.name(name)
    tx.run("INSERT INTO servers VALUES (?, NULL) ON CONFLICT DO UPDATE SET removed_at = NULL", (place.server,))
    taken: dict[str, str] = dict(tx.run("SELECT key, name FROM campaigns WHERE server = ?", (place.server,)))
    if typed.key(name) in taken:
        raise Refusal(
            f"This server has a campaign called {taken[typed.key(name)]} already. "
            "Give another name, or play that one here with /campaign link."
        )
    if len(taken) >= limits.CAMPAIGNS:
        raise Refusal(f"A server can have {limits.CAMPAIGNS} campaigns at most. Make room with /campaign delete.")
    [(campaign,)] = tx.run(
        "INSERT INTO campaigns (server, name, key, rules, settings, gms) VALUES (?, ?, ?, ?, ?, ?) RETURNING id",
        (place.server, name, typed.key(name), rules, to_json(settings), to_json([gm])),
    )
    link(tx, campaign, place.channel, backstage=False)
    return int(campaign)


def save(tx: Transaction, campaign: Campaign) -> None:
    tx.run(
        "UPDATE campaigns SET settings = ?, gms = ? WHERE id = ?",
        (to_json(campaign.settings), to_json(campaign.gms), campaign.id),
    )


def link(tx: Transaction, campaign: int, channel: int, backstage: bool) -> None:
    unlink(tx, channel)
    tx.run("INSERT INTO links (channel, campaign, backstage) VALUES (?, ?, ?)", (channel, campaign, backstage))


def unlink(tx: Transaction, channel: int) -> None:
    tx.run("DELETE FROM links WHERE channel = ?", (channel,))


def erase(tx: Transaction, campaign: int) -> None:
    tx.run("DELETE FROM campaigns WHERE id = ?", (campaign,))
