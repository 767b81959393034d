"""Attacks and checks as the table answers them: rerolls, assists, defences and spent Momentum.

An answer that a replay leaves without its cause is not used, and its price comes back.
"""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from rules.actions.attack import Attack, Attempt, begin_attempts, land_blows, roll_damage
from rules.actions.rolls import Check, check_with
from rules.core.character import Character
from rules.core.context import Test
from rules.core.outcome import Outcome
from rules.core.roll_answers import Answerable, OpenRoll, RollAnswer
from rules.games.two_d20.answers import Assist, Defence, DiceOfRoll, Reroll, Spend, Terms
from rules.games.two_d20.checks import Result, count_successes, headline_of, number_of_dice, roll_d20s
from rules.games.two_d20.momentum import buy_dice, damage_dice, earn, spend_on_hit
from rules.games.two_d20.sheet import Context, TwoD20, TwoD20Rules
from rules.games.two_d20.ways_to_answer import ASSIST, DEFEND, MOMENTUM, REROLL, Way
from rules.text.words import listed
from rules.values import replace

Outcome2d20 = Outcome[TwoD20, TwoD20Rules]
Given = TypeVar("Given", bound=RollAnswer)


def _answers(action: Answerable, kind: type[Given], roller: int) -> list[Given]:
    return [it for it in action.answers if isinstance(it, kind) and it.roller == roller]


def _terms_of_roll(outcome: Outcome2d20, action: Answerable) -> Terms:
    rule = outcome.settings.momentum
    return Terms(0 if rule == "off" else action.pools, rule == "flat")


def _leave_open(ctx: Context, way: Way, dice: DiceOfRoll | None = None, under_more: bool = False) -> None:
    so_far = ctx.open_roll or OpenRoll()
    details = so_far.details | dice.as_details() if dice else so_far.details
    rare = (*so_far.under_more, way.key) if under_more else so_far.under_more
    ctx.open_roll = OpenRoll((*so_far.kinds, way.key), rare, details)


def _use_reroll(outcome: Outcome2d20, action: Answerable, roller: Character[TwoD20]) -> Reroll | None:
    if not (reroll := next(iter(_answers(action, Reroll, roller.id)), None)):
        return None
    if reroll.paid_with_roll:
        if not roller.sheet.fortune:
            return None
        outcome.keep(replace(roller, sheet=replace(roller.sheet, fortune=roller.sheet.fortune - 1)))
    outcome.used_answers.append(reroll)
    return reroll


def _make_test(outcome: Outcome2d20, action: Answerable, test: Test, id_: int) -> Result:
    """Buy the dice, roll them, reroll those that Fortune was spent on, and count the successes with any help."""
    roller = outcome.character(id_)
    ctx = outcome.context(roller)
    buy_dice(outcome, roller, number_of_dice(test.dice), _terms_of_roll(outcome, action))
    rolls = roll_d20s(test, ctx)
    if reroll := _use_reroll(outcome, action, roller):
        new = dict(zip(reroll.places, reroll.rolls, strict=False))
        ctx.show_working(
            f"1 Fortune rerolls the {listed(str(roll.total) for at, roll in enumerate(rolls) if at in new)}"
        )
        rolls = [new.get(at, roll) for at, roll in enumerate(rolls)]
    assists = _answers(action, Assist, roller.id)[:1]
    outcome.used_answers += assists
    result = count_successes(roller.sheet, test, rolls, ctx, helped=sum(it.successes for it in assists))
    if result.has_own_success and not assists:
        _leave_open(ctx, ASSIST, under_more=result.passed)
    if not reroll:
        _leave_open(ctx, REROLL, DiceOfRoll(tuple(roll.total for roll in rolls), result.failed))
    return result


def passes_test(outcome: Outcome2d20, action: Answerable, roller: Character, test: Test) -> bool:
    """Make a test that nobody opposes, and bank its Momentum."""
    result = _make_test(outcome, action, test, roller.id)
    outcome.context(roller).headline = headline_of(result)
    earn(outcome, roller, result.momentum, _terms_of_roll(outcome, action))
    return result.passed


