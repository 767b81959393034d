"""One character's part of a card: tracks, figures, afflictions, owed rolls and next steps."""

import math
from collections import defaultdict

from bot.ui.markdown import clip, escape
from bot.visibility import Seen
from data.campaigns import Campaign
from rules.core.readout import Figure, State, Track
from rules.core.settings import TrackStyle
from rules.core.sheet import Sheet
from rules.text.words import set_apart

BAR = 10
_LETTERS_BESIDE_A_LABEL = 28  # on a line at a width of 390 px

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


def boxes(track: Track, style: TrackStyle) -> str:
    """Draw a track's boxes. A long one becomes a bar that looks empty or full only when it is."""
    size = min(BAR, track.maximum)

    def scaled(value: int) -> int:
        return size if value == track.maximum else min(size - 1, math.ceil(max(0, value) * size / track.maximum))

    filled, grave = scaled(track.value), scaled(track.grave)
    box = _BOXES[style]
    return box["grave"] * grave + box[track.kind] * (filled - grave) + _EMPTY * (size - filled)


def tracks(sheet: Sheet, style: TrackStyle, with_derived: bool = True) -> list[str]:
    """Return a line for each track. The figures join the last one if a phone has room for that."""
    if style == "numbers":
        return [" · ".join(each_number(sheet, with_derived))]
    shown = [track for track in sheet.tracks() if track.maximum]
    lines = [f"{boxes(track, style)} {_unbroken(track)}" for track in shown]
    figures = " · ".join(_figures(sheet, with_derived))
    if figures and lines and _width(boxes(shown[-1], style)) + len(figures) <= _LETTERS_BESIDE_A_LABEL:
        return [*lines[:-1], f"{lines[-1]} · {figures}"]
    return [*lines, figures] if figures else lines


def _figures(sheet: Sheet, with_derived: bool) -> list[str]:
    return [_unbroken(figure) for figure in sheet.figures() if with_derived or not figure.is_derived]


def _width(row: str) -> int:
    """Return about how many letters wide a row of boxes is."""
    return 3 * len(row) - row.count(_EMPTY)


def figures_explained(sheet: Sheet) -> list[str]:
    """Return what each figure means, or where it comes from."""
    return [clip(escape(f"{figure}: {figure.detail}"), 400) for figure in sheet.figures() if figure.is_derived]


def _unbroken(labelled: Track | Figure) -> str:
    """Join a label to its number, so that no line breaks between them."""
    return str(labelled).replace(" ", "\N{NO-BREAK SPACE}")


def _conditions(sheet: Sheet) -> list[str]:
    timers = {timer.condition: timer for timer in sheet.timers}
    return [f"{name} ({timers[name]})" if name in timers else name for name in sheet.held_conditions()]


def in_effect(sheet: Sheet) -> list[str]:
    """Return one line with their conditions, cover and persistent damage, if they have any."""
    cover = [f"Cover {sheet.cover}"] if sheet.cover else []
    persistent = [f"Persistent damage {hit}" for hit in sheet.persistent]
    parts = [*_conditions(sheet), *cover, *persistent]
    return [clip(escape(" · ".join(parts)), 160)] if parts else []


def named_harms(sheet: Sheet) -> list[str]:
    """Return one line with the names of their wounds, scars and stresses, if they have any."""
    names = [str(harm) for harm in sheet.harms() if harm.heading]
    return [clip(escape(" · ".join(names)), 160)] if names else []


def _afflictions(sheet: Sheet) -> dict[str, list[str]]:
    held = defaultdict(list)
    for harm in sheet.harms():
        if harm.heading:
            held[harm.heading].append(str(harm))
    if conditions := _conditions(sheet):
        held["Conditions"] = conditions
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


def each_number(sheet: Sheet, with_derived: bool = True) -> list[str]:
    return [*(_unbroken(track) for track in sheet.tracks() if track.maximum), *_figures(sheet, with_derived)]


def numbers(sheet: Sheet) -> str:
    """Return the tracks and figures in one short line."""
    return " · ".join(each_number(sheet))


def role_of(character: Seen) -> str:
    if character.pattern:
        return " (pattern)"
    return " (hidden)" if character.hidden else ""


def name_of(character: Seen) -> str:
    return character.name + role_of(character)
