"""A hit: its dice and qualities, soak and cover, and then the game's own rule."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, Self

from rules import limits
from rules.core.action import Action, Amendable, Amendment, Relabel
from rules.core.context import Hit, RuleContext
from rules.core.mechanics import Mechanics
from rules.core.outcome import AnyOutcome
from rules.core.readout import State
from rules.core.rights import InReach, OpenSheetsForNpcs, OwnsOrNpc, Right
from rules.core.sheet import Persistent, Sheet
from rules.core.stats import H, S
from rules.dice.choices import refuse_choice
from rules.dice.parsing import parse
from rules.dice.qualities import DamageRoll, parse_damage
from rules.refusal import Refusal
from rules.text import typed
from rules.text.words import adjusted, counted
from rules.values import replace

PLAIN = ("plain", "normal", "ordinary", "none")


class Damage(Amendable, frozen=True):
    amount: limits.Formula
    kind: limits.Formula | None = None
    soak: limits.Number | None = None
    effects: limits.Number | None = None  # of challenge dice rolled by hand

    KIND, COMMAND = "damage", "/damage"

    def rights(self) -> Sequence[Right]:
        rights: list[Right] = [OwnsOrNpc(self.targets), InReach(self.targets)]
        if self.soak is not None:
            rights.append(OpenSheetsForNpcs(self.targets, "replace an NPC's soak"))
        return rights

    def amended(self, amendment: Amendment) -> Self:
        amendment.refuse_bonus()
        amended = replace(self, **amendment.given_fields())
        return replace(amended, effects=None) if parse_damage(amended.amount).dice.has_challenge_dice else amended

    def with_damage_reworded(self, erased: Collection[int], reword: Relabel) -> Self:
        return replace(self, amount=reword(self.amount)) if self.is_only_for(erased) else self


class Blow(NamedTuple):
    """Damage that has been rolled, on its way to a target."""

    total: int
    effects: int
    damage: DamageRoll
    kind: str | None = None
    soak: int | None = None
    penetration: int = 0  # soak and cover that it ignores


def damage_action(
    game: Mechanics[S, H],
    targets: tuple[int, ...],
    amount: str,
    kind: str | None = None,
    soak: int | None = None,
    effects: int | None = None,
) -> Action:
    """Return a Damage action, or the game's own action for that kind of damage."""
    refuse_choice(amount)
    with suppress(Refusal):  # the action refuses any other bad amount, once its rights are checked
        damage = parse_damage(amount, tuple(game.words.damage_kinds))
        if damage.kind and kind is None:  # kept apart, so that amending the one leaves the other
            amount, kind = written_out(damage._replace(kind=None)), damage.kind
    special = game.special_damage.get(typed.find(kind, game.words.damage_kinds) or "") if kind else None
    return special(targets, amount, None, soak, effects) if special else Damage(targets, amount, kind, soak, effects)


def kind_of_hit(game: Mechanics[S, H], kind: str | None) -> str | None:
    if kind is None or typed.key(kind) in PLAIN:
        return None
    kind = typed.choose(kind, game.words.damage_kinds, f"a kind of damage in {game.title}")
    if kind in game.special_damage:
        raise Refusal(f"{kind.capitalize()} is not a kind of hit. Use it only in a new /damage.")
    return kind


def kind_of_damage(game: Mechanics[S, H], damage: DamageRoll, given: str | None) -> str | None:
    """Return the kind that was given beside the damage, or else in it. Refuse two that differ."""
    kind = kind_of_hit(game, given or damage.kind)
    if damage.kind not in (None, kind):
        raise Refusal(f"That damage is both {damage.kind} and {kind or 'plain'}. Give one kind.")
    return kind


def written_out(damage: DamageRoll) -> str:
    """Return the damage in the form that is stored."""
    if len(str(damage)) > limits.FORMULA:
        raise Refusal(f"Damage can have {limits.FORMULA} characters at most, once it is written out.")
    return str(damage)


def read_damage(game: Mechanics[S, H], text: str, effects: int | None = None) -> DamageRoll:
    damage = parse_damage(text, tuple(game.words.damage_kinds))
    kind_of_hit(game, damage.kind)
    if damage.labels:
        written_out(damage)  # which is how /forgetme stores it again, without them
    if damage.rating("intense") and "intense" not in game.words.own_qualities:
        raise Refusal(f"Intense adds an injury, and {game.title} has none. Leave that word out.")
    if effects is not None and damage.dice.has_challenge_dice:
        raise Refusal("The bot counts the effects of the challenge dice that it rolls. Leave effects out.")
    if damage.qualities and effects is None and not damage.dice.has_challenge_dice:
        if damage.dice.has_dice and damage.qualities == {"piercing": 1}:
            raise Refusal(
                f"For a stab, write {damage.dice} piercing damage. Piercing alone is a quality, which needs a number "
                "of effects: roll challenge dice, such as 4cd, or give /damage their number in effects."
            )
        raise Refusal(
            f"{next(iter(damage.qualities)).capitalize()} needs a number of effects. "
            "Roll challenge dice, such as 4cd, or for real dice give /damage their number in effects."
        )
    return damage


