"""The chronicle's picture. It is imported only when one is asked for, and drawn off the event loop.

It has a background of its own, so it reads the same in both themes, and type large enough for a phone.
"""

import io
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import fontpkg
from PIL import Image, ImageDraw, ImageFont

from bot.cards import chart_axis
from bot.cards.chart_axis import Section, Span
from rules.core.chronicle import Story
from rules.core.readout import Track

WIDTH, MARGIN = 720, 28
SMOOTHING = 2  # it is drawn this much larger, then shrunk
BACKGROUND, PANEL, GRID = "#23262e", "#2f333d", "#5a6172"
INK, FAINT = "#f2f3f5", "#b5bac1"
COLOURS = {"strain": "#f0c93a", "harm": "#f2686c", "energy": "#5aa9f7", "life": "#4fd08a"}
DOWN = "#b3383f"
SMALL, MEDIUM, LARGE = 23, 27, 31  # sizes of type
FONT = str(fontpkg.path("Noto Sans"))
NO_LETTER = "\uffff"  # drawn as the box that stands for any letter that a font lacks


class Mark(NamedTuple):
    """The symbol for one kind of event, with a shape as well as a colour."""

    label: str
    colour: str
    corners: list[tuple[float, float]]


MARKS = {
    "harm": Mark("wound", "#ffb454", [(0, -1), (1, 0), (0, 1), (-1, 0)]),
    "stress": Mark("stress", "#c39bff", [(-0.7, -0.7), (0.7, -0.7), (0.7, 0.7), (-0.7, 0.7)]),
    "fall": Mark("fall", "#ff5c61", [(-1, -0.8), (1, -0.8), (0, 1)]),
    "comeback": Mark("comeback", "#e8ecf2", [(-1, 0.8), (1, 0.8), (0, -1)]),
}


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


class _Canvas:
    def __init__(self, height: int) -> None:
        self.height = height
        self._image = Image.new("RGB", (WIDTH * SMOOTHING, height * SMOOTHING), BACKGROUND)
        self._draw = ImageDraw.Draw(self._image)
        self._fonts = {size: ImageFont.truetype(FONT, size * SMOOTHING) for size in (SMALL, MEDIUM, LARGE)}

    def width_of(self, words: str, size: int) -> float:
        return self._draw.textlength(words, self._fonts[size]) / SMOOTHING

    def can_draw(self, words: str) -> bool:
        """Return whether the font has every letter. A combining mark needs layout that not every Pillow has."""
        font = self._fonts[SMALL]
        box = bytes(font.getmask(NO_LETTER))
        return all(
            unicodedata.category(letter)[0] not in "CM" and bytes(font.getmask(letter)) != box for letter in set(words)
        )

    def text(self, x: float, y: float, words: str, size: int = MEDIUM, colour: str = INK, anchor: str = "lm") -> float:
        """Write the words, and return their width."""
        self._draw.text((x * SMOOTHING, y * SMOOTHING), words, colour, self._fonts[size], anchor)
        return self.width_of(words, size)

    def fill(self, box: Box, colour: str) -> None:
        self._draw.rectangle([side * SMOOTHING for side in box], colour)

    def line(self, corners: Sequence[tuple[float, float]], colour: str, width: int) -> None:
        self._draw.line([(x * SMOOTHING, y * SMOOTHING) for x, y in corners], colour, width * SMOOTHING, "curve")

    def mark(self, kind: str, x: float, y: float, size: float) -> None:
        corners = [(x + dx * size, y + dy * size) for dx, dy in MARKS[kind].corners]
        self.line([*corners, *corners[:2]], BACKGROUND, 4)
        self._draw.polygon([(x * SMOOTHING, y * SMOOTHING) for x, y in corners], MARKS[kind].colour)

    def png(self) -> bytes:
        file = io.BytesIO()
        self._image.reduce(SMOOTHING).save(file, "PNG")
        return file.getvalue()


def _shade(colour: str) -> str:
    ink, panel = (bytes.fromhex(it[1:]) for it in (colour, PANEL))
    return "#" + bytes(round(0.3 * front + 0.7 * back) for front, back in zip(ink, panel, strict=True)).hex()


def _plot(
    canvas: _Canvas, box: Box, sections: Sequence[Section], spans: Sequence[Span], at: int, as_left: bool = False
) -> None:
    """Plot track number `at`: its value, or `as_left` what is left, where a passing track is a bare line."""
    most = max(1, *(span.point.tracks[at].maximum for span in spans))
    first = spans[0].point.tracks[at]
    colour, bare = COLOURS["life" if as_left and first.lasting else first.kind], as_left and not first.lasting

    def height(track: Track) -> float:
        share = 1 - track.spent if as_left else track.value / most
        return box.bottom - min(1, max(0, share)) * (box.bottom - box.top)

    if not bare:
        canvas.fill(box, PANEL)
    corners, shade = [], _shade(colour)
    for start, end, point, _ in spans:
        y = height(point.tracks[at])
        if not bare:
            canvas.fill(Box(start, y, end, box.bottom), shade)
        corners += [(start, y), (end, y)]
    if not bare:
        _dividers(canvas, sections, box.top, box.bottom)
    canvas.line(corners, colour, 3 if bare else 4)


