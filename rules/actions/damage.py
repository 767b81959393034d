"""A hit by /damage: its dice, qualities and kind."""

from collections.abc import Collection, Sequence
from typing import Self

from rules import limits
from rules.actions import mobs
from rules.actions.blows import Blow, lines_to_judge
from rules.core.action import Amendable, Amendment
from rules.core.cast import Cast
from rules.core.character import Character
from rules.core.context import RuleContext
from rules.core.outcome import AnyOutcome, living
from rules.core.rights import InReach, OpenSheetsForNpcs, OwnsOrNpc, Right
from rules.dice.damage_roll import DamageRoll
from rules.values import replace

PLAIN = "plain"  # given in place of a kind


class Damage(Amendable, frozen=True):
    amount: DamageRoll
    kind: limits.Name | None = None
    soak: limits.Number | None = None
    effects: limits.Number | None = None  # of challenge dice rolled by hand
    mob_mates: limits.Ids = ()  # of its targets, on whom it may spill over

    KIND, COMMAND = "damage", "/damage"

    def rights(self) -> Sequence[Right]:
        rights: list[Right] = [OwnsOrNpc(self.targets), InReach(self.targets)]
        if self.soak is not None:
            rights.append(OpenSheetsForNpcs(self.targets, "replace an NPC's soak"))
        return rights

    def with_surroundings(self, cast: Cast) -> Self:
        return replace(self, mob_mates=mobs.mates_of(cast, self.targets))

    def subjects(self) -> tuple[int, ...]:
        return (*self.targets, *self.mob_mates)

    def amended(self, amendment: Amendment) -> Self:
        amendment.refuse_bonus()
        amended = replace(self, **amendment.given_fields())
        return replace(amended, effects=None) if amended.amount.dice.has_challenge_dice else amended

    def without_damage_labels(self, erased: Collection[int], kept_keys: Collection[str] = ()) -> Self:
        return replace(self, amount=self.amount.without_labels(kept_keys)) if self.is_only_for(erased) else self


def kind_of(damage: DamageRoll, given: str | None) -> str | None:
    """Return the kind that was given beside the damage, or else in it. A plain hit has none."""
    return None if given == PLAIN else given or damage.kind


def deal_damage(outcome: AnyOutcome, action: Damage) -> None:
    """Roll the damage once, and deal it to every target."""
    damage = action.amount
    roll = outcome.roll_for_all(damage.dice)
    effects = limits.within("effects", roll.effects if action.effects is None else action.effects, 0, limits.DICE)
    outcome.shared_lines += lines_to_judge(damage, effects, outcome.audience_of_amount)
    if action.soak is not None and any(who.npc and not who.secret for who in outcome.present(action.targets)):
        outcome.say_of_amount(f"{roll.total} damage against a soak of {action.soak}, given for this hit")
    blow = Blow(roll.total, effects, damage, kind_of(damage, action.kind), action.soak)

    def hit(target: Character, _: RuleContext) -> Character:
        living(target)
        mobs.strike_through(outcome, mobs.in_line(outcome, target, action.mob_mates, named=action.targets), blow)
        return outcome.character(target.id)

    outcome.unmentioned.update(action.mob_mates)
    outcome.update_characters(action.targets, hit)
