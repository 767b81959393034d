"""/character set: correcting a number, cover or the state by hand."""

from collections.abc import Sequence
from typing import Annotated, Any, get_args

from msgspec import Meta

from rules import limits
from rules.actions.characters import Hide, Rename, handing_over, revealing
from rules.actions.fights import SetSide
from rules.actions.retiring import Retire
from rules.core.action import Action, GmAction, SheetEdit
from rules.core.cast import Cast
from rules.core.character import MENTION, Character
from rules.core.context import RuleContext
from rules.core.lines import Deed
from rules.core.mechanics import Mechanics
from rules.core.outcome import AnyOutcome
from rules.core.readout import Side
from rules.core.stats import H, S, Stat, plain_stat
from rules.dice.parsing import parse, within_limits
from rules.refusal import Needless, Refusal
from rules.text import typed
from rules.text.words import listed
from rules.values import replace

GM_STATS = ("owner", "hidden", "state", "side")
RETIRED = "retired"
NOBODY = ("npc", "none", "nobody")
SOAK: Stat[Any, Any] = plain_stat("soak", "soak")


class SetStats(SheetEdit, frozen=True):
    values: Annotated[tuple[tuple[limits.Name, limits.Formula], ...], Meta(max_length=limits.LABELS)]

    KIND = "edit"
    PHRASE = "edit a character"


class SetState(GmAction, frozen=True):
    state: limits.Formula

    KIND = "edit"
    PHRASE = "set the state"


def stats_of(game: Mechanics[S, H]) -> dict[str, Stat[S, H]]:
    return {stat.name: stat for stat in (*game.stats, SOAK)}


def aliases_of(game: Mechanics[S, H]) -> dict[str, str]:
    return {typed.word(alias): stat.name for stat in game.stats for alias in stat.aliases}


def settable(game: Mechanics[S, H], gm: bool = True) -> list[str]:
    return [*stats_of(game), "cover", "name", *(GM_STATS if gm else ())]


def stat_action(game: Mechanics[S, H], cast: Cast, targets: Sequence[Character], stat: str, text: str) -> Action:
    ids = tuple(target.id for target in targets)
    match stat := typed.choose(stat, settable(game), f"a stat in {game.title}", aliases_of(game)):
        case "name":
            return Rename(ids, text)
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
            return SetStats(ids, ((stat, text),))


def _state_action(game: Mechanics[S, H], targets: Sequence[Character], text: str) -> Action:
    ids, state = tuple(who.id for who in targets), state_meant(game, text, [RETIRED])
    if state == RETIRED:
        return Retire(ids)
    if retired := [who.name for who in targets if who.retired]:
        if state != "up" or len(retired) < len(targets):
            raise Refusal(
                f"First bring {listed(retired, most=5)} back from retirement, by themselves, with the state up."
            )
        return Retire(ids, retired=False)
    return SetState(ids, text)


def _owner(text: str) -> str | None:
    if typed.key(text) in NOBODY:
        return None
    if not (mention := MENTION.fullmatch(typed.key(text))):
        raise Refusal("The owner is a mention of a member, or npc for nobody. /character give has a member picker.")
    return mention[1]


def shown_value(game: Mechanics[S, H], sheet: S, stat: str) -> str:
    return sheet.cover or "0" if stat == "cover" else stats_of(game)[stat].shown(sheet)


def with_stat(game: Mechanics[S, H], sheet: S, name: str, text: str, ctx: RuleContext[H]) -> S:
    if name == "cover":
        return replace(sheet, cover=_cover(sheet.cover, text))
    stat = stats_of(game)[typed.choose(name, stats_of(game), f"a stat in {game.title}")]
    return stat.write(sheet, stat.value_meant(sheet, text), ctx)


def _cover(old: str, text: str) -> str:
    plain = typed.arithmetic(text)
    if plain in ("none", "no"):
        return ""
    cover = parse(plain.removeprefix("="))
    if plain.startswith(("+", "-")):
        cover = within_limits(parse(old or "0").plus(cover))
    if cover.highest < 0:
        raise Refusal(f"Cover cannot be negative, and that would make it {cover}.")
    return str(cover) if cover.highest else ""


def set_stats(outcome: AnyOutcome, action: SetStats) -> None:
    game = outcome.game

    def correct(character: Character, ctx: RuleContext) -> Character:
        before = sheet = character.sheet
        for stat, text in action.values:
            sheet = with_stat(game, sheet, stat, text, ctx)
        stats = [stat for stat, _ in action.values]
        if sheet == before:
            raise Needless(f"That changes nothing: {character.name}'s {listed(stats)} is that already.")
        ctx.headline = f"has {listed(f'{stat} set to {shown_value(game, sheet, stat)}' for stat in stats)}"
        ctx.public = "has a number corrected"
        if stats == ["cover"]:
            ctx.public = "takes cover" if sheet.cover else "leaves cover"
        ctx.say(f"Was {listed(shown_value(game, before, stat) for stat in stats)}")
        if len(sheet.owed_change_numbers()) < len(before.owed_change_numbers()) and not sheet.dead:
            ctx.say("The roll that was owed goes with its cause")
        return replace(character, sheet=sheet)

    outcome.update_characters(action.targets, correct)


def state_meant(game: Mechanics[S, H], text: str, others: Sequence[str] = ()) -> str:
    return typed.choose(
        text,
        [*game.states, *others],
        f"a state in {game.title}",
        dict.fromkeys(("alive", "unhurt", "strained", "wounded"), "up"),
    )


def set_state(outcome: AnyOutcome, action: SetState) -> None:
    state = state_meant(outcome.game, action.state)

    def correct(character: Character, ctx: RuleContext) -> Character:
        sheet = outcome.game.set_state(character.sheet, state, ctx)
        if sheet == character.sheet:
            raise Needless(f"That changes nothing: {character.name}'s state is that already.")
        ctx.tell_everyone("is back up, by a GM's word" if state == "up" else f"is {state}, by a GM's word")
        ctx.deed = Deed.STATE_SET
        return replace(character, sheet=sheet)

    outcome.update_characters(action.targets, correct)
