"""The dice and arithmetic of a hit, which go in small type at the foot of its card."""

from collections.abc import Iterable

from bot.cards import headlines
from bot.ui import markdown
from bot.visibility import SeenChange, SeenEntry
from rules.text.typed import tidy
from rules.text.words import as_sentences

LONGEST = 900


def set_apart(change: SeenChange) -> tuple[SeenChange, str]:
    """Return the change without the workings of its hit, and those as a footer. A plain roll keeps its dice."""
    if not any(entry.struck for entry in change.entries):
        return change, ""
    attackers, targets = ([it for it in change.entries if bool(it.towards) is acts] for acts in (True, False))
    parts = [[line for line in change.shared_lines if line in change.shared_workings]]
    parts += [*_workings_of(attackers), *_workings_of(targets)]
    news = change._replace(
        shared_lines=tuple(line for line in change.shared_lines if line not in change.shared_workings),
        entries=tuple(it._replace(lines=tuple(x for x in it.lines if x not in it.workings)) for it in change.entries),
    )
    return news, markdown.fit((tidy(as_sentences(part)) for part in parts if part), LONGEST, "/history has {} more.")


def _workings_of(entries: list[SeenEntry]) -> Iterable[list[str]]:
    """Return each one's workings, under their name if there are several. Those who fared alike share theirs."""
    alike: dict[tuple[str, ...], list[SeenEntry]] = {}
    for entry in entries:
        if lines := tuple(line for line in entry.lines if line in entry.workings):
            alike.setdefault(lines, []).append(entry)
    for (first, *rest), group in alike.items():
        whose = f"{headlines.names(it.character for it in group)}: " if len(entries) > 1 else ""
        yield [whose + first, *rest]
