"""Playing one stored change again, on characters who may have changed. Each character's part stands alone."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.core.action import Action
from rules.core.change import Change, Entry, entries_of
from rules.core.character import Character, Subject
from rules.core.corrections import inputs_of
from rules.core.game import AnyGame, subjects_of
from rules.core.lines import shortened
from rules.core.outcome import AnyOutcome, Outcome
from rules.core.rewrites import PassedOver, Rewrite
from rules.core.rights import Actor
from rules.core.roll_answers import RollAnswer
from rules.dice.same_dice import SameDice
from rules.refusal import CannotReplay, Refusal
from rules.values import replace


class Played(NamedTuple):
    rewrite: Rewrite
    subjects: Mapping[int, Subject] = {}  # that took part, as they are after it
    used_answers: Sequence[RollAnswer] = ()


class _Attempt:
    """A try at a change. It begins with the rolls that the replay has left its actors owing."""

    def __init__(self, game: AnyGame, change: Change, action: Action, now: Mapping[int, Subject]) -> None:
        inputs, seed = inputs_of(change), f"{change.at} {change.number}"
        # What a GM amended is the GM's word. Someone whom Woundkeeper 2.0 forgot had the right when they acted.
        self.actor = Actor(change.actor.id if change.actor else "", change.by_gm or change.amended or not change.actor)
        # Dice of their own, so that an owed roll never takes one that the action had rolled.
        self._dice, self._owed_dice = SameDice(inputs.dice, seed), SameDice((), f"{seed} owed")
        self.outcome: AnyOutcome = Outcome(
            game, inputs.settings, subjects_of(action, now), self._dice, change.number, True, self.actor.gm
        )
        self._earlier = {entry.id: entry for entry in change.entries}
        for character in self.outcome.present(action.actors()):
            if not (character.retired or change.secret):  # the table would see a roll made for no reason
                self._make_new_rolls(character, {number for by, number in inputs.owed or () if by == character.id})

    def _make_new_rolls(self, character: Character, may_wait: set[int]) -> None:
        """Make each roll that they owe, apart from those that `may_wait`, since they acted with those owed."""
        rules, sheet = self.outcome.game.owed_rolls, character.sheet
        if not rules or may_wait.issuperset(sheet.owed_change_numbers()):
            return
        ctx = self.outcome.context(character)
        ctx.say("A correction left a roll owed, so the bot makes it first")
        ctx.dice = self._owed_dice
        while new := [at for at, number in enumerate(sheet.owed_change_numbers()) if number not in may_wait]:
            sheet = rules.make(sheet, new[0], ctx)
        ctx.dice = self._dice
        self.outcome.keep(replace(character, sheet=sheet))

    def entries(self) -> tuple[Entry, ...]:
        new_dice = self._dice.new_dice + self._owed_dice.new_dice
        return tuple(self._finished(entry, new_dice) for entry in entries_of(self.outcome))

    def _finished(self, entry: Entry, new_dice: Counter[int]) -> Entry:
        """Return the entry with what the replay added, still hiding from players whatever the earlier one hid."""
        earlier = self._earlier.get(entry.id, entry)
        return replace(
            entry,
            npc=entry.npc or earlier.npc,
            hidden=entry.hidden or earlier.hidden,
            new_dice=new_dice[entry.id],
        )


def play_again(
    game: AnyGame, old: Change, new: Change, action: Action, now: Mapping[int, Subject], then: Mapping[int, Subject]
) -> Played:
    """Play the action of `new` on the subjects as they are `now`. `then` has them as they were before `old`."""
    if any(agent not in now for agent in action.agents()):
        raise CannotReplay("A character who acted in one of those changes has been erased, so it cannot be replayed.")
    if game.owed_rolls and action.actors() and inputs_of(new).owed is None:
        new = replace(new, inputs=replace(inputs_of(new), owed=_rolls_owed(action.actors(), then)))
    attempt, refusal = _Attempt(game, new, action, now), None
    try:
        game.apply(attempt.outcome, action, attempt.actor)
    except CannotReplay:
        raise
    except Refusal as caught:
        refusal = caught
    passed_over = _passed_over(attempt.outcome)
    if refusal and not passed_over and len(action.agents()) == 1:  # such as a healer who is down
        [agent] = action.agents()
        passed_over = {agent: PassedOver(refusal, attempt.outcome.character(agent).sheet.state)}
    if refusal:  # what stands all the same are the owed rolls, and any characters that it made
        attempt = _Attempt(game, new, action, now)
        if creation := action.creation():
            game.apply(attempt.outcome, creation, attempt.actor)
        if not attempt.outcome.after:
            return Played(Rewrite(old, replace(new, status="dropped"), (), passed_over, refusal))
    outcome = attempt.outcome
    again = replace(
        new,
        status="live",
        title=outcome.title,
        shared_lines=shortened(outcome.shared_lines),
        secret_note=new.secret_note or all(entry.hidden for entry in new.entries),
        entries=attempt.entries(),
    )
    return Played(Rewrite(old, again, outcome.transfers, passed_over, refusal), outcome.after, outcome.used_answers)


def _rolls_owed(ids: Sequence[int], subjects: Mapping[int, Subject]) -> tuple[tuple[int, int], ...]:
    characters = (who for who in map(subjects.get, ids) if isinstance(who, Character))
    return tuple((who.id, number) for who in characters for number in who.sheet.owed_change_numbers())


def _passed_over(outcome: AnyOutcome) -> dict[int, PassedOver]:
    gone = Refusal("They are not in the campaign at that point.", "was not in the campaign")
    deleted = {id_: gone for id_, it in outcome.before.items() if it.deleted and id_ not in outcome.after}
    return {
        id_: PassedOver(refusal, outcome.character(id_).sheet.state)
        for id_, refusal in (deleted | outcome.passed_over).items()
        if isinstance(outcome.before[id_], Character)
    }
