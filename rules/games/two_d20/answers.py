"""Attacks and checks as the table answers them: rerolls, defences and spent Momentum.

An answer that a replay leaves without its cause or its price is passed over, and costs nothing.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from rules.actions.attack import Attack, Attempt, begin_attempts, land_blows, roll_damage
from rules.actions.rolls import Check, check_with
from rules.core.character import Character
from rules.core.context import Test
from rules.core.outcome import Outcome
from rules.core.roll_answers import Answerable, AnswerKind, Defence, OpenRoll, Reroll, Spend
from rules.games.two_d20.checks import Result, count_successes, headline_of, number_of_dice, roll_d20s
from rules.games.two_d20.momentum import Purse, damage_dice, spend_on_hit
from rules.games.two_d20.sheet import TwoD20, TwoD20Rules
from rules.refusal import Needless
from rules.text.words import listed
from rules.values import replace

Outcome2d20 = Outcome[TwoD20, TwoD20Rules]
Given = TypeVar("Given", Reroll, Spend, Defence)


def _answers(action: Answerable, kind: type[Given], by: int) -> list[tuple[int, Given]]:
    return [(place, it) for place, it in enumerate(action.answers) if isinstance(it, kind) and it.by == by]


@contextmanager
def _using(outcome: Outcome2d20, place: int) -> Iterator[None]:
    """Mark an answer as used, or else note why it could not be."""
    try:
        yield
    except Needless as reason:
        outcome.unused_answers[place] = str(reason)
    else:
        del outcome.unused_answers[place]


def _begin(outcome: Outcome2d20, action: Answerable) -> None:
    outcome.unused_answers = dict.fromkeys(range(len(action.answers)), "That roll can no longer be answered so.")


def _leave_open(outcome: Outcome2d20, character: Character, kind: AnswerKind) -> OpenRoll:
    ctx = outcome.context(character)
    open_roll = ctx.open_roll or OpenRoll()
    ctx.open_roll = replace(open_roll, kinds=(*open_roll.kinds, kind))
    return ctx.open_roll


def _make_test(outcome: Outcome2d20, action: Answerable, test: Test, purse: Purse) -> Result:
    """Buy the dice, roll them, reroll those that Fortune was spent on, and count the successes."""
    ctx, roller = outcome.context(purse.roller), outcome.character(purse.roller.id)
    purse.buy_dice(number_of_dice(test.dice))
    rolls, rerolled = roll_d20s(test, ctx), False
    for place, reroll in _answers(action, Reroll, roller.id)[:1]:
        with _using(outcome, place):
            if not roller.sheet.fortune:
                raise Needless(f"A reroll costs 1 Fortune, and {roller.name} had none at the time of that roll.")
            outcome.keep(replace(roller, sheet=replace(roller.sheet, fortune=roller.sheet.fortune - 1)))
            new = dict(zip(reroll.places, reroll.rolls, strict=False))
            ctx.say(f"1 Fortune rerolls the {listed(str(roll.total) for at, roll in enumerate(rolls) if at in new)}")
            rolls, rerolled = [new.get(at, roll) for at, roll in enumerate(rolls)], True
    result = count_successes(roller.sheet, test, rolls, ctx)
    if roller.sheet.fortune and not rerolled:
        open_roll = _leave_open(outcome, roller, AnswerKind.REROLL)
        ctx.open_roll = replace(open_roll, d20s=tuple(roll.total for roll in rolls), failed=result.failed)
    purse.surplus = result.momentum
    return result


def check(outcome: Outcome2d20, action: Check) -> None:
    def passes(character: Character, test: Test) -> bool:
        result = _make_test(outcome, action, test, purse := Purse(outcome, action.scene, character))
        outcome.context(character).headline = headline_of(result)
        purse.bank()
        return result.passed

    _begin(outcome, action)
    check_with(outcome, action, passes)


def attack(outcome: Outcome2d20, action: Attack) -> None:
    _begin(outcome, action)
    attempts = begin_attempts(outcome, action)
    purses = {it.attacker.id: Purse(outcome, action.scene, it.attacker) for it in attempts}
    for attempt in attempts:
        if attempt.test and not _make_test(outcome, action, attempt.test, purses[attempt.attacker.id]).passed:
            attempt.hit = []

    earned = {id_: purse.surplus for id_, purse in purses.items()}
    for target in outcome.present(action.targets):
        hits = [attempt for attempt in attempts if target.id in attempt.hit]
        if hits and not target.sheet.state.down:
            defended = _defend(outcome, action, target, hits, earned)
            for purse in (purses[attempt.attacker.id] for attempt in hits):
                purse.surplus = min(purse.surplus, max(0, earned[purse.roller.id] - defended))

    for attempt in attempts:
        purse = purses[attempt.attacker.id]
        if lost := earned[attempt.attacker.id] - purse.surplus:
            outcome.context(attempt.attacker).say(f"Loses {lost} Momentum to the defence")
        roll_damage(outcome, action, attempt)
        if attempt.blow:
            _spend(outcome, action, attempt, purse)
        purse.bank()
    land_blows(outcome, action, attempts)


def _defend(
    outcome: Outcome2d20, action: Attack, target: Character[TwoD20], hits: Sequence[Attempt], earned: dict[int, int]
) -> int:
    """Set the target's one defence against each of the hits, and return the Momentum that it made."""
    for place, defence in _answers(action, Defence, target.id)[:1]:
        with _using(outcome, place):
            ctx, purse = outcome.context(target), Purse(outcome, action.scene, target)
            purse.buy_dice(len(defence.rolls))
            result = count_successes(
                target.sheet, Test(defence.score, focus=defence.focus), defence.rolls, ctx, "Defence"
            )
            sheet = replace(target.sheet, defence_score=defence.score, defence_focus=defence.focus)
            outcome.keep(replace(target, sheet=sheet))
            for attempt in hits:
                if result.momentum > earned[attempt.attacker.id]:
                    attempt.hit.remove(target.id)
            if result.passed and any(target.id in attempt.hit for attempt in hits):
                ctx.say("A hit lands unless the defence has more Momentum")
            purse.surplus = max(0, result.momentum - max(earned[attempt.attacker.id] for attempt in hits))
            purse.bank()
            return result.momentum
    _leave_open(outcome, target, AnswerKind.DEFEND)
    return 0


def _spend(outcome: Outcome2d20, action: Attack, attempt: Attempt, purse: Purse) -> None:
    ctx, dice = outcome.context(attempt.attacker), damage_dice(attempt)
    for place, spend in _answers(action, Spend, attempt.attacker.id):
        with _using(outcome, place):
            dice = spend_on_hit(spend, attempt, dice, purse, ctx)
    if purse.can_spend:
        open_roll = _leave_open(outcome, attempt.attacker, AnswerKind.MOMENTUM)
        ctx.open_roll = replace(open_roll, surplus=purse.surplus, blanks=dice.blanks, blanks_known=not dice.unknown)
