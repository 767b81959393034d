"""Earning and paying Momentum, and what it buys on a hit."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.actions import pools
from rules.actions.attack import Attempt
from rules.core.character import Character
from rules.core.outcome import Outcome
from rules.core.roll_answers import Spend
from rules.dice.expression import CHALLENGE_DIE
from rules.games.two_d20.checks import USUAL_DICE
from rules.games.two_d20.sheet import Context, TwoD20, TwoD20Rules
from rules.refusal import Needless
from rules.text.words import counted, listed

SOAK_FOR_EACH_MOMENTUM = 2


@dataclass
class Purse:
    """What one roller can pay with: the roll's own surplus, and then the scene's pools."""

    outcome: Outcome[TwoD20, TwoD20Rules]
    scene: int
    roller: Character
    surplus: int = 0

    @property
    def can_spend(self) -> bool:
        has_pools = pools.pools_of(self.outcome, self.scene) is not None
        return self.outcome.settings.momentum != "off" and (has_pools or self.surplus > 0)

    def pay(self, cost: int) -> str:
        """Pay, and return where it came from. A pool never refuses, but outside a scene there is none."""
        own, scene = min(cost, self.surplus), pools.pools_of(self.outcome, self.scene)
        if cost > own and not scene:
            raise Needless(f"That costs {cost} Momentum. Outside a scene there is only the roll's own, which is {own}.")
        self.surplus -= own
        if self.roller.npc or not scene:
            pools.add(self.outcome, self.scene, threat=own - cost)
            pooled = min(cost - own, scene.threat if scene else 0)
            sources = {"of this roll": own, "from Threat": pooled, "that Threat lacked": cost - own - pooled}
        else:
            pooled = min(cost - own, scene.momentum)
            pools.add(self.outcome, self.scene, momentum=-pooled, threat=cost - own - pooled)
            sources = {"of this roll": own, "from the pool": pooled, "added to Threat": cost - own - pooled}
        return listed(f"{points} {source}" for source, points in sources.items() if points)

    def buy_dice(self, number: int) -> None:
        """Pay for the d20s past the usual two, which outside a scene are free."""
        extra = number - USUAL_DICE
        if extra > 0 and pools.pools_of(self.outcome, self.scene):
            cost = extra if self.outcome.settings.momentum == "flat" else extra * (extra + 1) // 2
            self.outcome.context(self.roller).say(f"{counted(extra, 'more d20')} for {cost}: {self.pay(cost)}")

    def bank(self) -> None:
        """Put what is left of the surplus in the roller's pool."""
        if self.roller.npc:
            pools.add(self.outcome, self.scene, threat=self.surplus)
        else:
            pools.add(self.outcome, self.scene, momentum=self.surplus)


class DamageDice(NamedTuple):
    """The challenge dice of a hit. Of real ones only the number is known."""

    faces: tuple[int, ...] = ()
    unknown: int = 0

    @property
    def blanks(self) -> int:
        return self.unknown + sum(not CHALLENGE_DIE.score(face) for face in self.faces)


def damage_dice(attempt: Attempt) -> DamageDice:
    """Return the dice that count one for one towards the damage, which are those that can be rerolled."""
    assert attempt.roll
    dice = attempt.roll.dice
    if dice.products or any(pool.sign < 0 for pool in dice.pools):
        return DamageDice()
    faces = attempt.roll.faces.get(CHALLENGE_DIE.die, ())
    return DamageDice(faces, sum(pool.number for pool in dice.pools if pool.challenge) - len(faces))


def spend_on_hit(spend: Spend, attempt: Attempt, dice: DamageDice, purse: Purse, ctx: Context) -> DamageDice:
    """Pay for the spend, and add it to the attempt's blow. Return the damage dice after it."""
    if not attempt.blow:
        raise Needless("That attack is no hit.")
    if spend.rerolls_blanks and not dice.blanks:
        raise Needless("That damage has no blank die to reroll.")
    ctx.say(f"Spends {spend.cost} Momentum: {purse.pay(spend.cost)}")
    flat_bonus = spend.bonus_damage if ctx.settings.momentum == "flat" else 0
    if flat_bonus:
        ctx.say(f"Bonus damage: {flat_bonus}")
    if spend.entered:
        total, effects = spend.entered.total, spend.entered.effects
        ctx.say(f"New damage dice: {total} (entered){_with_effects(effects)}")
        dice = DamageDice(unknown=dice.unknown + len(dice.faces) + spend.bonus_damage - flat_bonus)
    else:
        rerolled = spend.rerolled_faces[: dice.blanks]
        total = effects = 0
        for what, faces in (("Blanks rerolled", rerolled), ("Bonus damage", spend.bonus_faces)):
            scores, shown = [CHALLENGE_DIE.score(face) for face in faces], sum(map(CHALLENGE_DIE.is_effect, faces))
            total, effects = total + sum(scores), effects + shown
            if faces:
                ctx.say(f"{what}, {len(faces)}cd: {' + '.join(map(str, scores))}{_with_effects(shown)}")
        kept = sorted(dice.faces, key=CHALLENGE_DIE.score)[len(rerolled) :]
        dice = dice._replace(faces=(*kept, *rerolled, *spend.bonus_faces))
    blow, penetration = attempt.blow, spend.penetration * SOAK_FOR_EACH_MOMENTUM
    attempt.blow = blow._replace(
        total=blow.total + flat_bonus + total,
        effects=blow.effects + effects,
        penetration=blow.penetration + penetration,
    )
    if penetration:
        ctx.say(f"Penetration: ignores {penetration} soak or cover")
    return dice


def _with_effects(effects: int) -> str:
    return f" with {counted(effects, 'effect')}" if effects else ""
