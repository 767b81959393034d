"""Reading what Woundkeeper 1.0 stored. Its characters are valid as they stand, but its entries hold two whole ones."""

from functools import cache
from typing import Any, Generic

import msgspec

from data.database import Transaction, to_json
from data.shapes import shapes_of
from rules import limits
from rules.core.action import Kind
from rules.core.change import Change, Entry, Person, entry_about, shortened
from rules.core.character import AnySheet, Character, Scene
from rules.core.fields import changed_fields
from rules.games.catalogue import GAMES
from rules.text import typed
from rules.values import Value, replace

# It stored every game's settings in each campaign.
_HOUSE_RULES = {"aggravated_days", "dying_goal", "modifiers"}


class OldEntry(Value, Generic[AnySheet], frozen=True):
    before: Character[AnySheet]
    after: Character[AnySheet]
    headline: str = ""
    towards: str = ""
    lines: tuple[str, ...] = ()


class OldChange(Value, Generic[AnySheet], frozen=True, kw_only=True):
    number: limits.Serial
    at: limits.Serial
    actor: Person | None = None
    by_gm: bool = False
    action: Kind
    caption: str = ""
    note: limits.Note = ""
    rolled: bool = False
    undone: bool = False
    undone_by: Person | None = None
    entries: tuple[OldEntry[AnySheet], ...] = ()


@cache
def old_shape(kind: Any, rules: str) -> Any:
    return kind[GAMES[rules].sheet]


def upgraded_settings(settings: dict[str, Any], rules: str) -> dict[str, Any]:
    own = GAMES[rules].house_rules.__struct_fields__
    return {name: value for name, value in settings.items() if name in own or name not in _HOUSE_RULES}


def upgraded_entry(old: OldEntry) -> Entry:
    before, after = changed_fields(old.before, old.after)
    return replace(
        entry_about(old.before, old.after),
        before=before,
        after=after,
        day=0,
        headline=old.headline,
        towards=old.towards,
        lines=shortened(old.lines),
    )


def upgraded_change(old: OldChange) -> Change:
    return Change(
        number=old.number,
        at=old.at,
        kind=old.action,
        actor=old.actor,
        by_gm=old.by_gm,
        title=old.caption if old.action == "time" else "",
        shared_lines=(old.caption,) if old.caption and old.action != "time" else (),
        note=old.note,
        rolled=old.rolled,
        status="undone" if old.undone else "live",
        undone_by=old.undone_by,
        entries=tuple(map(upgraded_entry, old.entries)),
    )


def copy_rows(tx: Transaction) -> None:
    """Into the new tables of format 2."""
    for campaign, rules, settings in tx.run("SELECT id, rules, settings FROM campaigns"):
        last_id = _copy_characters(tx, campaign, rules)
        _copy_history(tx, campaign, rules)
        upgraded = msgspec.convert(upgraded_settings(msgspec.json.decode(settings), rules), GAMES[rules].house_rules)
        tx.run("UPDATE campaigns SET settings = ?, last_id = ? WHERE id = ?", (to_json(upgraded), last_id, campaign))


def _copy_characters(tx: Transaction, campaign: int, rules: str) -> int:
    """Someone who was in several scenes stays in the one that began last. Returns the highest id."""
    [(last_id,)] = tx.run("SELECT coalesce(max(id), 0) FROM characters WHERE campaign = ?", (campaign,))
    scenes: dict[int, int] = {}
    scene_of: dict[int, int] = {}
    for channel, member in tx.run(
        "SELECT channel, character FROM scenes WHERE campaign = ? ORDER BY rowid", (campaign,)
    ):
        scene_of[member] = scenes.setdefault(channel, last_id + len(scenes) + 1)
    for channel, id_ in scenes.items():
        tx.run("INSERT INTO new_scenes VALUES (?, ?, 0, ?, NULL, ?)", (campaign, id_, channel, to_json(Scene(id=id_))))
    for channel, body in tx.stream("SELECT last_channel, body FROM characters WHERE campaign = ?", (campaign,)):
        who = shapes_of(rules).read_character(body)
        who = replace(who, scene=scene_of.get(who.id, 0))
        row = (campaign, who.id, typed.key(who.name), who.owner, who.deleted, channel, to_json(who))
        tx.run("INSERT INTO new_characters VALUES (?, ?, ?, ?, ?, ?, NULL, ?)", row)
    return int(last_id) + len(scenes)


def _copy_history(tx: Transaction, campaign: int, rules: str) -> None:
    changes = tx.stream(
        "SELECT number, at, action, caption, note, by_gm, rolled, undone, actor, actor_name, undone_by, "
        "undone_by_name, interaction, undo_interaction FROM changes WHERE campaign = ? ORDER BY number",
        (campaign,),
    )
    for number, at, kind, caption, note, by_gm, rolled, undone, actor, name, undoer, undoer_name, *ids in changes:
        old: OldChange = OldChange(
            number=number,
            at=at,
            actor=actor and Person(actor, name),
            by_gm=bool(by_gm),
            action=kind,
            caption=caption,
            note=note,
            rolled=bool(rolled),
            undone=bool(undone),
            undone_by=undoer and Person(undoer, undoer_name),
        )
        change = upgraded_change(old)
        tx.run(
            "INSERT INTO new_changes (campaign, number, kind, status, actor, body, interaction, undo_interaction) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (campaign, number, kind, change.status, actor, to_json(change), *ids),
        )
    read_entry = msgspec.json.Decoder(old_shape(OldEntry, rules)).decode
    entries = tx.stream(
        "SELECT change, character, body FROM entries WHERE campaign = ? ORDER BY change, rowid", (campaign,)
    )
    for number, character, body in entries:
        row = (campaign, number, character, to_json(upgraded_entry(read_entry(body))))
        tx.run("INSERT INTO new_entries VALUES (?, ?, ?, 0, ?)", row)
