"""What every game's sheet holds and shows. A sheet is data and readouts, and imports none of its rules."""

from abc import abstractmethod
from collections.abc import Collection
from typing import Annotated, ClassVar

from msgspec import Meta

from rules import limits
from rules.core.readout import Figure, Harm, State, Track
from rules.dice.damage_roll import DamageRoll
from rules.dice.durations import DAY, HOUR, spoken
from rules.dice.expression import Expression
from rules.text.words import counted
from rules.values import Value, replace

Day = Annotated[int, Meta(ge=1, le=2**40)]
ConditionPenalty = Annotated[int, Meta(ge=-limits.CONDITION_PENALTY, le=limits.CONDITION_PENALTY)]
USUAL_PENALTY = 1


class Weapon(Value, frozen=True):
    name: limits.Name
    damage: DamageRoll
    score: limits.Number | None = None  # with none, it always hits
    focus: limits.Number | None = None
    difficulty: limits.Number | None = None
    kind: limits.Name | None = None

    def without_labels(self, kept_keys: Collection[str] = ()) -> "Weapon":
        return replace(self, damage=self.damage.without_labels(kept_keys))

    def __str__(self) -> str:
        extras = {"score": self.score, "focus": self.focus, "difficulty": self.difficulty, "kind": self.kind}
        given = [f"{what} {value}" for what, value in extras.items() if value is not None]
        return ", ".join([f"{self.name}: {self.damage}", *given])


class Persistent(Value, frozen=True):
    """Challenge dice of damage that come again at each round's end."""

    dice: Annotated[int, Meta(ge=1, le=limits.DICE)]
    rounds: limits.Positive
    kind: limits.Name | None = None  # only where another stat than soak is taken off it

    def __str__(self) -> str:
        return f"{self.dice}cd for {counted(self.rounds, 'more round')}"


class Timer(Value, frozen=True):
    """How long a condition has left: rounds, or day-ends and then minutes, or with none of them the scene."""

    condition: limits.Name
    rounds: limits.Number = 0
    days: limits.Serial = 0
    minutes: limits.Serial = 0
    brief: bool = False  # it also ends with a lull

    def __str__(self) -> str:
        if self.rounds:
            return counted(self.rounds, "round")
        # A day ends with a night's sleep and 24 hours do not, so the two never read alike.
        days = spoken(self.days * DAY) if self.days else ""
        hours = spoken(self.minutes, largest=HOUR) if self.minutes else ""
        return f"{days} {hours}".strip() or "this scene"


class OwnPenalty(Value, frozen=True):
    """What a condition costs, where that is not the usual. A negative one is a boost."""

    condition: limits.Name
    points: ConditionPenalty


class AskedRoll(Value, frozen=True):
    """A roll that a GM has asked for, and the character has yet to make."""

    change_number: limits.Serial
    roll: limits.Name
    difficulty: limits.Number | None = None
    damage: DamageRoll | None = None  # for failing it


class Sheet(Value, frozen=True, kw_only=True, tag_field="rules"):
    soak: limits.Number = 0
    cover: Expression | None = None
    dead: bool = False
    conditions: limits.Labels = ()
    open_conditions: limits.Labels = ()  # those of them that the table sees even on an NPC
    timers: Annotated[tuple[Timer, ...], Meta(max_length=limits.LABELS + 1)] = ()
    own_penalties: Annotated[tuple[OwnPenalty, ...], Meta(max_length=limits.LABELS)] = ()
    persistent: Annotated[tuple[Persistent, ...], Meta(max_length=limits.PERSISTENT_HITS)] = ()
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=limits.WEAPONS)] = ()
    asked: Annotated[tuple[AskedRoll, ...], Meta(max_length=limits.ASKED_ROLLS)] = ()
    last_weapon: limits.NameOrBlank = ""  # a field that begins with `last_` only remembers a choice, and is no news
    day: Day = 1
    clock: Annotated[int, Meta(ge=0, le=DAY - 1)] = 0  # minutes since the last day-end

    # The track whose loss is an event in the chronicle if it has a note, in a game where hits leave no other mark.
    TOLD_TRACK: ClassVar[str] = ""
    # The fields that hold names which people typed, for /forgetme to take off.
    LABEL_FIELDS: ClassVar[frozenset[str]] = frozenset(
        {"conditions", "open_conditions", "timers", "own_penalties", "weapons", "last_weapon"}
    )

    @property
    @abstractmethod
    def state(self) -> State: ...

    @abstractmethod
    def tracks(self) -> list[Track]: ...

    def figures(self) -> list[Figure]:
        return []

    def details(self) -> list[str]:
        """Return the stats that no track or figure shows."""
        return []

    def harms(self) -> list[Harm]:
        """Return injuries, scars, wounds and stresses, oldest first."""
        return []

    def held_conditions(self) -> list[str]:
        return list(self.conditions)

    def asked_by(self, change_number: int) -> AskedRoll | None:
        return next((asked for asked in self.asked if asked.change_number == change_number), None)

    def penalty_of(self, condition: str) -> int:
        return next((own.points for own in self.own_penalties if own.condition == condition), USUAL_PENALTY)

    def owed_change_numbers(self) -> list[int]:
        """Return the change that gave rise to each owed roll, oldest first."""
        return []

    @property
    def can_attack(self) -> bool:
        return not self.state.down and not self.owed_change_numbers()

    def check_shape(self) -> None:
        """Refuse fields that contradict each other. It never consults a rule that a setting can change."""

    def weapon_at_hand(self) -> Weapon | None:
        """Return the weapon for an attack that nobody chooses one for: the usual one, or else the first."""
        return self.usual_weapon() or next(iter(self.weapons), None)

    def usual_weapon(self) -> Weapon | None:
        """Return the only weapon, or else the last one used."""
        if len(self.weapons) == 1:
            return self.weapons[0]
        return next((weapon for weapon in self.weapons if weapon.name == self.last_weapon), None)
