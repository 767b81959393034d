"""Mobs: a few weak copies who act as one, and whom one hit can fell by the handful."""

from bisect import bisect_left
from collections.abc import Collection, Sequence

from rules.actions.blows import Blow, hit_of, past_soak, take_points
from rules.core.cast import Cast
from rules.core.character import Character, by_number
from rules.core.context import RuleContext
from rules.core.mechanics import AnyMechanics, Mechanics
from rules.core.outcome import AnyOutcome
from rules.core.stats import H, S
from rules.dice.expression import Expression, with_bonus
from rules.values import replace


def mates_of(cast: Cast, ids: Sequence[int]) -> tuple[int, ...]:
    """Return the others in the mobs of these characters, fallen ones too, since a correction may raise them."""
    members = (who for id_ in ids if id_ in cast.characters for who in cast.mob_of(cast.characters[id_]))
    return tuple(sorted({who.id for who in members} - set(ids)))


def with_helpers(game: AnyMechanics, dice: Expression, helpers: int) -> Expression:
    """Return the damage dice of an attacker whom that many of their mob help."""
    return with_bonus(dice, game.mobs.damage_of_helpers(helpers)) if game.mobs and helpers else dice


def in_line(outcome: AnyOutcome, target: Character, mates: Sequence[int], named: Collection[int] = ()) -> list[int]:
    """Return the target and those whom a hit on them may go on to. None does, if it has `named` another of the mob."""
    if not target.mob_key:
        return [target.id]
    others = (who for who in outcome.present([*mates, *named]) if who.mob_key == target.mob_key and who.id != target.id)
    behind = [who.id for who in sorted(others, key=by_number)]
    return [target.id] if any(id_ in named for id_ in behind) else [target.id, *behind]


def strike_through(outcome: AnyOutcome, line: Sequence[int], blow: Blow) -> list[int]:
    """Strike the first in line, and then as many who stand behind them as it reaches. Return whom it struck."""
    target, *behind = map(outcome.character, line)
    victims = [target, *(who for who in behind if who.standing)]
    if target.sheet.state.down and len(victims) > 1:  # it takes nothing to fell them
        victims.remove(target)
        if not outcome.context(target).struck:
            outcome.unmentioned.add(target.id)
    sheets = strike_in_turn(outcome.game, [who.sheet for who in victims], blow, list(map(outcome.context, victims)))
    for who, sheet in zip(victims, sheets, strict=False):
        outcome.keep(replace(who, sheet=sheet))
        outcome.unmentioned.discard(who.id)
    return [who.id for who in victims[: len(sheets)]]


def strike_in_turn(
    game: Mechanics[S, H], sheets: Sequence[S], blow: Blow, contexts: Sequence[RuleContext[H]]
) -> list[S]:
    """Soak the blow once, and let each take the least that fells them. Return the sheets of those that it reaches."""
    left, arithmetic = past_soak(game, sheets[0], blow, contexts[0])
    struck: list[S] = []
    for sheet, ctx in zip(sheets, contexts, strict=True):
        is_last = len(struck) == len(sheets) - 1
        points = left if is_last else _least_that_fells(game, sheet, blow, left, ctx)
        struck.append(take_points(game, sheet, blow, points, arithmetic, ctx))
        if not (left := left - points):
            break
        ctx.show_working(f"{points} fells them")
        arithmetic = f"{left} damage spills over"
    return struck


def _least_that_fells(game: Mechanics[S, H], sheet: S, blow: Blow, most: int, ctx: RuleContext[H]) -> int:
    """Return how many of the points it takes, or all of them if they are not enough."""
    trial = ctx.for_a_trial()

    def fells(points: int) -> bool:
        return game.take_hit(sheet, hit_of(blow, points), trial).state.down

    return min(most, 1 + bisect_left(range(1, most + 1), True, key=fells))