def deal_damage(outcome: AnyOutcome, action: Damage) -> None:
    """Roll the damage once, and deal it to every target."""
    game = outcome.game
    damage = read_damage(game, action.amount, action.effects)
    kind = kind_of_damage(game, damage, action.kind)
    roll = outcome.roll_for_all(damage.dice)
    effects = limits.within("effects", roll.effects if action.effects is None else action.effects, 0, limits.DICE)
    for line in damage.named_qualities(effects):
        outcome.say_of_amount(line)
    for line in damage.named_labels():
        outcome.say_of_amount(line, typed=True)
    if action.soak is not None and any(who.npc and not who.secret for who in outcome.present(action.targets)):
        outcome.say_of_amount(f"{roll.total} damage against a soak of {action.soak}, given for this hit")
    blow = Blow(roll.total, effects, damage, kind, action.soak)
    outcome.update_sheets(action.targets, lambda sheet, ctx: strike(game, sheet, blow, ctx))


def strike(game: Mechanics[S, H], sheet: S, blow: Blow, ctx: RuleContext[H]) -> S:
    blow = blow._replace(kind=blow.kind or blow.damage.kind)
    points, arithmetic = _past_soak(sheet, blow, ctx)
    ctx.say(arithmetic)
    if not points:
        ctx.headline = "soaks the whole hit" if blow.total > 0 else "takes no damage"
        ctx.public = "is hit, but nothing gets through"
        return sheet
    ctx.public = "is hit, and it gets through"
    after = game.take_hit(sheet, Hit(points, blow.kind, bool(blow.effects and blow.damage.rating("intense"))), ctx)
    ctx.headline, ctx.reason = game.describe_loss(sheet, after), arithmetic
    if _is_finished(after, ctx):
        return replace(after, persistent=())
    if blow.effects and (dice := blow.damage.rating("persistent")):
        ctx.say(f"Persistent: {dice}cd at each round's end, for {counted(blow.effects, 'round')}")
        return replace(after, persistent=(*after.persistent, Persistent(dice, blow.effects))[-limits.PERSISTENT_HITS :])
    return after


def _is_finished(sheet: Sheet, ctx: RuleContext[Any]) -> bool:
    """Return whether persistent damage has no more to do to them. A Defeated player character can still get up."""
    return sheet.dead or (ctx.npc and sheet.state is State.DEFEATED)


def _past_soak(sheet: S, blow: Blow, ctx: RuleContext[Any]) -> tuple[int, str]:
    """Return the points that get through, and their arithmetic."""
    total = max(0, blow.total)
    soak = sheet.soak if blow.soak is None else limits.within("soak", blow.soak)
    cover = 0
    if sheet.cover:
        roll = ctx.dice.throw(parse(sheet.cover), ctx.id)
        cover = max(0, roll.total)
        if parse(sheet.cover).has_dice:
            ctx.say(f"Cover, {roll}")
    vicious = blow.effects * blow.damage.rating("vicious")
    pierced = min(soak + cover, blow.effects * blow.damage.rating("piercing") + blow.penetration)
    adjustments = {"vicious": vicious, "soak": -soak, "cover": -cover, "pierced": pierced}
    points = max(0, total + sum(adjustments.values()))
    terms = "".join(adjusted(amount, why) for why, amount in adjustments.items())
    noun = f"{blow.kind} damage" if blow.kind else "damage"
    return points, f"{total} {noun}{terms} = {points}" if terms else f"{points} {noun}, no soak"


def burn(game: Mechanics[S, H], sheet: S, ctx: RuleContext[H]) -> tuple[S, bool]:
    """Deal a round's persistent damage, which soak stops and cover does not. Return whether any got through too."""
    got_through = False
    for hit in sheet.persistent:
        if _is_finished(sheet, ctx):
            break
        roll = ctx.dice.throw(parse(f"{hit.dice}cd"), ctx.id)
        points = max(0, roll.total - sheet.soak)
        less_soak = f"{adjusted(-sheet.soak, 'soak')} = {points}" if sheet.soak else ""
        ctx.say(f"Persistent damage, {replace(roll, effects=0)}{less_soak}")
        if points:
            sheet, got_through = game.take_hit(sheet, Hit(points), ctx), True
    left = tuple(replace(hit, rounds=hit.rounds - 1) for hit in sheet.persistent if hit.rounds > 1)
    return replace(sheet, persistent=() if _is_finished(sheet, ctx) else left), got_through
