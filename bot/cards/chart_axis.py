"""Where each point of a chart stands from left to right, and which days are written under it.

The axis is cut into sections, each a day or a range of days and wide enough for its label. Within a section it runs
by events and not by hours, since a whole fight takes place within one day.
"""

from collections.abc import Iterator, Sequence
from itertools import count, groupby
from typing import NamedTuple

from rules.core.chronicle import Point

LETTER_WIDTH, LABEL_PADDING = 14, 16
MARK_WIDTH = 26


class Section(NamedTuple):
    label: str
    left: float
    right: float


class Span(NamedTuple):
    """The stretch for which a point holds, and the section in which it begins."""

    start: float
    end: float
    point: Point
    section: Section


class Axis(NamedTuple):
    sections: list[Section]
    rows: list[list[Span]]


class _Slot(NamedTuple):
    """A place on the axis. Days come before changes in its order, since each character has a date of their own."""

    setbacks: int  # how often the character's date has been put back
    day: int
    number: int


def _slots(points: Sequence[Point]) -> list[_Slot]:
    """Return each point's slot. All who join on one day share a slot at its start."""
    slots = [_Slot(0, points[0].day, -1)]
    for point in points[1:]:
        slots.append(_Slot(slots[-1].setbacks + (point.day < slots[-1].day), point.day, point.number))
    return slots


def _groupings(marks: dict[_Slot, int], most_sections: int) -> Iterator[list[list[_Slot]]]:
    """Yield ever coarser sections: single days, then with unmarked days run together, then several of those."""
    days = [list(day) for _, day in groupby(sorted(marks), lambda slot: (slot.setbacks, slot.day))]
    yield days
    runs: list[list[_Slot]] = []
    for marked, run in groupby(days, lambda day: any(marks[slot] for slot in day)):
        together = list(run)
        runs += together if marked else [[slot for day in together for slot in day]]
    for size in count(max(1, len(runs) // most_sections)):
        yield [[slot for run in runs[at : at + size] for slot in run] for at in range(0, len(runs), size)]


def _labels(groups: Sequence[Sequence[_Slot]], brief: bool) -> list[str]:
    """Return a label for each group. If `brief`, only the first date has the word Day."""
    labels, word_needed = [], True
    for group in groups:
        first, last = min(slot.day for slot in group), max(slot.day for slot in group)
        if not first:
            labels.append(f"To Day {last:,}" if last else "Earlier")
            continue
        word, days = ("Day", f"{first:,}") if first == last else ("Days", f"{first:,}–{last:,}")
        labels.append(f"{word} {days}" if word_needed else days)
        word_needed = not brief
    return labels


def _finest_sections(marks: dict[_Slot, int], width: float) -> list[tuple[list[_Slot], str, int]]:
    """Return the slots, label and least width of each section, for the finest grouping that fits."""
    for groups in _groupings(marks, int(width) // (LETTER_WIDTH + LABEL_PADDING)):
        for brief in (False, True):
            labels = _labels(groups, brief)
            widths = [
                max(LETTER_WIDTH * len(label) + LABEL_PADDING, MARK_WIDTH * max(marks[slot] for slot in group) + 8)
                for group, label in zip(groups, labels, strict=True)
            ]
            if sum(widths) <= width:
                return list(zip(groups, labels, widths, strict=True))
    raise AssertionError("one section always fits")


def lay_out(rows: Sequence[Sequence[Point]], left: float, right: float) -> Axis:
    """Place several characters' points on one axis."""
    slots_of_rows = [_slots(points) for points in rows]
    marks: dict[_Slot, int] = {}  # the most that any row has in each slot
    for points, slots in zip(rows, slots_of_rows, strict=True):
        for point, slot in zip(points, slots, strict=True):
            marks[slot] = max(marks.get(slot, 0), len(point.marks))

    planned = _finest_sections(marks, right - left)
    spare_for_each_slot = (right - left - sum(least for _, _, least in planned)) / len(marks)
    axis = Axis([], [])
    places: dict[_Slot, tuple[float, Section]] = {}
    for slots, label, least in planned:
        width = least + spare_for_each_slot * len(slots)
        axis.sections.append(section := Section(label, left, left + width))
        places |= {slot: (left + width * at / len(slots), section) for at, slot in enumerate(slots)}
        left += width

    for points, slots in zip(rows, slots_of_rows, strict=True):
        starts, sections = zip(*(places[slot] for slot in slots), strict=True)
        axis.rows.append(list(map(Span, starts, [*starts[1:], right], points, sections)))
    return axis


def mark_centres(span: Span) -> list[float]:
    """Return where a point's marks stand: side by side from its start, and wholly inside its section."""
    marks = len(span.point.marks)
    left = max(span.section.left + 4, min(span.start - MARK_WIDTH / 2, span.section.right - 4 - MARK_WIDTH * marks))
    return [left + MARK_WIDTH * (at + 0.5) for at in range(marks)]