def check(outcome: Outcome2d20, action: Check) -> None:
    check_with(outcome, action, partial(passes_test, outcome, action))


def attack(outcome: Outcome2d20, action: Attack) -> None:
    attempts = begin_attempts(outcome, action)
    made = dict.fromkeys(action.agents(), 0)  # the Momentum of each attacker's test
    for attempt in attempts:
        if attempt.test:
            result = _make_test(outcome, action, attempt.test, attempt.attacker.id)
            made[attempt.attacker.id] = result.momentum
            if not result.passed:
                attempt.hit = []
    lost = dict.fromkeys(made, 0)  # to the best defence
    for target in outcome.present(action.targets):
        hits = [attempt for attempt in attempts if target.id in attempt.hit]
        if hits and not (target.sheet.state.down or target.retired or target.mob_key):
            defended = _defend(outcome, action, target, hits, made)
            for id_ in (attempt.attacker.id for attempt in hits):
                lost[id_] = max(lost[id_], min(made[id_], defended))
    for attempt in attempts:
        attacker = attempt.attacker
        kept = made[attacker.id] - lost[attacker.id]
        if lost[attacker.id]:
            outcome.context(attacker).show_working(f"Keeps {kept} Momentum after the defence")
        earn(outcome, attacker, kept, _terms_of_roll(outcome, action))
        roll_damage(outcome, action, attempt)
        if attempt.blow:
            _spend(outcome, action, attempt)
    land_blows(outcome, action, attempts)


def _defend(
    outcome: Outcome2d20, action: Attack, target: Character[TwoD20], hits: Sequence[Attempt], made: dict[int, int]
) -> int:
    """Set the target's one defence against each of the hits, and return the Momentum that it made."""
    if not (defence := next(iter(_answers(action, Defence, target.id)), None)):
        _leave_open(outcome.context(target), DEFEND)
        return 0
    outcome.used_answers.append(defence)
    ctx, terms = outcome.context(target), defence.terms or _terms_of_roll(outcome, action)
    buy_dice(outcome, target, len(defence.rolls), terms, defence.number)
    result = count_successes(target.sheet, Test(defence.score, focus=defence.focus), defence.rolls, ctx, "Defence")
    outcome.keep(
        replace(target, sheet=replace(target.sheet, last_defence_score=defence.score, last_defence_focus=defence.focus))
    )
    for attempt in hits:
        if result.momentum > made[attempt.attacker.id]:
            attempt.hit.remove(target.id)
    if result.passed and any(target.id in attempt.hit for attempt in hits):
        ctx.show_working("A hit lands unless the defence has more Momentum")
    if lost := min(result.momentum, max(made[attempt.attacker.id] for attempt in hits)):
        ctx.show_working(f"Keeps {result.momentum - lost} Momentum after the attack")
    earn(outcome, target, result.momentum - lost, terms)
    return result.momentum


def _spend(outcome: Outcome2d20, action: Attack, attempt: Attempt) -> None:
    dice = damage_dice(attempt)
    fresh_starts = (it for it in action.answers if isinstance(it, Reroll | Assist) and it.of_a_miss)
    since = max((it.number for it in fresh_starts if it.roller == attempt.attacker.id), default=0)
    for spend in (it for it in _answers(action, Spend, attempt.attacker.id) if it.number >= since):
        if dice.blanks or not spend.rerolls_blanks:
            outcome.used_answers.append(spend)
            dice = spend_on_hit(outcome, spend, spend.terms or _terms_of_roll(outcome, action), attempt, dice)
    if not action.offered:  # a friend accepted the blow as it was offered
        blanks = DiceOfRoll(blanks=dice.blanks, blanks_known=not dice.unknown)
        _leave_open(outcome.context(attempt.attacker), MOMENTUM, blanks)
