"""The chronicle's picture. It is imported only when one is asked for, and drawn off the event loop.

It has a background of its own, so it reads the same in both themes, and type large enough for a phone. The axis runs
by events and not by days, since a whole fight takes place within one day.
"""

import io
import unicodedata
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from rules.core.chronicle import Point, Story
from rules.core.readout import Track

WIDTH, MARGIN = 720, 28
SMOOTHING = 2  # it is drawn this much larger, then shrunk
BACKGROUND, PANEL, GRID = "#23262e", "#2f333d", "#5a6172"
INK, FAINT = "#f2f3f5", "#b5bac1"
COLOURS = {"strain": "#f0c93a", "harm": "#f2686c", "energy": "#5aa9f7", "life": "#4fd08a"}
MARKS = {"harm": ("wound", "#ffb454"), "fall": ("fall", "#ff5c61"), "comeback": ("comeback", "#e8ecf2")}
DOWN = "#b3383f"


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


class _Canvas:
    def __init__(self, height: int, points: Sequence[Point]) -> None:
        self.height = height
        self._image = Image.new("RGB", (WIDTH * SMOOTHING, height * SMOOTHING), BACKGROUND)
        self._draw = ImageDraw.Draw(self._image)
        self._fonts = {size: ImageFont.load_default(size * SMOOTHING) for size in (22, 27, 31)}
        numbers = sorted({point.number for point in points})
        self.step = (WIDTH - 2 * MARGIN) / max(1, len(numbers))
        self.x = {number: MARGIN + at * self.step for at, number in enumerate(numbers)}

    def text(self, x: float, y: float, words: str, size: int = 27, colour: str = INK, anchor: str = "lm") -> float:
        """Returns its width."""
        self._draw.text((x * SMOOTHING, y * SMOOTHING), words, colour, self._fonts[size], anchor)
        return self._draw.textlength(words, self._fonts[size]) / SMOOTHING

    def fill(self, box: Box, colour: str) -> None:
        self._draw.rectangle([side * SMOOTHING for side in box], colour)

    def line(self, corners: Sequence[tuple[float, float]], colour: str, width: int) -> None:
        self._draw.line([(x * SMOOTHING, y * SMOOTHING) for x, y in corners], colour, width * SMOOTHING, "curve")

    def mark(self, kind: str, x: float, y: float, size: float) -> None:
        """Each kind has a shape as well as a colour."""
        shapes: dict[str, list[tuple[float, float]]] = {
            "harm": [(0, -1), (1, 0), (0, 1), (-1, 0)],
            "fall": [(-1, -0.8), (1, -0.8), (0, 1)],
            "comeback": [(-1, 0.8), (1, 0.8), (0, -1)],
        }
        corners = [(x + dx * size, y + dy * size) for dx, dy in shapes[kind]]
        self.line([*corners, *corners[:2]], BACKGROUND, 4)
        self._draw.polygon([(x * SMOOTHING, y * SMOOTHING) for x, y in corners], MARKS[kind][1])

    def png(self) -> bytes:
        file = io.BytesIO()
        self._image.reduce(SMOOTHING).save(file, "PNG")
        return file.getvalue()


def _spans(canvas: _Canvas, points: Sequence[Point]) -> list[tuple[float, float, Point]]:
    starts = [canvas.x[point.number] for point in points]
    return list(zip(starts, [*starts[1:], WIDTH - MARGIN], points, strict=True))


def _shade(colour: str) -> str:
    ink, panel = (bytes.fromhex(it[1:]) for it in (colour, PANEL))
    return "#" + bytes(round(0.3 * front + 0.7 * back) for front, back in zip(ink, panel, strict=True)).hex()


def _plot(canvas: _Canvas, box: Box, points: Sequence[Point], at: int, as_left: bool = False) -> None:
    """Track number `at`: its value, or `as_left` how much of it is left. Of those, one that passes is a bare line."""
    most = max(1, *(point.tracks[at].maximum for point in points))
    first = points[0].tracks[at]
    colour, bare = COLOURS["life" if as_left and first.lasting else first.kind], as_left and not first.lasting

    def height(track: Track) -> float:
        share = 1 - track.spent if as_left else track.value / most
        return box.bottom - min(1, max(0, share)) * (box.bottom - box.top)

    if not bare:
        canvas.fill(box, PANEL)
    corners, shade = [], _shade(colour)
    for start, end, point in _spans(canvas, points):
        y = height(point.tracks[at])
        if not bare:
            canvas.fill(Box(start, y, end, box.bottom), shade)
        corners += [(start, y), (end, y)]
    canvas.line(corners, colour, 3 if bare else 4)