def _events(canvas: _Canvas, spans: Sequence[Span], y: float, size: float) -> None:
    """Draw a strip with a bar for each time that they were down, and a mark for each event."""
    for start, end, point, _ in spans:
        if point.state.down:
            canvas.fill(Box(start, y - size / 3, end, y + size / 3), DOWN)
    for span in spans:
        kinds = [kind for kind in MARKS if kind in span.point.marks]
        for kind, x in zip(kinds, chart_axis.mark_centres(span), strict=True):
            canvas.mark(kind, x, y, size)


def _dividers(canvas: _Canvas, sections: Sequence[Section], top: float, bottom: float) -> None:
    for section in sections[1:]:
        canvas.line([(section.left, top), (section.left, bottom)], GRID, 2)


def _days(canvas: _Canvas, sections: Sequence[Section], y: float) -> None:
    _dividers(canvas, sections, y, y + 40)
    for label, left, right in sections:
        canvas.text((left + right) / 2, y + 24, label, SMALL, FAINT, "mm")


def _legend(canvas: _Canvas, stories: Sequence[Story]) -> None:
    """Explain the marks that the chart has."""
    points = [point for story in stories for point in story.points]
    x, y = float(MARGIN), canvas.height - 34
    for kind, mark in MARKS.items():
        if any(kind in point.marks for point in points):
            canvas.mark(kind, x + 13, y, 13)
            x += canvas.text(x + 34, y, mark.label, SMALL, FAINT) + 60
    if any(point.state.down for point in points):
        canvas.fill(Box(x, y - 5, x + 34, y + 5), DOWN)
        canvas.text(x + 44, y, "down", SMALL, FAINT)


def of_one(story: Story) -> bytes:
    points = story.points
    sections, [spans] = chart_axis.lay_out([points], MARGIN, WIDTH - MARGIN)
    shown = [at for at in range(len(points[0].tracks)) if any(point.tracks[at].maximum for point in points)]
    shown.sort(key=lambda at: not points[0].tracks[at].lasting)
    canvas = _Canvas(160 + 200 * len(shown))
    top = 0.0
    for at in shown:
        track = points[-1].tracks[at]
        canvas.text(MARGIN, top + 36, track.label, LARGE, COLOURS[track.kind])
        canvas.text(WIDTH - MARGIN, top + 36, f"now {track.value:,} of {track.maximum:,}", colour=FAINT, anchor="rm")
        if at == shown[0]:
            _dividers(canvas, sections, top + 64, top + 104)
            _events(canvas, spans, top + 78, 13)
            top += 40
        _plot(canvas, Box(MARGIN, top + 64, WIDTH - MARGIN, top + 200), sections, spans, at)
        top += 200
    _days(canvas, sections, top)
    _legend(canvas, [story])
    return canvas.png()


def _row_heading(canvas: _Canvas, number: int, name: str, room: float, size: int) -> tuple[str, int]:
    """Return a row's heading and its size of type: the whole name, or only its number in the card's list."""
    heading = f"{number}. {unicodedata.normalize('NFC', name)}"
    if canvas.can_draw(heading):
        for tried in (size, SMALL):
            if canvas.width_of(heading, tried) <= room:
                return heading, tried
    return f"{number}.", size


def of_several(names: Sequence[str], stories: Sequence[Story]) -> bytes:
    row, size = (156, MEDIUM) if len(stories) <= 8 else (100, SMALL)
    sections, rows = chart_axis.lay_out([story.points for story in stories], MARGIN, WIDTH - MARGIN)
    canvas = _Canvas(176 + row * len(stories))
    tracks = stories[0].points[0].tracks
    shown = sorted(range(len(tracks)), key=lambda at: not tracks[at].lasting)[:2]
    x = float(MARGIN)
    for track in (tracks[at] for at in shown):
        label = f"{track.label} left" if track.kind in ("life", "energy") else f"Room for {track.label.lower()}"
        x += canvas.text(x, 34, label, LARGE, COLOURS["life" if track.lasting else track.kind]) + 40
    top = 60.0
    for number, (name, spans) in enumerate(zip(names, rows, strict=True), 1):
        now = spans[-1].point
        state_width = canvas.text(WIDTH - MARGIN, top + size * 0.8, str(now.state), size, FAINT, "rm")
        heading = _row_heading(canvas, number, name, WIDTH - 2 * MARGIN - state_width - 16, size)
        canvas.text(MARGIN, top + size * 0.8, *heading)
        for at in shown:
            if now.tracks[at].maximum or at == shown[0]:
                inset = 0 if at == shown[0] else 6  # so that two full tracks do not hide each other
                box = Box(MARGIN, top + size * 2.5 + inset, WIDTH - MARGIN, top + row - 6)
                _plot(canvas, box, sections, spans, at, as_left=True)
        _dividers(canvas, sections, top + size * 1.5, top + size * 2.5)
        _events(canvas, spans, top + size * 1.85, size / 2 - 1)
        top += row
    _days(canvas, sections, top - 6)
    _legend(canvas, stories)
    return canvas.png()
