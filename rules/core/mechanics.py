"""The pieces of a game that the shared actions call on. One with no default is needed, or mypy objects."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Generic, Literal, NamedTuple

from rules import limits
from rules.core.action import Action
from rules.core.character import Character
from rules.core.clock import Step
from rules.core.context import Hit, RuleContext, Test
from rules.core.lines import Struck
from rules.core.readout import Forecast
from rules.core.sheet import Weapon
from rules.core.stats import Given, H, Option, S, Stat
from rules.core.way_to_answer import WayToAnswer
from rules.dice.expression import Expression
from rules.refusal import Refusal


class OwedRolls(NamedTuple, Generic[S, H]):
    """A game's rules for rolls that wait for a player. Each takes a place in `Sheet.owed_change_numbers`."""

    describe: Callable[[S, int, H], list[str]]
    make: Callable[[S, int, RuleContext[H]], S]
    arise: str  # tells someone who owes none when they would


class Mobs(NamedTuple, Generic[S]):
    """A game's rules for mobs. Its `test` is told how many members help, and its `take_hit` rolls no dice."""

    require_fit: Callable[[S, str], None]  # of the NPC to be copied, and their name
    damage_of_helpers: Callable[[int], Expression]


class RuledCondition(NamedTuple, Generic[S, H]):
    """A condition that is more than a label."""

    add: Callable[[S, RuleContext[H]], S]
    remove: Callable[[S, RuleContext[H]], S]


class Tending(NamedTuple):
    """A game's rules for one character tending another, by /heal with no amount."""

    action: Callable[[tuple[int, ...], int, Literal["success", "failure"] | None], Action]  # patients, healer, outcome
    who_can: Callable[[Iterable[Character]], str]


class TrackName(NamedTuple):
    """What the name of a track means in a line of damage, such as `3 Vim`."""

    name: str
    kind: str | None = None  # of the hit that goes to it, where that takes a kind or excludes one
    instead: str = ""  # if no hit goes to it: the way to change it


class Words(NamedTuple):
    """What a game's options accept or suggest."""

    heal_kinds: Sequence[str]  # the first is the default
    heal_aliases: Mapping[str, str] = {}
    damage_kinds: Sequence[str] = ()
    track_names: Sequence[TrackName] = ()
    has_challenge_dice: bool = False  # in its books, so that `7 D6` may mean them
    # What a stat block may call an option, in lower case with no spaces. Of two, the first that it lacks is meant.
    stats_in_books: Mapping[str, Sequence[str]] = {}
    wound_kinds: Sequence[str] = ()
    unnamed_wounds: Sequence[str] = ()  # what a wound is called until someone names it
    conditions: Sequence[str] = ()
    conditions_are_penalties: bool = False
    stresses: Sequence[str] = ()
    test_options: Sequence[str] = ()  # of difficulty, dice and focus
    tests_need_a_goal: bool = False  # with no difficulty, a test neither passes nor fails
    lasting_hit: Struck = Struck.WOUNDED
    own_qualities: Sequence[str] = ()  # of damage, which need a rule of the game's


@dataclass(frozen=True, kw_only=True, eq=False)  # compared by identity, so that a game can be a cache's key
class Mechanics(Generic[S, H]):
    key: str
    title: str
    sheet: type[S]
    house_rules: type[H]

    options: Sequence[Option]
    create: Callable[[Given, RuleContext[H]], S]
    fresh: Callable[[S], S]  # the game's own stats, unhurt, for a copy
    stats: Sequence[Stat[S, H]]
    states: Sequence[str]  # that a GM can set: "up", and the names of states
    set_state: Callable[[S, str, RuleContext[H]], S]

    take_hit: Callable[[S, Hit, RuleContext[H]], S]
    describe_loss: Callable[[S, S], str]  # the headline for what hits took, given the sheet before and after them
    perils: Callable[[S, S, H], dict[str, Fraction]]  # what /odds reports, given the sheet before and after a hit
    test: Callable[[S, Test, RuleContext[H]], bool | None]  # None where there was no goal to pass
    pass_time: Callable[[S, Step, RuleContext[H]], S]
    forecast: Callable[[S, H], Forecast]
    words: Words

    owed_rolls: OwedRolls[S, H] | None = None
    # The rolls that a GM can ask for beside a test. Each returns the sheet after it, and whether it passed.
    asked_rolls: Mapping[str, Callable[[S, RuleContext[H]], tuple[S, bool]]] = field(default_factory=dict)
    keeps_pools: Callable[[H], bool] = lambda _: False  # of Momentum and Threat, in each channel
    answers: Sequence[WayToAnswer[S, H]] = ()
    mobs: Mobs[S] | None = None
    tending: Tending | None = None
    recovery_action: Callable[[tuple[int, ...]], Action] | None = None  # or else /heal with no amount means this
    ruled_conditions: Mapping[str, RuledCondition[S, H]] = field(default_factory=dict)
    # Kinds of damage that soak and cover do not stop, each with the stat that is taken off in their place.
    resisted_by: Mapping[str, Stat[S, H]] = field(default_factory=dict)
    special_damage: Mapping[str, Callable[..., Action]] = field(default_factory=dict)  # kinds that are no hit
    special_cures: Mapping[str, Callable[..., Action]] = field(default_factory=dict)  # kinds that take no amount
    goal_against: Callable[[S], int | None] = lambda _: None  # of an attack on them that has no goal of its own
    next_round: Callable[[S, RuleContext[H]], S] = lambda sheet, _: sheet
    after_attacking: Callable[[S], S] = lambda sheet: sheet
    next_steps: Callable[[S, H], list[str]] = lambda _, __: []  # for someone who is down
    wound_names: Callable[[H], Sequence[str]] = lambda _: ()

    def lacks_goal(self, weapon: Weapon, target: S) -> bool:
        """Return whether an attack with that weapon on that target must be given a goal."""
        needs_one = self.words.tests_need_a_goal and weapon.score is not None
        return needs_one and weapon.difficulty is None and self.goal_against(target) is None

    def require_known_options(self, test: Test) -> None:
        for option, number in {"difficulty": test.difficulty, "dice": test.dice, "focus": test.focus}.items():
            if number is not None and option not in self.words.test_options:
                raise Refusal(f"A test in {self.title} has no {option}. Leave that option out.")
            limits.within(option, number or 0)
        limits.within("score", test.score)


AnyMechanics = Mechanics[Any, Any]
