"""An action's outcome in the making: its characters and scenes as they were and as they now are."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Generic, cast

from rules.core.action import Action
from rules.core.character import Character, Scene, Subject
from rules.core.context import RuleContext
from rules.core.lines import Audience, Line
from rules.core.mechanics import Mechanics
from rules.core.pools import Transfer
from rules.core.roll_answers import RollAnswer
from rules.core.stats import H, S
from rules.dice.expression import Expression
from rules.dice.rolling import Dice, Roll
from rules.refusal import Advice, CannotReplay, MomentPassed, Needless, Refusal
from rules.values import replace

REASONS_GIVEN = 3


@dataclass(eq=False)
class Outcome(Generic[S, H]):
    game: Mechanics[S, H]
    settings: H
    before: Mapping[int, Subject]
    dice: Dice
    change_number: int
    replaying: bool
    by_gm: bool  # a GM made the change, or has amended it
    after: dict[int, Subject] = field(default_factory=dict)  # without those who were passed over
    title: str = ""  # for a change that is about more than its characters: "A night passes"
    shared_lines: list[Line] = field(default_factory=list)  # such as the dice of an amount
    aside: bool = False  # told to the table, but no change: not kept in history
    secret: bool = False  # from the players, whoever it is about
    transfers: list[Transfer] = field(default_factory=list)  # that are due to and from the pools
    passed_over: dict[int, Refusal] = field(default_factory=dict)  # by character
    unmentioned: set[int] = field(default_factory=set)  # of a mob, whom the card does not tell of one by one
    used_answers: list[RollAnswer] = field(default_factory=list)
    as_played: Action | None = None  # to be stored: with its surroundings, and only as far as it was carried out
    _contexts: dict[int, RuleContext[H]] = field(default_factory=dict)

    def character(self, id_: int) -> Character[S]:
        """Return the character as it now stands, also if it is deleted or yet to be created."""
        subject = self.after.get(id_) or self.before.get(id_)
        if not isinstance(subject, Character):
            raise MomentPassed
        return cast(Character[S], subject)

    def present(self, ids: Iterable[int]) -> list[Character[S]]:
        """Return those of the characters who exist and have not been passed over. A replay may find some deleted."""
        characters = (self.character(id_) for id_ in ids if id_ in self.before and id_ not in self.passed_over)
        return [character for character in characters if not character.deleted]

    def scene(self, id_: int) -> Scene:
        subject = self.after.get(id_) or self.before.get(id_)
        if not isinstance(subject, Scene):
            raise MomentPassed
        return subject

    def context(self, character: Character) -> RuleContext[H]:
        if character.id not in self._contexts:
            self._contexts[character.id] = RuleContext(
                character.id,
                character.name,
                character.npc,
                self.dice,
                self.settings,
                self.change_number,
                self.replaying,
            )
        return self._contexts[character.id]

    def roll_for_all(self, amount: Expression) -> Roll:
        """Roll an amount once for all the targets, and show any dice at the top of the card."""
        roll = self.dice.amount(amount)
        if amount.has_dice:
            self.say_of_amount(f"Rolled {roll}", working=True)
        return roll

    @property
    def audience_of_amount(self) -> Audience:
        """A GM's amount is part of the targets' arithmetic, and a player's is their own."""
        return "sheet" if self.by_gm else "table"

    def say_of_amount(self, text: str, working: bool = False) -> None:
        self.shared_lines.append(Line(text, self.audience_of_amount, working=working))

    def tell_the_table(self, text: str) -> None:
        self.shared_lines.append(Line(text, "table"))

    def keep(self, subject: Subject) -> None:
        self.after[subject.id] = subject

    @contextmanager
    def part_of(self, character: Character) -> Iterator[None]:
        """Pass the character over if there is nothing to do for them, or in a replay if their part no longer fits."""
        try:
            yield
        except Refusal as refusal:
            if isinstance(refusal, CannotReplay) or not (self.replaying or isinstance(refusal, Needless)):
                raise
            self.passed_over[character.id] = refusal

    def update_characters(
        self, ids: Iterable[int], revision: Callable[[Character[S], RuleContext[H]], Character[S]]
    ) -> None:
        """Change each character, living or dead. Refuse if there was nothing to do for any of them."""
        characters = self.present(ids)
        for character in characters:
            with self.part_of(character):
                self.keep(revision(self.character(character.id), self.context(character)))
        self.require_any(characters)

    def require_any(self, characters: Sequence[Character]) -> None:
        """Refuse if all of these were passed over."""
        if all(who.id in self.passed_over for who in characters):
            raise _nothing_to_do([self.passed_over[who.id] for who in characters])

    def update_sheets(self, ids: Iterable[int], rule: Callable[[S, RuleContext[H]], S]) -> None:
        """Apply a rule to the sheet of each living character."""
        self.update_characters(ids, lambda character, ctx: replace(character, sheet=rule(living(character), ctx)))


AnyOutcome = Outcome[Any, Any]


def living(character: Character[S]) -> S:
    """Return the sheet of a character who is alive and has not retired."""
    if character.retired:
        raise Needless(
            f"{character.name} has retired. A GM brings them back with /character set stat: state value: up.",
            "had retired",
        )
    if character.sheet.dead:
        raise Needless(
            f"{character.name} is Dead. A GM can change that with /undo, or /character set stat: state.", "was Dead"
        )
    return character.sheet


def _nothing_to_do(reasons: list[Refusal]) -> Refusal:
    if not reasons:
        return Refusal("None of those characters is in the campaign at that point.", "was not in the campaign")
    lines = [str(reason) for reason in reasons[:REASONS_GIVEN]]
    if len(reasons) > REASONS_GIVEN:
        lines.append(f"The same goes for {len(reasons) - REASONS_GIVEN} more.")
    return (Advice if isinstance(reasons[0], Advice) else Refusal)("\n".join(lines))
