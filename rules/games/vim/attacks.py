"""An attack, whose goal is its own or else each target's defence."""

from rules.actions.attack import Attack, Attempt, begin_attempts, deal_blows
from rules.core.character import Character
from rules.core.outcome import Outcome, living
from rules.games.vim.checks import total_of
from rules.games.vim.sheet import Vim, VimRules
from rules.refusal import Refusal


def attack(outcome: Outcome[Vim, VimRules], action: Attack) -> None:
    attempts = begin_attempts(outcome, action)
    defending: dict[int, Character[Vim]] = {}
    for attempt in attempts:
        if not attempt.test:
            continue
        attacker = outcome.character(attempt.attacker.id)
        total = total_of(attacker.sheet, attempt.test, outcome.context(attacker))
        if attempt.test.difficulty is None:
            targets = _with_a_defence(outcome, attempt)
            attempt.hit = [who.id for who in targets if total >= who.sheet.defence]
            defending |= {who.id: who for who in targets}
        elif total < attempt.test.difficulty:
            attempt.hit = []
    for target in defending.values():  # among their own lines, since an NPC's defence is secret
        outcome.context(target).show_working(f"Defence {target.sheet.defence}")
    deal_blows(outcome, action, attempts)


def _with_a_defence(outcome: Outcome[Vim, VimRules], attempt: Attempt) -> list[Character[Vim]]:
    """Return the attempt's living targets, or refuse if one has no defence to be its goal."""
    for target in outcome.present(attempt.hit):
        with outcome.part_of(target):
            if not living(target).defence:
                raise Refusal(
                    f"{attempt.attacker.name}'s {attempt.weapon.name} is rolled against a goal, and {target.name} has "
                    "no defence. Give a difficulty in the attack's form or command. "
                    "To save a defence, use /character set stat: defence.",
                    "had no defence",
                )
    return outcome.present(attempt.hit)
