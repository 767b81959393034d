"""Replaying history from a corrected change, with the same dice and the settings of the day."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.core.change import STANDING, Change, Entry
from rules.core.character import Character, Subject
from rules.core.corrections import action_of, inputs_of
from rules.core.fields import with_fields
from rules.core.game import AnyGame
from rules.core.playing_again import play_again
from rules.core.rewrites import PassedOver, Rewrite
from rules.core.roll_answers import Answerable, RollAnswer
from rules.refusal import CannotReplay, Refusal
from rules.text.words import listed
from rules.values import replace

Subjects = dict[int, Subject]


class Replayed(NamedTuple):
    subjects: Subjects  # as they are at the end
    rewrites: dict[int, Rewrite]  # by number, of each change that was played again or taken out


def replay(game: AnyGame, now: Mapping[int, Subject], history: Sequence[Change], revised: Sequence[Change]) -> Replayed:
    """Play `history` again, with each of `revised` in the place of the stored change of its number.

    `history` is oldest first, and has the roll of each answer in it. `now` holds all their subjects.
    """
    start, recorded = _rewind(now, history)
    unpaid: dict[int, Refusal] = {}
    while True:
        run = _Run(game, history, revised, dict(start), unpaid)
        try:
            for change in history:
                run.take(change, *recorded[change.number])
        except _Unpaid as found:
            # Its roll has been played with it by now, so everything is played once more without it.
            unpaid[found.number] = found.refusal
        else:
            return Replayed(run.subjects, run.rewrites)


def _rewind(
    now: Mapping[int, Subject], changes: Sequence[Change]
) -> tuple[Subjects, dict[int, tuple[Subjects, Subjects]]]:
    """Return each subject before its first part in these changes, and each change's subjects before and after it."""
    subjects, recorded = dict(now), {}
    for change in reversed(changes):
        entries = [it for it in change.entries if not change.answer or it.id == change.answer.by]
        after = {entry.id: subjects[entry.id] for entry in entries}
        if change.status == "live":
            subjects |= {entry.id: with_fields(subjects[entry.id], entry.before) for entry in entries}
        recorded[change.number] = ({id_: subjects[id_] for id_ in after}, after)
    return subjects, recorded


class _Unpaid(Exception):
    """An answer whose giver can no longer pay for it."""

    def __init__(self, number: int, refusal: Refusal) -> None:
        self.number, self.refusal = number, refusal


class _Run:
    """One pass through the history, without the answers that are known to be unpaid."""

    def __init__(
        self,
        game: AnyGame,
        history: Sequence[Change],
        revised: Sequence[Change],
        subjects: Subjects,
        unpaid: Mapping[int, Refusal],
    ) -> None:
        self.subjects, self.rewrites = subjects, dict[int, Rewrite]()
        self._game, self._history, self._unpaid = game, history, unpaid
        self._revised = {change.number: change for change in revised}
        self._used_answers: dict[int, list[RollAnswer]] = {}  # by the number of each roll that was played again
        in_doubt = (it for it in history if it.status == "dropped" or it.number in unpaid)
        self._rolls_in_doubt = {it.correction.root for it in in_doubt if it.correction}

    def take(self, old: Change, before: Subjects, after: Subjects) -> None:
        """Take the next change. `before` and `after` are its subjects as history has them."""
        new = self._revised.get(old.number, old)
        if new.status not in STANDING:
            self._take_out(Rewrite(old, new))
        elif new.answer:
            self._pay(old, new, new.answer)
        elif self._is_as_it_was(old, before):
            self.subjects |= after
        else:
            self._play(old, new, before)

    def _is_as_it_was(self, change: Change, before: Subjects) -> bool:
        if change.status != "live" or change.number in self._revised or change.number in self._rolls_in_doubt:
            return False
        return all(self.subjects[id_] == subject for id_, subject in before.items())

    def _take_out(self, rewrite: Rewrite) -> None:
        _refuse_if_needed_later(rewrite.old, self._history)
        self.rewrites[rewrite.old.number] = rewrite
        self._used_answers[rewrite.old.number] = []

    def _play(self, old: Change, new: Change, before: Subjects) -> None:
        action = action_of(new)
        if isinstance(action, Answerable) and self._unpaid:
            action = replace(action, answers=tuple(it for it in action.answers if it.number not in self._unpaid))
        rewrite, subjects, used_answers = play_again(self._game, old, new, action, self.subjects, before)
        # An amendment or an answer that leaves nothing to play is a mistake of its own.
        if rewrite.refusal and old.number in self._revised and old.status == "live" and inputs_of(new).amended:
            raise rewrite.refusal
        if rewrite.new.status == "dropped":
            self._take_out(rewrite)
            return
        self.subjects |= subjects
        self.rewrites[old.number], self._used_answers[old.number] = rewrite, list(used_answers)

    def _pay(self, old: Change, new: Change, answer: RollAnswer) -> None:
        """Charge the giver of an answer at the time that it was given, unless its roll has no use for it."""
        giver = self.subjects[answer.by]
        way = next((it for it in self._game.answers if isinstance(answer, it.stored_as)), None)
        if not (isinstance(giver, Character) and way):
            raise CannotReplay(f"Change {old.number} is an answer that nobody could have given.")
        if old.number in self._unpaid or not self._was_used(old, answer):
            unused = Refusal("That roll can no longer be answered in that way.", answer.IF_UNUSED)
            refusal = self._unpaid.get(old.number, unused)
            passed_over = {giver.id: PassedOver(refusal, giver.sheet.state)}
            self.rewrites[old.number] = Rewrite(old, replace(new, status="dropped"), (), passed_over, refusal)
            return
        try:
            paid = way.pay(giver, answer)
        except Refusal as refusal:
            raise _Unpaid(old.number, refusal) from None
        self.subjects[giver.id] = paid
        entries = tuple(_with_price(it, giver, paid) if it.id == giver.id else it for it in new.entries)
        self.rewrites[old.number] = Rewrite(old, replace(new, status="live", entries=entries))

    def _was_used(self, change: Change, answer: RollAnswer) -> bool:
        assert change.correction
        used = self._used_answers.get(change.correction.root)
        return change.status == "live" if used is None else answer in used


def _with_price(entry: Entry, before: Character, after: Character) -> Entry:
    takes_their_turn = after.acted and not before.acted
    return replace(entry.with_fields_of(before, after), moved_on="turn" if takes_their_turn else None)


def _refuse_if_needed_later(change: Change, history: Sequence[Change]) -> None:
    """Refuse to take out a creation that later changes stand on. A secret one is no hindrance to a public one."""
    created = {entry.id: entry.name or "the scene" for entry in change.entries if entry.before.get("deleted")}
    if not created or change.status != "live":
        return
    for other in history:
        if other.status == "live" and other.number > change.number and (other.is_public or not change.is_public):
            needed = [created[entry.id] for entry in other.entries if entry.id in created]
            if needed:
                raise CannotReplay(
                    f"That change created {listed(needed, most=4)}. Later changes depend on it, such as change "
                    f"{other.number}. Undo those first, or use /character delete, /scene end or /fight end."
                )
