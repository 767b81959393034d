"""A game: its mechanics and its actions' rules. `Game.outcome_of` is the one way to apply an action."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from rules.core.action import Action
from rules.core.character import Character, Subject
from rules.core.context import RuleContext
from rules.core.follow_up import FollowUp, FollowUpInputs
from rules.core.mechanics import Mechanics
from rules.core.outcome import AnyOutcome, Outcome
from rules.core.rights import ENTER_A_ROLL, Actor, GmOnly, Player
from rules.core.sheet import Sheet
from rules.core.stats import H, S
from rules.dice.rolling import Dice
from rules.refusal import MomentPassed, Refusal
from rules.text.words import listed

A = TypeVar("A", bound=Action)


class Rule(NamedTuple, Generic[S, H]):
    action: type[Action]
    apply: Callable[[Outcome[S, H], Any], None]


def sheet_rule(action: type[A], rule: Callable[[S, A, RuleContext[H]], S]) -> Rule[S, H]:
    """Return a rule that applies `rule` to the sheet of each living target."""

    def to_each(outcome: Outcome[S, H], asked: A) -> None:
        outcome.update_sheets(asked.targets, lambda sheet, ctx: rule(sheet, asked, ctx))

    return Rule(action, to_each)


def outcome_rule(action: type[A], rule: Callable[[Outcome[S, H], A], None]) -> Rule[S, H]:
    """Return a rule that sees all of the action's characters at once."""
    return Rule(action, rule)


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Mechanics[S, H]):
    rules: Sequence[Rule[S, H]]
    follow_ups: Sequence[FollowUp[S]] = ()

    def __post_init__(self) -> None:
        for piece in (self.sheet, *self.rule_for):
            if lacking := [name for name in dir(piece) if getattr(getattr(piece, name), "__isabstractmethod__", False)]:
                raise TypeError(f"{piece.__name__} lacks {listed(lacking)}")
        if without_kind := [action.__name__ for action in self.rule_for if not hasattr(action, "KIND")]:
            raise TypeError(f"{listed(without_kind)} lacks KIND")
        for follow_up in self.follow_ups:
            for action in (follow_up.action(FollowUpInputs(0, 0, by_gm, ())) for by_gm in (False, True)):
                if not self.has(type(action)):
                    raise TypeError(f"{self.title} lacks a rule for {type(action).__name__}, behind {follow_up.label}")
        if self.sheet.owed_change_numbers is not Sheet.owed_change_numbers and not self.owed_rolls:
            raise TypeError(f"{self.title} can owe rolls, but lacks owed_rolls")
        if shared := set(self.sheet.__struct_fields__) & set(Character.__struct_fields__):
            raise TypeError(f"{self.sheet.__name__} and Character both have {listed(shared)}")

    @cached_property
    def rule_for(self) -> dict[type[Action], Rule[S, H]]:
        return {rule.action: rule for rule in self.rules}

    def open_follow_ups(self, sheet: S) -> list[tuple[FollowUp[S], int]]:
        """Return those that every card of this character shows, each with the change that opened it."""
        opened = ((it, it.opened_by(sheet)) for it in self.follow_ups if it.opened_by and not it.after)
        return [(follow_up, number) for follow_up, number in opened if number is not None]

    def has(self, action: type[Action]) -> bool:
        return action in self.rule_for

    def require_rule(self, action: type[Action]) -> None:
        if not self.has(action):
            commands = dict.fromkeys(known.COMMAND for known in self.rule_for if known.COMMAND)
            raise Refusal(f"{self.title} has no {action.NOUN}. It has {listed(commands)}.")

    def outcome_of(
        self, action: Action, actor: Actor, subjects: Mapping[int, Subject], settings: H, dice: Dice, change_number: int
    ) -> Outcome[S, H]:
        """Check the actor's rights and apply the rule."""
        outcome = Outcome(self, settings, subjects_of(action, subjects), dice, change_number, False, actor.gm)
        self.apply(outcome, action, actor)
        return outcome

    def apply(self, outcome: Outcome[S, H], action: Action, actor: Actor) -> None:
        """Do what `outcome_of` does, for an outcome that a replay has begun."""
        self.require_rule(type(action))
        if not actor.gm:
            _require_rights(outcome, action, actor)
        outcome.dice.rollers = action.agents()
        self.rule_for[type(action)].apply(outcome, action)
        outcome.dice.refuse_leftovers()


AnyGame = Game[Any, Any]


def subjects_of(action: Action, subjects: Mapping[int, Subject]) -> dict[int, Subject]:
    return {id_: subjects[id_] for id_ in action.subjects() if id_ in subjects}


def _require_rights(outcome: AnyOutcome, action: Action, actor: Actor) -> None:
    """Refuse a player who lacks a right. A replay passes over just the characters for whom they lack it."""

    def require_for(characters: Sequence[Character]) -> None:
        # Secret characters count as gone, so that no refusal names them.
        player = Player(actor, {who.id: who for who in characters if not who.secret}, outcome.settings)
        for right in action.rights() or [GmOnly("do that")]:
            right.require(player)
        if len(player.characters) < len(characters):
            raise MomentPassed
        if outcome.dice.any_entered:
            ENTER_A_ROLL.require(player)

    characters = [subject for subject in outcome.before.values() if isinstance(subject, Character)]
    if outcome.replaying:
        for character in characters:
            with outcome.part_of(character):
                require_for([character])
        if agents := [who for who in characters if who.id in action.agents()]:
            outcome.require_any(agents)
    require_for([who for who in characters if who.id not in outcome.passed_over])
