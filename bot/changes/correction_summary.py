"""The words of a correction's own change: for each character, what it made different."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from bot.visibility import public_headline
from rules.core.change import Change, Entry, entry_about
from rules.core.character import Scene, Subject
from rules.core.lines import Line, shortened
from rules.core.replay import Rewrite
from rules.text.words import listed
from rules.values import replace


def _words(change: Change) -> list[tuple[object, ...]]:
    told = [(entry.id, entry.headline, entry.lines, entry.about) for entry in change.entries if entry.is_told]
    return [*told, *((line.text,) for line in change.shared_lines)]


def differs(rewrite: Rewrite) -> bool:
    """Return whether a replayed change differs in its status or its words."""
    old, new = rewrite.old, rewrite.new
    return (old.status, _words(old)) != (new.status, _words(new))


def _quotable(change: Change, now: Mapping[int, Entry]) -> list[Entry]:
    """Return the entries that a correction may quote: those no more secret then than they are now."""
    told = (entry for entry in change.entries if entry.is_told)
    return [it for it in told if (now[it.id].hidden or not it.hidden) and (now[it.id].npc or not it.npc)]


def summary_of(
    bare: Change, rewrites: Sequence[Rewrite], before: Mapping[int, Subject], after: Mapping[int, Subject]
) -> Change:
    """Return the correction's change. It names everyone it rewrote, to block undoing their earlier changes."""
    involved = [entry.id for it in rewrites for entry in (*it.new.entries, *it.old.entries)]
    involved += [id_ for id_, subject in after.items() if subject != before[id_]]
    entries = {id_: entry_about(before[id_], after[id_]) for id_ in involved}
    lines: dict[int, list[Line]] = defaultdict(list)
    old, new = rewrites[0].old, rewrites[0].new
    for entry in old.entries:
        if entry.hidden and entries[entry.id].npc:  # what they did while hidden stays the GM's secret
            entries[entry.id] = replace(entries[entry.id], hidden=True)
    title, told = "Undone", old
    if new.status == "live":
        title, told = "Amended" if old.status == "live" else "Restored", new
    if answer := bare.correction and bare.correction.answer:
        title = answer.TITLE
    for entry in [] if told.title else _quotable(told, entries):
        entries[entry.id] = replace(
            entries[entry.id],
            deed=entry.deed,
            headline=entry.headline,
            public=public_headline(entry, told.kind),
            towards=entry.towards,
            weapon=entry.weapon,
            aimed_at=entry.aimed_at,
            open_roll=entry.open_roll if told is new else None,
        )
        if told is new:
            lines[entry.id] += entry.lines
    for entry in told.entries:
        if entry.is_told and entry.headline and not told.title and not entries[entry.id].headline:
            lines[entry.id].append(Line(f"{title}: {entry.headline}", "gm"))
    if old.status == new.status == "live":
        for entry in _quotable(old, entries):
            if not entry.towards and not (answer and entry.headline == entries[entry.id].headline):
                lines[entry.id].append(Line(f"Before{'' if answer else ' the amendment'}: {entry.headline}"))
    for rewrite in (it for it in rewrites[1:] if differs(it) and not it.new.secret):
        for id_, line in _later_lines(rewrite, entries):
            lines[id_].append(line)

    in_root = {entry.id for entry in _quotable(old, entries) + _quotable(new, entries) if not told.title}

    def finished(entry: Entry) -> Entry:
        is_news = entry.id in in_root or bool(lines[entry.id]) or before[entry.id] != after[entry.id]
        return replace(entry, lines=shortened(lines[entry.id]), idle=entry.erased or not is_news)

    finals = list(map(finished, entries.values()))
    if told.title and all(entry.idle or entry.is_scene for entry in finals):  # so that it is told at all
        finals = [replace(entry, idle=False) for entry in finals]
    is_open = told.kind == "pool" or any(not entry.hidden for entry in told.entries if entry.is_told)
    return replace(
        bare,
        title=f"{title}: {told.title}" if told.title and is_open else title,
        shared_lines=shortened([*(new.shared_lines if told is new and in_root else ()), *_pool_lines(before, after)]),
        secret=old.secret,
        entries=tuple(finals),
    )


def _pool_lines(before: Mapping[int, Subject], after: Mapping[int, Subject]) -> list[Line]:
    lines = []
    for old, new in ((before[id_], after[id_]) for id_ in after):
        if isinstance(old, Scene) and isinstance(new, Scene) and not new.deleted:
            if new.momentum != old.momentum:
                lines.append(Line(f"The pool's Momentum goes from {old.momentum} to {new.momentum}", "table"))
            if new.threat != old.threat:
                lines.append(Line(f"Threat goes from {old.threat} to {new.threat}", "gm"))
    return lines


def _from_whom(target: Entry, change: Change) -> str:
    """Name the attackers if all are visible NPCs. /forgetme would not reach a player character's name here."""
    attackers = [it for it in change.entries if it.weapon and it.aimed_at in (0, target.id)]
    if target.towards or not attackers or not all(it.npc and not it.hidden for it in attackers):
        return ""
    return f" (from {listed((it.name for it in attackers), most=4)})"


def _later_lines(rewrite: Rewrite, now: Mapping[int, Entry]) -> list[tuple[int, Line]]:
    old, new = rewrite.old, rewrite.new
    earlier = {entry.id: (entry.headline, entry.lines) for entry in old.entries} if old.status == "live" else {}
    found = []
    still_told = {entry.id for entry in new.entries if entry.is_told}
    for entry in _quotable(old, now) if old.status == new.status == "live" else []:
        if entry.id not in still_told and entry.headline:
            found.append((entry.id, Line(f"Dropped: {entry.headline}{_from_whom(entry, old)}")))
    for entry in _quotable(new, now):
        what = (entry.headline or new.title) + _from_whom(entry, new)
        if new.status != "live":
            found.append((entry.id, Line(f"Dropped: {what}")))
        elif earlier.get(entry.id) != (entry.headline, entry.lines):
            new_rolls = entry.lines if entry.id in rewrite.rolled_anew else ()
            found += [(entry.id, line) for line in (Line(f"Played again: {what}"), *new_rolls)]
    return found
