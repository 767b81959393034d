"""Earning and paying Momentum, and what it buys on a hit."""

from typing import Literal, NamedTuple

from rules.actions.attack import Attempt
from rules.core.character import Character
from rules.core.outcome import AnyOutcome
from rules.core.pools import Transfer
from rules.dice.expression import CHALLENGE_DIE
from rules.games.two_d20.answers import Spend, Terms
from rules.games.two_d20.checks import USUAL_DICE
from rules.refusal import Refusal
from rules.text.words import counted

SOAK_FOR_EACH_MOMENTUM = 2


def price_of_dice(number: int, flat: bool) -> int:
    """Return the price of the d20s past the usual two."""
    extra = number - USUAL_DICE
    return extra if flat else extra * (extra + 1) // 2


def uses_pools(roller: Character) -> bool:
    """Return False for a hidden ally, whom the table would notice by the Momentum that it sees."""
    return roller.side == "enemies" or not roller.secret


def is_enemy_run_by_a_player(roller: Character) -> bool:
    return roller.side == "enemies" and not roller.npc


def _transfer(
    purpose: Literal["earned", "dice", "spend"], points: int, roller: Character, terms: Terms, answer: int = 0
) -> Transfer:
    pools = terms.pools if uses_pools(roller) else 0
    return Transfer(purpose, points, pools, roller.id, threat=roller.side == "enemies", answer=answer)


def require_may_buy_dice(roller: Character, number: int, terms: Terms) -> None:
    if terms.pools and number > USUAL_DICE and is_enemy_run_by_a_player(roller):
        raise Refusal(
            f"Extra d20s for {roller.name} would cost Threat, which is the GM's. "
            f"An enemy that a player runs rolls {USUAL_DICE}d20."
        )


def buy_dice(outcome: AnyOutcome, roller: Character, number: int, terms: Terms, answer: int = 0) -> None:
    """Charge for the d20s, which are free where there are no pools."""
    if not outcome.replaying:
        require_may_buy_dice(roller, number, terms)
    if terms.pools and uses_pools(roller) and (price := price_of_dice(number, terms.flat)):
        outcome.transfers.append(_transfer("dice", price, roller, terms, answer))


def earn(outcome: AnyOutcome, roller: Character, momentum: int, terms: Terms) -> None:
    if momentum:
        outcome.transfers.append(_transfer("earned", momentum, roller, terms))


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


def spend_on_hit(outcome: AnyOutcome, spend: Spend, terms: Terms, attempt: Attempt, dice: DamageDice) -> DamageDice:
    """Charge for the spend, and add it to the attempt's blow. Return the damage dice after it."""
    assert attempt.blow
    roller, ctx = attempt.attacker, outcome.context(attempt.attacker)
    outcome.transfers.append(_transfer("spend", spend.cost, roller, terms, spend.number))
    flat_bonus = spend.bonus_damage if terms.flat else 0
    if flat_bonus:
        ctx.show_working(f"Bonus damage: {flat_bonus}")
    if spend.entered:
        total, effects = spend.entered.total, spend.entered.effects
        ctx.show_working(f"New damage dice: {total} (entered){_with_effects(effects)}")
        dice = DamageDice(unknown=dice.unknown + len(dice.faces) + spend.bonus_damage - flat_bonus)
    else:
        rerolled = spend.rerolled_faces[: dice.blanks]
        total = effects = 0
        for what, faces in (("Blanks rerolled", rerolled), ("Bonus damage", spend.bonus_faces)):
            scores, shown = [CHALLENGE_DIE.score(face) for face in faces], sum(map(CHALLENGE_DIE.is_effect, faces))
            total, effects = total + sum(scores), effects + shown
            if faces:
                ctx.show_working(f"{what}, {len(faces)}cd: {' + '.join(map(str, scores))}{_with_effects(shown)}")
        kept = sorted(dice.faces, key=CHALLENGE_DIE.score)[len(rerolled) :]
        dice = dice._replace(faces=(*kept, *rerolled, *spend.bonus_faces))
    blow, penetration = attempt.blow, spend.penetration * SOAK_FOR_EACH_MOMENTUM
    attempt.blow = blow._replace(
        total=blow.total + flat_bonus + total,
        effects=blow.effects + effects,
        penetration=blow.penetration + penetration,
    )
    if penetration:
        ctx.show_working(f"Penetration: ignores {penetration} soak or cover")
    return dice


def _with_effects(effects: int) -> str:
    return f" with {counted(effects, 'effect')}" if effects else ""
