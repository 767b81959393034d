"""Reading /character set: which stat is meant, and its value."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any, get_args

from rules.actions.characters import Hide, Rename, handing_over, revealing
from rules.actions.fights import SetSide
from rules.actions.retiring import Retire
from rules.actions.set_stats import CoverEdit, SetState, SetStats, StatEdit, stats_of
from rules.core.action import Action
from rules.core.cast import Cast
from rules.core.character import MENTION, Character
from rules.core.mechanics import Mechanics
from rules.core.readout import Side
from rules.core.stats import H, S, Stat
from rules.core.targets import new_name
from rules.dice.expression import Expression
from rules.dice.parsing import parse
from rules.refusal import Refusal
from rules.text import typed
from rules.text.words import listed, quoted

GM_STATS = ("owner", "hidden", "state", "side")
RETIRED = "retired"
NOBODY = ("npc", "none", "nobody")


def aliases_of(game: Mechanics[S, H]) -> dict[str, str]:
    return {typed.word(alias): stat.name for stat in game.stats for alias in stat.aliases}


def settable(game: Mechanics[S, H], gm: bool = True) -> list[str]:
    return [*stats_of(game), "cover", "name", *(GM_STATS if gm else ())]


def stat_action(game: Mechanics[S, H], cast: Cast, targets: Sequence[Character], stat: str, text: str) -> Action:
    ids = tuple(target.id for target in targets)
    match stat := typed.choose(stat, settable(game), f"a stat in {game.title}", aliases_of(game)):
        case "name":
            return Rename(ids, new_name(text))
        case "owner":
            return handing_over(cast, targets, _owner(text))
        case "hidden":
            hidden = typed.yes_or_no(text, stat)
            return Hide(ids, hidden, renames=() if hidden else revealing(cast, targets))
        case "state":
            return _state_action(game, targets, text)
        case "side":
            side = typed.choose(
                text, get_args(Side), "a side", {"enemy": "enemies", "ally": "party", "allies": "party"}
            )
            return SetSide(ids, "party" if side == "party" else "enemies")
        case _:
            return stats_action(game, ids, {stat: text})


def _state_action(game: Mechanics[S, H], targets: Sequence[Character], text: str) -> Action:
    ids, state = tuple(who.id for who in targets), read_state(game, text, [RETIRED])
    if state == RETIRED:
        return Retire(ids)
    if retired := [who.name for who in targets if who.retired]:
        if state != "up" or len(retired) < len(targets):
            raise Refusal(
                f"First bring {listed(retired, most=5)} back from retirement. Name only them, and set the state to up."
            )
        return Retire(ids, retired=False)
    return SetState(ids, state)


def _owner(text: str) -> str | None:
    if typed.key(text) in NOBODY:
        return None
    if not (mention := MENTION.fullmatch(typed.key(text))):
        raise Refusal(
            "To set the owner, @mention a member, or type npc for nobody. To pick from a list, use /character give."
        )
    return mention[1]


def read_state(game: Mechanics[S, H], text: str, others: Sequence[str] = ()) -> str:
    return typed.choose(
        text,
        [*game.states, *others],
        f"a state in {game.title}",
        dict.fromkeys(("alive", "unhurt", "strained", "wounded"), "up"),
    )


def stats_action(game: Mechanics[S, H], targets: tuple[int, ...], texts: Mapping[str, str]) -> SetStats:
    """Return the edit of each stat, or cover, by what was typed for it."""
    stats = stats_of(game)
    edits = (read_cover_edit(text) if it == "cover" else read_stat_edit(stats[it], text) for it, text in texts.items())
    return SetStats(targets, tuple(edits))


def read_stat_edit(stat: Stat[Any, Any], text: str) -> StatEdit:
    """Read a value: `5` and `=5` set it, and `+5` and `-5` change it by that much."""
    plain = typed.arithmetic(text)
    value = _number(stat, plain.removeprefix("=").strip(), text)
    if plain.startswith("-") and stat.low < 0:
        raise Refusal(
            f"{stat.name.capitalize()} can be negative, so {plain} could mean two things. "
            f"Type ={plain} to set it to that, or use /damage to take some away."
        )
    return StatEdit(stat.name, value, adds=plain.startswith(("+", "-")))


def _number(stat: Stat[Any, Any], plain: str, text: str) -> int:
    if not stat.in_hundredths:
        return typed.whole_number(plain or text, stat.name)
    decimal = plain.replace(",", ".")
    if not re.fullmatch(r"[+-]?(\d{1,9}|\d{0,9}\.\d{1,2})", decimal):
        raise Refusal(
            f"{stat.name.capitalize()} takes a number with up to two decimals, such as 0.5, not {quoted(text)}."
        )
    return int(Decimal(decimal) * 100)


def read_cover_edit(text: str) -> CoverEdit:
    plain = typed.arithmetic(text)
    if plain in ("none", "no"):
        return CoverEdit(Expression())
    return CoverEdit(parse(plain.removeprefix("=")), adds=plain.startswith(("+", "-")))
