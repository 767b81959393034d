"""Damage that has been rolled, as it lands on one sheet: soak and cover, and then the game's own rule."""

from typing import Any, NamedTuple

from rules import limits
from rules.core.context import Hit, RuleContext
from rules.core.lines import Audience, Line, Struck
from rules.core.mechanics import Mechanics
from rules.core.readout import State, Track
from rules.core.sheet import Persistent, Sheet
from rules.core.stats import H, S
from rules.dice.damage_roll import DamageRoll
from rules.dice.expression import challenge_dice
from rules.text.words import adjusted, counted
from rules.values import replace


class Blow(NamedTuple):
    """Damage that has been rolled, on its way to a target."""

    total: int
    effects: int
    damage: DamageRoll
    kind: str | None = None
    soak: int | None = None
    penetration: int = 0  # soak and cover that it ignores

    @property
    def before_soak(self) -> int:
        return max(0, self.total) + self.effects * self.damage.rating("vicious")


def lines_to_judge(damage: DamageRoll, effects: int, audience: Audience = "sheet") -> list[Line]:
    """Return the lines about all that the bot only names. That of the labels holds someone's own words."""
    qualities, labels = damage.uncomputed_qualities(effects), ", ".join(damage.labels)
    return [
        *(Line(text, audience, to_judge=qualities) for text in damage.named_qualities(effects)),
        *(Line(text, audience, typed=True, to_judge=labels) for text in damage.named_labels()),
    ]


def strike(game: Mechanics[S, H], sheet: S, blow: Blow, ctx: RuleContext[H]) -> S:
    return take_points(game, sheet, blow, *past_soak(game, sheet, blow, ctx), ctx)


def hit_of(blow: Blow, points: int) -> Hit:
    return Hit(points, blow.kind, bool(blow.effects and blow.damage.rating("intense")))


def take_points(game: Mechanics[S, H], sheet: S, blow: Blow, points: int, arithmetic: str, ctx: RuleContext[H]) -> S:
    """Apply the points of a blow that got through."""
    ctx.may_become = tuple(dict.fromkeys([*ctx.may_become, *blow.damage.conditions(blow.effects)]))
    ctx.show_working(arithmetic)
    if not points:
        is_soaked = blow.total > 0 and blow.kind not in game.resisted_by
        ctx.headline = "soaks the whole hit" if is_soaked else "takes no damage"
        note_struck(Struck.SOAKED, ctx)
        return sheet
    after = game.take_hit(sheet, hit_of(blow, points), ctx)
    ctx.headline, ctx.reason = game.describe_loss(sheet, after), arithmetic
    note_struck(Struck.HIT if _lasting_tracks(sheet) == _lasting_tracks(after) else game.words.lasting_hit, ctx)
    if _is_finished(after, ctx):
        return replace(after, persistent=())
    if blow.effects and (dice := blow.damage.rating("persistent")):
        ctx.say(f"Persistent: {dice}cd at each round's end, for {counted(blow.effects, 'round')}")
        lasting = Persistent(dice, blow.effects, blow.kind if blow.kind in game.resisted_by else None)
        return replace(after, persistent=(*after.persistent, lasting)[-limits.PERSISTENT_HITS :])
    return after


def note_struck(how: Struck, ctx: RuleContext[Any]) -> None:
    """Note what a blow did. Of several blows, the worst counts."""
    ctx.struck = max(ctx.struck, how, key=list(Struck).index) if ctx.struck else how
    ctx.public = ctx.struck.in_public


def _lasting_tracks(sheet: Sheet) -> list[Track]:
    return [track for track in sheet.tracks() if track.lasting]


def _is_finished(sheet: Sheet, ctx: RuleContext[Any]) -> bool:
    """Return whether persistent damage has no more to do to them. A Defeated player character can still get up."""
    return sheet.dead or (ctx.npc and sheet.state is State.DEFEATED)


def _protection(game: Mechanics[S, H], sheet: S, kind: str | None) -> tuple[str, int]:
    """Return the name and value of the stat that is taken off damage of that kind."""
    stat = game.resisted_by.get(kind or "")
    return (stat.name, stat.read(sheet)) if stat else ("soak", sheet.soak)


def past_soak(game: Mechanics[S, H], sheet: S, blow: Blow, ctx: RuleContext[Any]) -> tuple[int, str]:
    """Return the points that get through, and their arithmetic."""
    total = max(0, blow.total)
    stat, soak = _protection(game, sheet, blow.kind)
    if blow.soak is not None:
        soak = limits.within("soak", blow.soak)
    cover = 0
    if sheet.cover and blow.kind not in game.resisted_by:
        roll = ctx.dice.throw(sheet.cover, ctx.id)
        cover = max(0, roll.total)
        if sheet.cover.has_dice:
            ctx.show_working(f"Cover, {roll}")
    vicious = blow.effects * blow.damage.rating("vicious")
    pierced = min(soak + cover, blow.effects * blow.damage.rating("piercing") + blow.penetration)
    adjustments = {"vicious": vicious, stat: -soak, "cover": -cover, "pierced": pierced}
    points = max(0, total + sum(adjustments.values()))
    terms = "".join(adjusted(amount, why) for why, amount in adjustments.items())
    noun = f"{blow.kind} damage" if blow.kind else "damage"
    return points, f"{total} {noun}{terms} = {points}" if terms else f"{points} {noun}, no {stat}"


def burn(game: Mechanics[S, H], sheet: S, ctx: RuleContext[H]) -> tuple[S, bool]:
    """Deal a round's persistent damage, which soak stops and cover does not. Return whether any got through too."""
    got_through = False
    for hit in sheet.persistent:
        if _is_finished(sheet, ctx):
            break
        roll = ctx.dice.throw(challenge_dice(hit.dice), ctx.id)
        stat, soak = _protection(game, sheet, hit.kind)
        points = max(0, roll.total - soak)
        less_soak = f"{adjusted(-soak, stat)} = {points}" if soak else ""
        ctx.say(f"Persistent damage, {replace(roll, effects=0)}{less_soak}")
        if points:
            sheet, got_through = game.take_hit(sheet, Hit(points), ctx), True
    left = tuple(replace(hit, rounds=hit.rounds - 1) for hit in sheet.persistent if hit.rounds > 1)
    return replace(sheet, persistent=() if _is_finished(sheet, ctx) else left), got_through