def _events(canvas: _Canvas, points: Sequence[Point], y: float, size: float) -> None:
    """A strip with a bar for each time that they were down, and a mark for each event."""
    spans = _spans(canvas, points)
    for start, end, point in spans:
        if point.state.down:
            canvas.fill(Box(start, y - size / 3, end, y + size / 3), DOWN)
    for start, _, point in spans:
        kinds = [kind for kind in MARKS if kind in point.marks]
        for at, kind in enumerate(reversed(kinds)):
            canvas.mark(kind, max(MARGIN, start - at * 1.6 * size), y, size)


def _days(canvas: _Canvas, points: Sequence[Point], y: float) -> None:
    """Each day that has room for its label. With several characters, it is the day of whoever is furthest on."""
    free_from, latest = 0.0, -1
    for point in sorted(points, key=lambda point: point.number):
        label = f"Day {point.day:,}" if point.day else "Earlier"
        x = canvas.x[point.number]
        left = min(x, WIDTH - MARGIN - 15 * len(label))
        if point.day > latest and left >= free_from:
            canvas.line([(x, y), (x, y + 12)], GRID, 3)
            free_from = left + canvas.text(left, y + 30, label, colour=FAINT) + 24
        latest = max(latest, point.day)


def _legend(canvas: _Canvas) -> None:
    x, y = float(MARGIN), canvas.height - 34
    for kind, (label, _) in MARKS.items():
        canvas.mark(kind, x + 13, y, 13)
        x += canvas.text(x + 34, y, label, colour=FAINT) + 66
    canvas.fill(Box(x, y - 5, x + 34, y + 5), DOWN)
    canvas.text(x + 44, y, "down", colour=FAINT)


def of_one(story: Story) -> bytes:
    points = story.points
    shown = [at for at in range(len(points[0].tracks)) if any(point.tracks[at].maximum for point in points)]
    shown.sort(key=lambda at: not points[0].tracks[at].lasting)
    canvas = _Canvas(160 + 200 * len(shown), points)
    top = 0.0
    for at in shown:
        track = points[-1].tracks[at]
        canvas.text(MARGIN, top + 36, track.label, 31, COLOURS[track.kind])
        canvas.text(WIDTH - MARGIN, top + 36, f"now {track.value:,} of {track.maximum:,}", colour=FAINT, anchor="rm")
        if at == shown[0]:
            _events(canvas, points, top + 78, 14)
            top += 40
        _plot(canvas, Box(MARGIN, top + 64, WIDTH - MARGIN, top + 200), points, at)
        top += 200
    _days(canvas, points, top)
    _legend(canvas)
    return canvas.png()


def _printable(name: str) -> str:
    """The font has plain Latin letters only. The row's number matches the card's list, which has the whole name."""
    plain = unicodedata.normalize("NFKD", name.replace("’", "'")).encode("ascii", "ignore").decode()
    return " ".join(plain.split())[:26]


def _from_a_common_start(stories: Sequence[Story]) -> list[list[Point]]:
    """Joining takes no room on the axis: each one's first point moves back to the event before it."""
    events = sorted({0, *(point.number for story in stories for point in story.points[1:])})
    firsts = (story.points[0] for story in stories)
    moved = (first._replace(number=events[bisect_right(events, first.number) - 1]) for first in firsts)
    return [[first, *story.points[1:]] for first, story in zip(moved, stories, strict=True)]


def of_several(names: Sequence[str], stories: Sequence[Story]) -> bytes:
    row, size = (156, 27) if len(stories) <= 8 else (96, 22)
    rows = _from_a_common_start(stories)
    every_point = [point for points in rows for point in points]
    canvas = _Canvas(176 + row * len(stories), every_point)
    tracks = every_point[0].tracks
    shown = sorted(range(len(tracks)), key=lambda at: not tracks[at].lasting)[:2]
    x = float(MARGIN)
    for track in (tracks[at] for at in shown):
        label = f"{track.label} left" if track.kind in ("life", "energy") else f"Room for {track.label.lower()}"
        x += canvas.text(x, 34, label, 31, COLOURS["life" if track.lasting else track.kind]) + 40
    top = 60.0
    for number, (name, points) in enumerate(zip(names, rows, strict=True), 1):
        canvas.text(MARGIN, top + size * 0.8, f"{number}. {_printable(name)}", size)
        canvas.text(WIDTH - MARGIN, top + size * 0.8, str(points[-1].state), size, FAINT, "rm")
        for at in shown:
            if points[-1].tracks[at].maximum or at == shown[0]:
                inset = 0 if at == shown[0] else 6  # so that two full tracks do not hide each other
                _plot(canvas, Box(MARGIN, top + size * 2.5 + inset, WIDTH - MARGIN, top + row - 6), points, at, True)
        _events(canvas, points, top + size * 1.85, size / 2 - 1)
        top += row
    _days(canvas, every_point, top - 6)
    _legend(canvas)
    return canvas.png()
