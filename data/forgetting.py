"""Erasing a person from a server, a slice at a time. Each step can be done twice, so one that was cut off resumes."""

import re
from typing import Any, NamedTuple

import msgspec

from data import boards, campaigns
from data.database import Database, Transaction, to_json
from data.history import end_of_slice
from rules.text import typed

SLICE = 500
_PEOPLE = ("actor", "undone_by", "offered_by")


class Theirs(NamedTuple):
    campaign: int
    id: int
    name: str
    deleted: bool
    made_by_them: bool  # otherwise it goes back to the GM


def characters_of(tx: Transaction, server: int, person: str, most: int = SLICE) -> list[Theirs]:
    """In every campaign, deleted ones too. Where history lacks a creation, the owner counts as the maker."""
    rows = tx.run(
        """SELECT campaign, c.id, json_extract(c.body, '$.name'), deleted, coalesce((
            SELECT actor IS ?2 OR kind != 'create' FROM changes WHERE campaign = c.campaign
                AND number = (SELECT min(change) FROM entries WHERE campaign = c.campaign AND subject = c.id)
        ), 1) FROM campaigns CROSS JOIN characters c ON campaign = campaigns.id
        WHERE server = ?1 AND deleted IN (0, 1) AND owner = ?2 LIMIT ?3""",
        (server, person, most),
    )
    return [Theirs(campaign, id_, name, bool(deleted), bool(made)) for campaign, id_, name, deleted, made in rows]


def begin(tx: Transaction, server: int, person: str) -> None:
    tx.run("INSERT INTO forgetting VALUES (?, ?)", (server, person))


async def unfinished(db: Database) -> list[tuple[int, str]]:
    return [(server, person) for server, person in await db.read("SELECT DISTINCT server, person FROM forgetting")]


async def finish(db: Database, server: int, person: str) -> list[boards.BoardId]:
    """The caller holds the server's lock. Returns the boards that are now behind."""
    while theirs := await db.look(characters_of, server, person):
        for character in theirs:
            if not character.made_by_them:
                await db.write(_give_back, character)
            while character.made_by_them and not await db.write(_erase_a_slice, character):
                pass
    for (campaign,) in await db.read("SELECT id FROM campaigns WHERE server = ?", (server,)):
        for table, column in (("changes", "number"), ("entries", "change"), ("characters", "id")):
            last: int | None = -1
            while last is not None:
                last = await db.write(_scrub_a_slice, table, column, campaign, last, person)
    return await db.write(_scrub_the_rest, server, person)


def _give_back(tx: Transaction, character: Theirs) -> None:
    tx.run(
        "UPDATE characters SET owner = NULL, body = json_set(json_remove(body, '$.owner'), '$.npc', json('true')) "
        "WHERE campaign = ? AND id = ?",
        character[:2],
    )


def _erase_a_slice(tx: Transaction, character: Theirs) -> bool:
    """The newest first, so that its creation still says who made it if this is cut off."""
    campaign, id_ = character[:2]
    parts = tx.run(
        "DELETE FROM entries WHERE rowid IN "
        "(SELECT rowid FROM entries WHERE campaign = ? AND subject = ? ORDER BY change DESC LIMIT ?) "
        "RETURNING change, json_extract(body, '$.towards')",
        (campaign, id_, SLICE),
    )
    among = "campaign = ?1 AND number IN (SELECT value FROM json_each(?2))"
    involved, acted = to_json([number for number, _ in parts]), to_json([number for number, acts in parts if acts])
    # An action can hold its agent's weapon, or a roster's whole row.
    tx.run(f"UPDATE changes SET inputs = NULL WHERE {among}", (campaign, acted))
    tx.run(f"UPDATE changes SET inputs = NULL WHERE {among} AND kind = 'create'", (campaign, involved))
    # A change that is left with nobody stays as a stub, so that its number is not used again.
    tx.run(
        "UPDATE changes SET actor = NULL, inputs = NULL, status = 'undone', "
        f"body = json_object('number', number, 'at', 0, 'kind', kind, 'status', 'undone') WHERE {among} "
        "AND NOT EXISTS (SELECT 1 FROM entries WHERE campaign = ?1 AND change = number)",
        (campaign, involved),
    )
    if len(parts) == SLICE:
        return False
    tx.run("DELETE FROM characters WHERE campaign = ? AND id = ?", (campaign, id_))
    return True


def _scrub_a_slice(tx: Transaction, table: str, column: str, campaign: int, after: int, person: str) -> int | None:
    if (end := end_of_slice(tx, table, column, campaign, after, SLICE)) is None:
        return None
    within = f"campaign = ? AND {column} > ? AND {column} <= ?"
    for field in ("body", "inputs") if table == "changes" else ("body",):
        rows = tx.run(
            f"SELECT rowid, {field} FROM {table} WHERE {within} AND instr({field}, ?)", (campaign, after, end, person)
        )
        scrubbed = [(rowid, _scrubbed(msgspec.json.decode(text), person)) for rowid, text in rows]
        update = f"UPDATE {table} SET {{}} = column2 FROM (VALUES {{{{rows}}}}) WHERE {table}.rowid = column1"
        tx.run_for(update.format(field), [(rowid, to_json(value)) for rowid, value in scrubbed])
        if table == "characters":
            tx.run_for(update.format("key"), [(rowid, typed.key(value["name"])) for rowid, value in scrubbed])
    if table == "changes":
        tx.run(f"UPDATE changes SET actor = NULL WHERE {within} AND actor = ?", (campaign, after, end, person))
    return end


def _scrub_the_rest(tx: Transaction, server: int, person: str) -> list[boards.BoardId]:
    behind = []
    campaigns.drop_gm(tx, server, int(person))
    for campaign, name, key, settings in tx.run(
        "SELECT id, name, key, settings FROM campaigns WHERE server = ?", (server,)
    ):
        if person in name:
            name = _scrubbed(name, person)
            key = key if key.startswith(" ") else f"{typed.key(name)} {campaign}"
        settings = to_json(_scrubbed(msgspec.json.decode(settings), person))
        tx.run("UPDATE campaigns SET name = ?, key = ?, settings = ? WHERE id = ?", (name, key, settings, campaign))
        tx.run("DELETE FROM picks WHERE campaign = ? AND player = ?", (campaign, person))
        tx.run("DELETE FROM proposals WHERE campaign = ? AND instr(body, ?)", (campaign, person))
        behind += boards.fall_behind(tx, campaign)
    tx.run("DELETE FROM forgetting WHERE server = ? AND person = ?", (server, person))
    return behind


def _scrubbed(value: Any, person: str) -> Any:
    """Stored JSON without the person: as an actor, as an owner, or mentioned in any text."""
    if isinstance(value, str):
        return re.sub(rf"<@!?{person}>|(?<!\d){person}(?!\d)", "someone", value)
    if isinstance(value, list):
        return [_scrubbed(item, person) for item in value]
    if not isinstance(value, dict):
        return value
    them = {role for role in _PEOPLE if isinstance(value.get(role), dict) and value[role]["id"] == person}
    if "offered_by" in them or ("actor" in them and "offered_by" not in value):
        them.add("note")
    kept = {name: item for name, item in value.items() if name not in them}
    if kept.get("owner") == person:
        del kept["owner"]
        if "hidden" in kept and isinstance(kept["hidden"], bool):  # an entry's fields, which hold all of who runs it
            kept |= {"owner": None, "npc": True}
    return {name: _scrubbed(item, person) for name, item in kept.items()}
