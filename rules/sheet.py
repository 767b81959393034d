"""The verbs and readouts of every rule set. A verb that a game lacks refuses, and names what the game has."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from typing import Annotated, Any, ClassVar, NamedTuple, NoReturn, Self

import msgspec
from msgspec import Meta

from rules import limits, typed
from rules.clock import DAY, Step
from rules.move import Check, Hit, Move
from rules.readout import Figure, Forecast, Offer, State, Track
from rules.refusal import MomentPassed, Needless, Refusal
from rules.settings import COMMON, Settings
from rules.words import adjusted, listed


class Tip(NamedTuple):
    """A line of /help."""

    command: str
    does: str
    gm_only: bool = False


class Sheet(
    msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="rules"
):
    soak: limits.Number = 0
    dead: bool = False
    conditions: limits.Labels = ()
    clock: Annotated[int, Meta(ge=0, le=DAY - 1)] = 0  # minutes since the last day-end

    TITLE: ClassVar[str]
    TIPS: ClassVar[tuple[Tip, ...]]
    STATS: ClassVar[tuple[str, ...]]  # what `correct` can set
    STATES: ClassVar[tuple[str, ...]]  # what a GM can set
    SETTINGS: ClassVar[tuple[str, ...]]
    HEAL_KINDS: ClassVar[tuple[str, ...]]
    DAMAGE_KINDS: ClassVar[tuple[str, ...]] = ()
    WOUND_KINDS: ClassVar[tuple[str, ...]] = ()
    WOUND_NAMES: ClassVar[tuple[str, ...]] = ()
    STRESS_NAMES: ClassVar[tuple[str, ...]] = ()
    CONDITION_NAMES: ClassVar[tuple[str, ...]] = ()
    STAT_ALIASES: ClassVar[Mapping[str, str]] = {}

    @classmethod
    def settings(cls) -> tuple[str, ...]:
        return (*COMMON, *cls.SETTINGS)

    def but(self, **changes: Any) -> Self:
        return msgspec.structs.replace(self, **changes)

    def validate(self) -> None:
        """Hold each field to its declared range. A rule set adds what must hold between fields."""
        for field, low, high in _ranges(type(self)):
            if not low <= (value := getattr(self, field)) <= high:
                limits.within(field.replace("_", " "), value, low, high)

    # Readouts

    @property
    def state(self) -> State:
        raise NotImplementedError

    def tracks(self) -> list[Track]:
        raise NotImplementedError

    def figures(self) -> list[Figure]:
        raise NotImplementedError

    def afflictions(self) -> dict[str, list[str]]:
        """Named wounds, conditions and the like, under their headings."""
        raise NotImplementedError

    def stats(self) -> dict[str, str]:
        """The value of each of `STATS`."""
        raise NotImplementedError

    def summary(self) -> str:
        """The stats that no track or figure shows."""
        raise NotImplementedError

    def forecast(self, settings: Settings) -> Forecast:
        raise NotImplementedError

    def cures(self) -> list[str]:
        """What `treat` can remove by name."""
        raise NotImplementedError

    def held_conditions(self) -> list[str]:
        return list(self.conditions)

    def owed_marks(self) -> list[int]:
        """The change that gave rise to each owed roll, oldest first."""
        return []

    def describe_owed(self, mark: int) -> list[str]:
        """An owed roll's goal and odds."""
        raise NotImplementedError

    def offers(self) -> list[Offer]:
        """The open next steps, other than owed rolls."""
        return []

    def perils(self, before: Self) -> dict[str, Fraction]:
        """The chance of each thing that /odds reports, given that a hit turned `before` into this sheet."""
        raise NotImplementedError

    # Verbs

    def damage(self, hit: Hit, move: Move) -> Self:
        raise NotImplementedError

    def heal(self, amount: int, kind: str | None, move: Move) -> Self:
        raise NotImplementedError

    def treat(self, kind: str | None, move: Move) -> Self:
        """/heal with no amount."""
        raise NotImplementedError

    def stress_check(self, chosen: str | None, move: Move) -> Self:
        raise NotImplementedError

    def lasting_wound(self, name: str | None, new: bool, kind: str | None, move: Move) -> Self:
        raise NotImplementedError

    def come_back(self, how: str | None, party: Mapping[str, "Sheet"], move: Move) -> Self:
        """/undefeated."""
        raise NotImplementedError

    def check(self, check: Check, move: Move) -> Self:
        raise NotImplementedError

    def pass_time(self, step: Step, move: Move) -> Self:
        raise NotImplementedError

    def correct(self, stat: str, text: str, move: Move) -> Self:
        """Set one of `STATS`, with no injury or roll set off."""
        raise NotImplementedError

    def set_state(self, state: str, move: Move) -> Self:
        raise NotImplementedError

    def next_round(self, move: Move) -> Self:
        return self

    def accept(self, verb: str, mark: int, move: Move) -> Self:
        """Take up an offer."""
        raise MomentPassed

    def resist(self, mark: int | None, move: Move) -> Self:
        """Make the owed roll with this mark, or else the oldest."""
        self.lacks("roll to resist", "/check rolls a test, and /undefeated is the way back from a defeat.")

    def is_tending(self, kind: str | None) -> bool:
        """Whether /heal with this kind and no amount is one character tending another."""
        return False

    def tend(self, outcome: str | None, move: Move) -> tuple[Self, int]:
        """The healer's part: their sheet after it, and the health that they restore."""
        raise NotImplementedError

    def require_hurt(self, move: Move) -> None:
        if self.state is State.UNHURT:
            raise Needless(f"{move.name} is Unhurt, so there is nothing to tend.")

    def be_tended(self, health: int, move: Move) -> Self:
        raise NotImplementedError

    def condition_roll(self, move: Move) -> Self:
        self.lacks("condition roll", "/condition add and /condition remove keep labels on a character.")

    def change_fortune(self, change: int | None, move: Move) -> Self:
        self.lacks("Fortune")

    def set_care(self, level: str, move: Move) -> Self:
        self.lacks("levels of care")

    def add_condition(self, name: str, move: Move) -> Self:
        move.require_open_sheet("add a condition")
        name = typed.name(name, "A condition")
        if typed.key(name) in map(typed.key, self.conditions):
            raise Needless(f"{move.name} has the condition {name} already.")
        if len(self.conditions) == limits.LABELS:
            raise Refusal(f"{move.name} has {limits.LABELS} conditions, which is the limit. Remove one first.")
        move.headline = f"gains a condition: {name}"
        return self.but(conditions=(*self.conditions, name))

    def remove_condition(self, name: str, move: Move) -> Self:
        move.require_open_sheet("remove a condition")
        found = typed.find(name, self.conditions)
        if found is None:
            held = listed(self.held_conditions()) or "none"
            raise Needless(f"{move.name} has no such condition. They have {held}.")
        move.headline = f"loses a condition: {found}"
        return self.but(conditions=tuple(held for held in self.conditions if held != found))

    # For the rule sets' own use

    @classmethod
    def lacks(cls, what: str, instead: str = "") -> NoReturn:
        instead = instead or f"Its commands are {listed(dict.fromkeys(tip.command.split()[0] for tip in cls.TIPS))}."
        raise Refusal(f"{cls.TITLE} has no {what}. {instead}")

    def owed_position(self, mark: int | None, move: Move, hint: str) -> int:
        """Of the roll with this mark, or else of the oldest. `hint` tells someone who owes none when they would."""
        marks = self.owed_marks()
        if mark is not None and mark not in marks:
            raise MomentPassed
        if not marks:
            raise Needless(f"{move.name} owes no roll. {hint}")
        return 0 if mark is None else marks.index(mark)

    def damage_kind(self, hit: Hit) -> str | None:
        if hit.kind is None:
            return None
        return typed.choose(hit.kind, self.DAMAGE_KINDS, f"a kind of damage in {self.TITLE}")

    def past_soak(self, hit: Hit, move: Move, noun: str = "damage") -> int:
        soak = self.soak if hit.soak is None else limits.within("soak", hit.soak)
        damage = max(0, hit.amount - soak)
        move.say(f"{hit.amount} {noun}{adjusted(-soak, 'soak')} = {damage}" if soak else f"{damage} {noun}, no soak")
        if not damage:
            move.headline = "soaks the whole hit" if hit.amount else "takes no damage"
        return damage


@cache
def _ranges(sheet: type[Sheet]) -> list[tuple[str, int, int]]:
    struct = msgspec.inspect.type_info(sheet)
    assert isinstance(struct, msgspec.inspect.StructType)
    return [
        (field.name, field.type.ge, field.type.le)
        for field in struct.fields
        if isinstance(field.type, msgspec.inspect.IntType) and field.type.ge is not None and field.type.le is not None
    ]
