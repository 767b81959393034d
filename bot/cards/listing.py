"""Several characters on one card, with their tracks in the richest style that there is room for."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import get_args

from bot.cards import tracks
from bot.ui import markdown
from bot.ui.markdown import escape
from bot.visibility import Seen
from rules.core.readout import State
from rules.core.settings import Settings, TrackStyle

CROWD = 12  # more sheets than this get numbers in place of boxes
_RICHEST_FIRST: tuple[TrackStyle, ...] = get_args(TrackStyle)
_SIGNS = {
    State.UNHURT: "🟢",
    State.STRAINED: "🔵",
    State.WOUNDED: "🟡",
    State.DEFEATED: "🔴",
    State.UNCONSCIOUS: "🔴",
    State.STABLE: "🟠",
    State.DYING: "🩸",
    State.DEAD: "💀",
}


def richest_style(draw: Callable[[TrackStyle], Iterable[str]], settings: Settings, sheets: int) -> TrackStyle:
    """Return the campaign's style, or else the first plainer one in which what is drawn fits an embed."""
    with_boxes = _RICHEST_FIRST[_RICHEST_FIRST.index(settings.tracks) : -1] if sheets <= CROWD else ()
    return next((style for style in with_boxes if markdown.fits("\n".join(draw(style)))), "numbers")


def drawn(draw: Callable[[TrackStyle], list[str]], settings: Settings, sheets: int) -> list[str]:
    """Return the lines in the richest style that fits."""
    draw_once = cache(draw)  # the style that wins was drawn already, to be measured
    return draw_once(richest_style(draw_once, settings, sheets))


def cut_short(blocks: Iterable[str], style: TrackStyle, limit: int, rest: str = "…and {} more") -> str:
    """Join the blocks. Some are left out only as a last resort, once the boxes are gone."""
    return markdown.fit(blocks, limit, rest) if style == "numbers" else "\n".join(spaced(blocks))


def spaced(blocks: Iterable[str]) -> list[str]:
    """Put a gap around each block of several lines, so that no tracks seem to belong to a neighbour."""
    lines: list[str] = []
    for block in blocks:
        lines += [markdown.GAP, block] if lines and "\n" in lines[-1] + block else [block]
    return lines


def sign_of(state: State, settings: Settings) -> str:
    return f"{_SIGNS[state]} " if settings.tracks == "emoji" else ""


def heading(who: Seen, style: TrackStyle, settings: Settings, name: str = "", notes: Sequence[str] = ()) -> str:
    """Return their name and state. It has a sign if they are down, or if no boxes will show how they fare."""
    has_boxes = who.sheet and style != "numbers"
    sign = sign_of(who.state, settings) if who.state.down or not has_boxes else ""
    name = escape(name or tracks.name_of(who))
    parts = [f"**{name}**", f"{who.state}, {who.out}" if who.out else who.state, *notes]
    if who.state is State.STABLE:  # which alone would read as being well
        parts.insert(2, "unconscious")
    if who.sheet and who.sheet.owed_change_numbers():
        parts.append("owes a roll")
    return sign + " · ".join(parts)


def name_and_state(who: Seen) -> str:
    """Return the bare line above the tracks of someone whom the title may not name."""
    return f"**{escape(tracks.name_of(who))}** · {who.state}"


def state_line(names: str, state: State, settings: Settings, several: bool = False) -> str:
    """Say how those fare whose numbers are not to be seen."""
    return f"{sign_of(state, settings)}{escape(names)} {'are' if several else 'is'} {state}"


def in_effect(who: Seen) -> list[str]:
    """Return one line with what affects them, as far as the viewer may know."""
    if who.sheet:
        return tracks.in_effect(who.sheet)
    return [escape(" · ".join(who.open_conditions))] if who.open_conditions else []


def body(who: Seen, style: TrackStyle, with_harms: bool = False) -> list[str]:
    """Return their tracks and what affects them, as far as the viewer may know."""
    if not who.sheet:
        return in_effect(who)
    harms = tracks.named_harms(who.sheet) if with_harms else []
    return [*tracks.tracks(who.sheet, style), *tracks.in_effect(who.sheet), *harms]
