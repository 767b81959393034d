"""Drawing one character: tracks, figures and what is owed."""

import math

from bot.cards.text import clip, escape
from bot.sight import Seen
from rules.readout import Figure, State, Track
from rules.settings import Settings
from rules.sheet import Sheet

BAR = 10
LONGEST_LIST = 1600
_HALF_DIGIT = "\N{PUNCTUATION SPACE}"

COLOURS = {
    State.UNHURT: 0x23A55A,
    State.WOUNDED: 0xF0B232,
    State.DEFEATED: 0xDA373C,
    State.UNCONSCIOUS: 0xDA373C,
    State.STABLE: 0xE67E22,
    State.DYING: 0xDA373C,
    State.DEAD: 0x4E5058,
}
_BOXES = {
    "emoji": {"strain": "🟨", "harm": "🟥", "energy": "🟦", "life": "🟩", "grave": "❌", "empty": "⬜"},
    "text": {"strain": "■", "harm": "■", "energy": "■", "life": "■", "grave": "×", "empty": "□"},
}


def boxes(track: Track, settings: Settings) -> str:
    """A long track becomes a bar that looks empty or full only when it is."""
    size = min(BAR, track.maximum)

    def scaled(value: int) -> int:
        return size if value == track.maximum else min(size - 1, math.ceil(max(0, value) * size / track.maximum))

    filled, grave = scaled(track.value), scaled(track.grave)
    box = _BOXES[settings.tracks]
    return box["grave"] * grave + box[track.kind] * (filled - grave) + box["empty"] * (size - filled)


def tracks(sheet: Sheet, settings: Settings, explained: bool = True) -> list[str]:
    shown = [(track, _width(str(track))) for track in sheet.tracks()]
    widest = max(width for _, width in shown)
    lines = [
        f"**{_unbroken(track)}**{_HALF_DIGIT * (widest - width)} {boxes(track, settings)}" for track, width in shown
    ]
    figures = [
        f"**{_unbroken(figure)}**" + (f": {escape(figure.detail)}" if figure.detail and explained else "")
        for figure in sheet.figures()
    ]
    return [*lines, clip(" · ".join(figures), 400)] if figures else lines


def _unbroken(labelled: Track | Figure) -> str:
    """A label stays on one line with its number."""
    return str(labelled).replace(" ", "\N{NO-BREAK SPACE}")


def _width(label: str) -> int:
    """Roughly, in half digits, to line the boxes up. Labels set as code would align exactly, but wrap on a phone."""
    return 2 * len(label) + label.count("m") - sum(map(label.count, "ij"))


def afflictions(sheet: Sheet, longest: int = LONGEST_LIST) -> list[str]:
    return [
        f"**{heading}:** {clip(escape(', '.join(names)), longest)}"
        for heading, names in sheet.afflictions().items()
        if names
    ]


def roll_to_offer(sheet: Sheet, change: int) -> int | None:
    """The roll that this change gave rise to, else the oldest."""
    marks = sheet.owed_marks()
    return change if change in marks else next(iter(marks), None)


def owed(sheet: Sheet, change: int = 0) -> list[str]:
    if (mark := roll_to_offer(sheet, change)) is None:
        return []
    goal, *odds = map(escape, sheet.describe_owed(mark))
    others = len(sheet.owed_marks()) - 1
    return [f"**{goal}**", *odds, *[f"{others} more waiting"] * bool(others)]


def numbers(sheet: Sheet) -> str:
    """The tracks and figures in one short line."""
    shown: list[Track | Figure] = [
        *(track for track in sheet.tracks() if track.maximum),
        *(fig for fig in sheet.figures() if fig.value),
    ]
    return " · ".join([*map(_unbroken, shown), *["roll owed"] * bool(sheet.owed_marks())])


def name_of(character: Seen) -> str:
    return f"{character.name} (hidden)" if character.hidden else character.name
