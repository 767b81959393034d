"""One character's part of a card: tracks, figures, afflictions, owed rolls and next steps."""

import math
from collections import defaultdict

from bot.ui.markdown import clip, escape
from bot.visibility import Seen
from data.campaigns import Campaign
from rules.core.readout import Figure, State, Track
from rules.core.settings import Settings
from rules.core.sheet import Sheet
from rules.text.words import set_apart

BAR = 10
_HALF_DIGIT = "\N{PUNCTUATION SPACE}"

COLOURS = {
    State.UNHURT: 0x23A55A,
    State.STRAINED: 0x3498DB,
    State.WOUNDED: 0xF0B232,
    State.DEFEATED: 0xDA373C,
    State.UNCONSCIOUS: 0xDA373C,
    State.STABLE: 0xE67E22,
    State.DYING: 0xDA373C,
    State.DEAD: 0x4E5058,
}
# An empty box is an outline in the colour of the text. A white or black emoji would look full in one of the themes.
_EMPTY = "□"
_BOXES = {
    "emoji": {"strain": "🟨", "harm": "🟥", "energy": "🟦", "life": "🟩", "grave": "❌"},
    "text": {"strain": "■", "harm": "■", "energy": "■", "life": "■", "grave": "×"},
}


def boxes(track: Track, settings: Settings) -> str:
    """Draw a track's boxes. A long one becomes a bar that looks empty or full only when it is."""
    size = min(BAR, track.maximum)

    def scaled(value: int) -> int:
        return size if value == track.maximum else min(size - 1, math.ceil(max(0, value) * size / track.maximum))

    filled, grave = scaled(track.value), scaled(track.grave)
    box = _BOXES[settings.tracks]
    return box["grave"] * grave + box[track.kind] * (filled - grave) + _EMPTY * (size - filled)


def tracks(sheet: Sheet, settings: Settings, explained: bool = True) -> list[str]:
    shown = [(track, _width(str(track))) for track in sheet.tracks() if track.maximum]
    widest = max((width for _, width in shown), default=0)
    lines = [f"**{_unbroken(track)}**" for track, _ in shown]
    if settings.tracks != "numbers":
        lines = [
            f"{line}{_HALF_DIGIT * (widest - width)} {boxes(track, settings)}"
            for line, (track, width) in zip(lines, shown, strict=True)
        ]
    figures = [
        f"**{_unbroken(figure)}**" + (f": {escape(figure.detail)}" if figure.detail and explained else "")
        for figure in sheet.figures()
    ]
    return [*lines, clip(" · ".join(figures), 400)] if figures else lines


def _unbroken(labelled: Track | Figure) -> str:
    """Join a label to its number, so that no line breaks between them."""
    return str(labelled).replace(" ", "\N{NO-BREAK SPACE}")


def _width(label: str) -> int:
    """Estimate a width in half digits, to line the boxes up. Code type would align, but wrap on a phone."""
    return 2 * len(label) + label.count("m") - sum(map(label.count, "ij"))


def _afflictions(sheet: Sheet) -> dict[str, list[str]]:
    held = defaultdict(list)
    for harm in sheet.harms():
        if harm.heading:
            held[harm.heading].append(str(harm))
    timers = {timer.condition: timer for timer in sheet.timers}
    for name in sheet.held_conditions():
        held["Conditions"].append(f"{name} ({timers[name]})" if name in timers else name)
    for hit in sheet.persistent:
        held["Persistent damage"].append(str(hit))
    if sheet.cover:
        held["Cover"].append(str(sheet.cover))
    return held


def afflictions(sheet: Sheet, longest: int) -> list[str]:
    return [
        f"**{heading}:** {clip(escape(set_apart(names)), longest)}" for heading, names in _afflictions(sheet).items()
    ]


def roll_for_button(sheet: Sheet, change: int) -> int | None:
    """Return the owed roll that this change caused, else the oldest."""
    numbers = sheet.owed_change_numbers()
    return change if change in numbers else next(iter(numbers), None)


def owed(sheet: Sheet, campaign: Campaign, change: int = 0) -> list[str]:
    change_number, rolls = roll_for_button(sheet, change), campaign.game.owed_rolls
    if change_number is None or rolls is None:
        return []
    goal, *odds = map(
        escape, rolls.describe(sheet, sheet.owed_change_numbers().index(change_number), campaign.settings)
    )
    others = len(sheet.owed_change_numbers()) - 1
    return [f"**{goal}**", *odds, f"{others} more waiting"] if others else [f"**{goal}**", *odds]


def next_steps(sheet: Sheet, campaign: Campaign) -> list[str]:
    if sheet.dead or not sheet.state.down:
        return []
    return [escape(line) for line in campaign.game.next_steps(sheet, campaign.settings)]


def numbers(sheet: Sheet) -> str:
    """Return the tracks and figures in one short line."""
    shown = [_unbroken(track) for track in sheet.tracks() if track.maximum]
    shown += [_unbroken(figure) for figure in sheet.figures() if figure.value]
    if sheet.owed_change_numbers():
        shown.append("roll owed")
    return " · ".join(shown)


def in_brief(sheet: Sheet) -> str:
    """Return the numbers, and the names of whatever afflicts them."""
    held = [f"{heading}: {set_apart(names)}" for heading, names in _afflictions(sheet).items()]
    return " · ".join([numbers(sheet), clip(escape(" · ".join(held)), 160)]) if held else numbers(sheet)


def role_of(character: Seen) -> str:
    if character.pattern:
        return " (pattern)"
    return " (hidden)" if character.hidden else ""


def name_of(character: Seen) -> str:
    return character.name + role_of(character)
