"""A change in the making: verbs applied to several characters, all or nothing."""

from collections.abc import Callable, Sequence

from rules import limits
from rules.casting import Part
from rules.change import Entry
from rules.character import Character
from rules.clock import Step
from rules.dice import Dice
from rules.games import AnySheet
from rules.move import Check, Move
from rules.readout import State
from rules.refusal import Advice, Needless, Refusal
from rules.settings import Settings
from rules.sheet import Sheet
from rules.words import counted, listed

Verb = Callable[[Sheet, Move], Sheet]
Revision = Callable[[Character, Move], Character]

LINES_KEPT = 12
REASONS_GIVEN = 3


class Draft:
    def __init__(self, number: int, dice: Dice, settings: Settings, gm: bool) -> None:
        self.number, self.dice, self.settings, self.gm = number, dice, settings, gm
        self.caption = ""
        self.moves: dict[int, Move] = {}
        self.passed_over: list[Character] = []
        self._before: dict[int, Character] = {}
        self._after: dict[int, Character] = {}

    def _move_of(self, character: Character) -> Move:
        return self.moves.get(character.id) or Move(
            character.name, self.dice, self.settings, self.number, character.npc, self.gm
        )

    def revise(self, characters: Sequence[Character], revision: Revision) -> None:
        """Change each character, living or dead. Refuse if there was nothing to do for any of them."""
        reasons = []
        for character in characters:
            move = self._move_of(character)
            try:
                after = revision(self._after.get(character.id, character), move)
            except Needless as reason:
                reasons.append(reason)
                self.passed_over.append(character)
            else:
                self._keep(character, after, move)
        if reasons and len(reasons) == len(characters):
            kind = Advice if isinstance(reasons[0], Advice) else Refusal
            more = [f"The same goes for {len(reasons) - REASONS_GIVEN} more."] * (len(reasons) > REASONS_GIVEN)
            raise kind("\n".join([*map(str, reasons[:REASONS_GIVEN]), *more]))

    def play(self, characters: Sequence[Character], verb: Verb) -> None:
        """A move in play, which the dead take no part in."""
        self.revise(characters, lambda character, move: character.but(sheet=verb(living(character), move)))

    def create(self, parts: Sequence[Part], last_id: int, make: Callable[[Move], AnySheet]) -> None:
        for number, (name, owner, hidden) in enumerate(parts, start=last_id + 1):
            move = Move(name, self.dice, self.settings, self.number, owner is None, self.gm, "joins")
            made = Character(id=number, name=name, owner=owner, npc=move.npc, hidden=hidden, sheet=make(move))
            self._keep(made.but(deleted=True), made, move)

    def check(self, characters: Sequence[Character], check: Check) -> None:
        """A check is a plain roll: it changes nobody, so there is nothing to keep or undo."""
        for what, number in check._asdict().items():
            limits.within(what, number or 0)
        self.play(characters, lambda sheet, move: sheet.check(check, move))
        for move in self.moves.values():
            move.aside = True

    def tend(self, healer: Character, patients: Sequence[Character], outcome: str | None) -> None:
        living(healer)

        def tend_one(patient: Character, move: Move) -> Character:
            living(patient).require_hurt(move)
            own = patient.id == healer.id
            carer, effort = (patient, move) if own else (self._after.get(healer.id, healer), self._move_of(healer))
            try:
                sheet, health = carer.sheet.tend(outcome, effort)
            except Needless as reason:  # the healer's trouble is no reason to pass over a patient
                raise Refusal(str(reason)) from None
            self._keep(healer, carer.but(sheet=sheet), effort)
            return patient.but(sheet=(sheet if own else patient.sheet).be_tended(health, move))

        self.revise(patients, tend_one)

    def pass_rounds(self, characters: Sequence[Character], count: int) -> None:
        """Stop, for everyone, after the first round that leaves a roll owed."""
        limits.within("the number of rounds", count, 1, limits.ROUNDS)
        _refuse_owed_rolls(characters)
        self.play(characters, lambda sheet, _: sheet)
        sheets: dict[int, Sheet] = {key: character.sheet for key, character in self._after.items()}
        busy, passed = list(sheets), 0
        while passed < count and not any(sheets[key].owed_marks() for key in busy):
            after = {key: sheets[key].next_round(self.moves[key]) for key in busy}
            busy = [key for key in busy if after[key] is not sheets[key]]
            sheets |= after
            passed += 1
        self._after = {key: character.but(sheet=sheets[key]) for key, character in self._after.items()}
        self.caption = "A round passes" if count == 1 else f"{counted(count, 'round')} pass"
        if passed < count:
            self.caption = f"{passed} of {self.caption}, then a roll is owed"

    def pass_time(self, characters: Sequence[Character], step: Step) -> None:
        _refuse_owed_rolls(characters)
        if dying := [character.name for character in characters if character.sheet.state is State.DYING]:
            raise Refusal(
                f"Only rounds pass for someone Dying: {listed(dying, most=8)}. "
                "Play it out with /time round, or use /heal kind: stabilise."
            )
        self.caption = step.caption
        self.play(characters, lambda sheet, move: sheet.pass_time(step, move))

    def entries(self) -> tuple[Entry, ...]:
        self.dice.refuse_leftovers()
        return tuple(
            Entry(self._before[key], self._after[key], move.headline, move.towards, _shortened(move.lines))
            for key, move in self.moves.items()
        )

    def _keep(self, before: Character, after: Character, move: Move) -> None:
        self._before.setdefault(before.id, before)
        self._after[before.id] = after
        self.moves[before.id] = move


def living(character: Character) -> Sheet:
    if character.sheet.dead:
        raise Needless(f"{character.name} is Dead. A GM can change that with /undo, or /character set stat: state.")
    return character.sheet


def _refuse_owed_rolls(characters: Sequence[Character]) -> None:
    if owing := [character.name for character in characters if character.sheet.owed_marks()]:
        raise Refusal(
            f"Time waits for the roll owed by {listed(owing, most=8)}. Press Roll on the card, or use /resist."
        )


def _shortened(lines: list[str]) -> tuple[str, ...]:
    """A hundred rounds of bleeding keep their beginning and their end."""
    return tuple(lines if len(lines) <= LINES_KEPT else [*lines[:3], "…", *lines[4 - LINES_KEPT :]])
