"""The preview of a roster's import, which only a GM sees."""

from collections.abc import Callable, Sequence

from bot.ui import markdown
from bot.ui.card import Attachment, Card
from bot.ui.markdown import escape
from rules.rosters.differences import CellChange, Difference
from rules.text.words import counted

_REMARKS_ROOM = 1200
_LISTS_ROOM = 2400

Escape = Callable[[str], str]


def preview(differences: Sequence[Difference], remarks: Sequence[str]) -> Card:
    """Draw each change, the gravest first. If they do not all fit, an attached file lists them."""
    new = [who for who in differences if who.new]
    updated = sorted((who for who in differences if not who.new), key=_gravest_first)
    lists = {f"{len(updated):,} updated{_grave_counts(updated)}": updated, counted(len(new), "new character"): new}
    lists = {heading: characters for heading, characters in lists.items() if characters}
    blocks = [[markdown.fit((markdown.clip(escape(remark), 400) for remark in remarks), _REMARKS_ROOM)]]
    all_shown = True
    for heading, characters in lists.items():
        lines = [_line(who, escape) for who in characters]
        shown = markdown.fit(lines, _LISTS_ROOM // len(lists))
        all_shown = all_shown and shown == "\n".join(lines)
        blocks.append([f"**{heading}**", shown])
    file = None
    if not all_shown:
        blocks.append(["The attached file lists every change."])
        parts = ("\n".join([heading, *(_line(who, str) for who in them)]) for heading, them in lists.items())
        file = Attachment("changes.txt", "\n\n".join(parts).encode())
    if any(who.unclaimed for who in new):
        blocks.append(["A player takes an unclaimed character with /character switch."])
    blocks.append(["Nothing changes until you press **Apply**."])
    return Card(markdown.embed("Import this roster?", markdown.paragraphs(*blocks)), file=file)


def _overwrites_a_change(who: Difference) -> bool:
    return any(cell.changed_in_play for cell in who.cells)


def _gravest_first(who: Difference) -> tuple[bool, ...]:
    return not who.dies, not who.changes_hands, not _overwrites_a_change(who)


def _grave_counts(updated: Sequence[Difference]) -> str:
    counts = [
        (sum(who.dies for who in updated), "death", "deaths"),
        (sum(who.changes_hands for who in updated), "change of owner", "changes of owner"),
        (sum(map(_overwrites_a_change, updated)), "also changed in play", "also changed in play"),
    ]
    return "".join(f" · {counted(number, one, many)}" for number, one, many in counts if number)


def _line(who: Difference, written: Escape) -> str:
    parts = ["rolled when you apply"] if who.rolled else []
    parts += [_cell(cell, who.new, written) for cell in who.cells]
    return f"{written(who.name)}{_role(who)}: {' · '.join(parts) or 'no cell changes'}"


def _role(who: Difference) -> str:
    if who.pattern:
        return " (pattern)"
    if who.npc:
        return " (hidden NPC)" if who.hidden else " (NPC)"
    return " (unclaimed)" if who.unclaimed else ""


def _cell(cell: CellChange, is_new: bool, written: Escape) -> str:
    # An owner is a mention that the bot wrote, and stays one so that Discord shows the member's name.
    old, new = ((value if cell.column == "owner" else written(value)) or "none" for value in (cell.old, cell.new))
    if is_new:
        return f"{cell.column} {new}"
    return f"{cell.column} {old} → {new}{' (changed in play since the export)' if cell.changed_in_play else ''}"
