"""A campaign's characters: finding them, storing them, and who is picked or in a scene."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import msgspec

from data.database import Database, Transaction, Values, to_json
from rules import limits, typed
from rules.character import Character
from rules.refusal import Refusal

decode_character = msgspec.json.Decoder(Character).decode
_LAST_LETTER = "\U0010ffff"


class Cast(NamedTuple):
    """The characters of one campaign, with or without its hidden NPCs.

    `+key` in a query stops SQLite from choosing the index of names where another one is better.
    """

    db: Database
    campaign: int
    with_hidden: bool

    async def _select(self, rest: str, values: Values = ()) -> list[Character]:
        rows = await self.db.read(
            f"SELECT body FROM characters c WHERE campaign = ? AND hidden <= ? AND {rest}",
            (self.campaign, self.with_hidden, *values),
        )
        return [decode_character(body) for (body,) in rows]

    async def everyone(self) -> list[Character]:
        return await self._select("+key IS NOT NULL ORDER BY id")

    async def deleted(self) -> list[Character]:
        return await self._select("key IS NULL ORDER BY id")

    async def by_id(self, character: int) -> Character | None:
        """Also one that has been deleted."""
        return next(iter(await self._select("id = ?", (character,))), None)

    async def named(self, text: str) -> Character | None:
        """The character with this name, or else the only one whose name begins that way."""
        key = typed.key(text)
        found = await self._select("key BETWEEN ? AND ? ORDER BY key LIMIT 2", (key, key + _LAST_LETTER))
        return found[0] if len(found) == 1 or (found and typed.key(found[0].name) == key) else None

    async def of_player(self, player: str) -> Character | None:
        """The one that they picked, or else their newest."""
        found = await self._select(
            "owner = ? AND +key IS NOT NULL "
            "ORDER BY id IS (SELECT character FROM picks WHERE campaign = c.campaign AND player = c.owner) DESC, "
            "id DESC LIMIT 1",
            (player,),
        )
        return next(iter(found), None)

    async def scene(self, channel: int) -> list[Character] | None:
        """Who is in the channel's scene, or None if it has no scene."""
        where = (self.campaign, channel)
        if not await self.db.read("SELECT 1 FROM scenes WHERE campaign = ? AND channel = ? LIMIT 1", where):
            return None
        return await self._select(
            "+key IS NOT NULL AND id IN (SELECT character FROM scenes WHERE campaign = ? AND channel = ?) ORDER BY id",
            where,
        )

    async def has_party(self) -> bool:
        return bool(
            await self._select(
                "owner IS NOT NULL AND +key IS NOT NULL AND json_extract(body, '$.sheet.dead') IS NULL LIMIT 1"
            )
        )

    async def names_like(self, text: str, player: str, most: int) -> list[str]:
        """Names that begin with the text, or failing that hold it: the player's own first, then the shortest."""
        key = typed.key(text)
        begins, holds = "key BETWEEN :key AND :key || :last", "instr(key, :key)"
        values = {"campaign": self.campaign, "hidden": self.with_hidden, "player": player, "most": most}
        for condition in (begins, holds):
            rows = await self.db.read(
                f"SELECT name FROM characters WHERE campaign = :campaign AND hidden <= :hidden AND {condition} "
                "ORDER BY owner IS NOT :player, length(key), id LIMIT :most",
                values | {"key": key, "last": _LAST_LETTER},
            )
            if rows:
                return [name for (name,) in rows]
        return []


async def last_id(db: Database, campaign: int) -> int:
    [(last,)] = await db.read("SELECT coalesce(max(id), 0) FROM characters WHERE campaign = ?", (campaign,))
    return int(last)


async def last_channels(db: Database, campaign: int) -> dict[int, int | None]:
    return dict(await db.read("SELECT id, last_channel FROM characters WHERE campaign = ?", (campaign,)))


async def picks(db: Database, campaign: int) -> dict[str, int]:
    return dict(await db.read("SELECT player, character FROM picks WHERE campaign = ? ORDER BY player", (campaign,)))


def pick(tx: Transaction, campaign: int, player: str, character: int) -> None:
    tx.run("REPLACE INTO picks (campaign, player, character) VALUES (?, ?, ?)", (campaign, player, character))


def set_scene(tx: Transaction, campaign: int, channel: int, characters: Iterable[Character]) -> None:
    tx.run("DELETE FROM scenes WHERE campaign = ? AND channel = ?", (campaign, channel))
    tx.run_each("INSERT INTO scenes VALUES (?, ?, ?)", [(campaign, channel, member.id) for member in characters])


def _listing(character: Character) -> tuple[object, ...]:
    return (character.name, character.owner, character.hidden, character.deleted)


def store(
    tx: Transaction, campaign: int, steps: Sequence[tuple[Character, Character]], channel: int | None = None
) -> None:
    """Move each character from one value to the next. `channel` is where they were played, if anywhere."""
    if all(_listing(old) == _listing(new) for old, new in steps):
        # Naming fewer columns leaves the indexes, and their pages on disk, alone.
        tx.run_each(
            "UPDATE characters SET body = ?, last_channel = coalesce(?, last_channel) WHERE campaign = ? AND id = ?",
            [(to_json(new), channel, campaign, new.id) for _, new in steps],
        )
    else:
        enrol(tx, campaign, [new for _, new in steps], channel)


def enrol(tx: Transaction, campaign: int, characters: Sequence[Character], channel: int | None = None) -> None:
    """Store characters who are new, or whose name, owner or existence changed, within the campaign's limits."""
    tx.run_each(
        "INSERT INTO characters VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT DO UPDATE SET "
        "key = ?3, name = ?4, owner = ?5, hidden = ?6, last_channel = coalesce(?7, last_channel), body = ?8",
        [
            (campaign, c.id, None if c.deleted else typed.key(c.name), c.name, c.owner, c.hidden, channel, to_json(c))
            for c in characters
        ],
    )
    present = tx.run("SELECT key, owner FROM characters WHERE campaign = ? AND key IS NOT NULL", (campaign,))
    refuse_crowding(present, characters)


def refuse_crowding(present: Sequence[tuple[str, str | None]], arrivals: Iterable[Character]) -> None:
    """`present` is the key and owner of every character in the campaign, the arrivals among them."""
    if len(present) > limits.CHARACTERS:
        raise Refusal(f"A campaign can have {limits.CHARACTERS:,} characters at most. See /character delete.")
    names, owners = Counter(key for key, _ in present), Counter(owner for _, owner in present)
    for character in arrivals:
        if not character.deleted and names[typed.key(character.name)] > 1:
            raise Refusal(f"The name {character.name} is taken in this campaign. Choose another, or rename its holder.")
        if character.owner and owners[character.owner] > limits.CHARACTERS_PER_PLAYER:
            raise Refusal(
                f"A player can have {limits.CHARACTERS_PER_PLAYER} characters in a campaign. See /character delete."
            )
