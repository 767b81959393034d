"""The ways to answer a roll: who can just now, and what they can pay."""

from typing import TypeAlias

from rules.core.character import Character
from rules.core.pools import Pools, earned_by, spare_of, spent_by, threat_added_by
from rules.core.way_to_answer import Chance, WayToAnswer
from rules.games.two_d20.answers import Assist, Defence, Reroll, Spend
from rules.games.two_d20.momentum import is_enemy_run_by_a_player, uses_pools
from rules.games.two_d20.sheet import TwoD20, TwoD20Rules
from rules.refusal import Refusal
from rules.values import replace

MOST_THREAT_FOR_A_HIT = 6

Chance2d20 = Chance[TwoD20, TwoD20Rules]


def pools_for(chance: Chance2d20) -> Pools | None:
    return chance.pools if uses_pools(chance.giver) else None


def spare(chance: Chance2d20) -> int:
    """Return the Momentum that is theirs to spend on this roll, whatever the pools hold."""
    giver = chance.giver
    if is_enemy_run_by_a_player(giver):
        return max(0, earned_by(chance.transfers, giver.id) - spent_by(chance.transfers, giver.id))
    return spare_of(chance.transfers, giver.id)


def credit(chance: Chance2d20) -> int:
    """Return how much more someone of the party may add to Threat for this hit."""
    return max(0, MOST_THREAT_FOR_A_HIT - threat_added_by(chance.transfers, chance.giver.id))


def can_afford(cost: int, chance: Chance2d20) -> bool:
    pools = pools_for(chance)
    if not pools or is_enemy_run_by_a_player(chance.giver):
        return cost <= spare(chance)
    return chance.giver.side == "enemies" or cost <= spare(chance) + pools.momentum + credit(chance)


def require_affordable(cost: int, chance: Chance2d20) -> None:
    if can_afford(cost, chance):
        return
    if is_enemy_run_by_a_player(chance.giver):
        raise Refusal(
            f"That costs {cost}, and this roll has only {spare(chance)}. "
            "An enemy that a player runs spends only each roll's own successes."
        )
    if not (pools := pools_for(chance)):
        raise Refusal(f"That costs {cost} Momentum. There is no pool here, and this roll has only {spare(chance)}.")
    in_all = threat_added_by(chance.transfers, chance.giver.id) + cost - spare(chance) - pools.momentum
    raise Refusal(f"You can add {MOST_THREAT_FOR_A_HIT} to Threat at most for one hit. That would add {in_all} in all.")


def _require_up(giver: Character[TwoD20], label: str) -> None:
    if giver.sheet.state.down:
        raise Refusal(f"{giver.name} is {giver.sheet.state}, and cannot use {label}.", f"was {giver.sheet.state}")


def _require_fortune(giver: Character[TwoD20]) -> None:
    if not giver.sheet.fortune:
        raise Refusal(f"A reroll costs 1 Fortune, and {giver.name} has none left.", "had no Fortune to pay for it")


def _require_able_to_reroll(chance: Chance2d20) -> None:
    _require_up(chance.giver, "Reroll")
    _require_fortune(chance.giver)


def _pay_fortune(giver: Character[TwoD20], reroll: Reroll) -> Character[TwoD20]:
    if reroll.paid_with_roll:
        return giver
    _require_fortune(giver)
    return replace(giver, sheet=replace(giver.sheet, fortune=giver.sheet.fortune - 1))


def _require_able_to_spend(chance: Chance2d20) -> None:
    _require_up(chance.giver, "Momentum")
    if chance.settings.momentum == "off":
        raise Refusal("This campaign does not spend Momentum. A GM changes that with /campaign set setting: momentum.")
    require_affordable(1, chance)


def _may_assist(helper: Character[TwoD20], leader: Character[TwoD20]) -> bool:
    """The hidden and the visible do not help each other, since one card tells of both. A mob only acts as one."""
    return helper.side == leader.side and helper.secret == leader.secret and not helper.mob_key


def _require_free_to_help(helper: Character[TwoD20], takes_turn: bool) -> None:
    if helper.deleted or helper.retired or (helper.out and takes_turn):
        raise Refusal(f"{helper.name} is out of the fight, and cannot assist.", "had left")
    _require_up(helper, "Assist")
    if helper.acted and takes_turn:
        raise Refusal(f"Assisting takes a turn, and {helper.name} has acted this round already.", "had acted already")


def _require_able_to_assist(chance: Chance2d20) -> None:
    if chance.is_secret:
        raise Refusal("Nobody can assist a secret roll. Press Tell the table first.")
    if (leader := chance.roller).sheet.state.down:
        raise Refusal(f"{leader.name} is {leader.sheet.state}, so nobody can help with their roll.")
    _require_free_to_help(chance.giver, chance.in_fight)


def _take_turn(helper: Character[TwoD20], assist: Assist) -> Character[TwoD20]:
    _require_free_to_help(helper, assist.takes_turn)
    return replace(helper, acted=True) if assist.takes_turn else helper


Way: TypeAlias = WayToAnswer[TwoD20, TwoD20Rules]

REROLL: Way = WayToAnswer(
    "reroll", "Reroll", Reroll, _require_able_to_reroll, "{name} can still reroll {roll}.", _pay_fortune
)
# Momentum is charged with the roll's other transfers.
MOMENTUM: Way = WayToAnswer(
    "momentum", "Momentum", Spend, _require_able_to_spend, "{name} can still spend Momentum on {roll}."
)
# Someone who is down can still defend, which may undo the very blow that felled them.
DEFEND: Way = WayToAnswer(
    "defend", "Defend", Defence, lambda _: None, "{name} can still defend against {opponents}.", by_target=True
)
ASSIST: Way = WayToAnswer("assist", "Assist", Assist, _require_able_to_assist, pay=_take_turn, may_help=_may_assist)

WAYS = (REROLL, ASSIST, MOMENTUM, DEFEND)
