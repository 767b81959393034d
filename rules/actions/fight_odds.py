"""The odds of a fight, found by playing it many times with the game's own rules."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import sqrt
from random import Random
from statistics import median_low

from rules.actions.blows import Blow
from rules.actions.mobs import strike_in_turn, with_helpers
from rules.actions.rolls import resist_oldest
from rules.actions.time import PassRounds, end_the_fighting
from rules.core.action import Action
from rules.core.character import Character, by_number
from rules.core.context import RuleContext, Test
from rules.core.game import AnyGame
from rules.core.mob_names import MobKey
from rules.core.readout import State
from rules.core.rights import Actor
from rules.core.settings import Settings
from rules.core.sheet import Sheet, Weapon
from rules.dice.remembering import RememberingDice
from rules.refusal import Refusal
from rules.values import replace

MOST_ROUNDS = 30
# Standard deviations that hold 19 samples in 20.
_CONFIDENCE = 1.96
_GM = Actor("", gm=True)
# The rules are given nobody's name or id, so that what is remembered of one copy serves all.
_NAME = "Someone"


@dataclass
class FightOdds:
    """A count of how the fights went. The counters hold fights, by the id of each on the party's side."""

    won: int = 0
    lost: int = 0
    undecided: int = 0
    rounds: list[int] = field(default_factory=list)  # of each fight that was decided
    fell: Counter[int] = field(default_factory=Counter)
    wounded: Counter[int] = field(default_factory=Counter)
    died: Counter[int] = field(default_factory=Counter)

    @property
    def fights(self) -> int:
        return self.won + self.lost + self.undecided

    @property
    def usual_rounds(self) -> int | None:
        """The median length of a fight, or None if that fight was undecided."""
        rounds = median_low([*self.rounds, *[MOST_ROUNDS + 1] * self.undecided])
        return rounds if rounds <= MOST_ROUNDS else None

    @property
    def margin(self) -> float:
        """How far any of its shares may be from the true chance, 19 times in 20. An even chance is the least sure."""
        return min(1, _CONFIDENCE * sqrt(0.25 / self.fights))


def took_lasting_wound(game: AnyGame, before: Sheet, after: Sheet) -> bool:
    """Return whether they have a new wound or, in a game whose hits leave none to name, less life."""
    if game.words.unnamed_wounds:
        return any(harm.is_wound for harm in Counter(after.harms()) - Counter(before.harms()))
    return any(new.lasting and new.spent > old.spent for old, new in zip(before.tracks(), after.tracks(), strict=True))


@dataclass(slots=True, eq=False)
class _Fighter:
    character: Character  # as they are before the fight
    weapon: Weapon | None
    sheet: Sheet
    mob: Sequence["_Fighter"] = ()  # all of it, lowest number first
    standing: bool = True
    fell: bool = False

    def reset(self) -> None:
        self.sheet = self.character.sheet
        self.fell = self.sheet.state.down
        self.standing = not self.fell

    def become(self, sheet: Sheet) -> None:
        if sheet != self.sheet:
            self.sheet, self.standing = sheet, not sheet.state.down
            self.fell |= not self.standing


class Simulation:
    """A fight that is played again and again from the same start. `odds` counts those that have ended."""

    def __init__(
        self,
        game: AnyGame,
        settings: Settings,
        party: Sequence[Character],
        enemies: Sequence[Character],
        random: Random,
    ) -> None:
        _require_playable(game, party, enemies)
        self.odds = FightOdds()
        self._game, self._settings = game, replace(settings, rolls="auto")
        self._random, self._dice = random, RememberingDice(random)
        self._party, self._enemies = _fighters(party), _fighters(enemies)

    def play(self, fights: int) -> Iterator[None]:
        """Play that many fights, pausing after each round, so that the caller can share the processor or stop."""
        for _ in range(fights):
            yield from self._play_one()

    def _play_one(self) -> Iterator[None]:
        party, enemies, everyone = self._party, self._enemies, [*self._party, *self._enemies]
        for fighter in everyone:
            fighter.reset()
            while fighter.sheet.owed_change_numbers():
                fighter.become(self._dice.result_of(self._make_owed_roll, fighter.sheet, fighter.character.npc))
        rounds = 0
        while rounds < MOST_ROUNDS and self._both_sides_stand():
            rounds += 1
            self._take_turns(party, enemies)
            self._take_turns(enemies, party)
            if self._both_sides_stand():
                self._pass_round(everyone)
            yield
        undecided, won = self._both_sides_stand(), bool(_standing(party))
        dying = [fighter for fighter in party if not fighter.standing and fighter.sheet.state is State.DYING]
        for fighter in dying:
            fighter.sheet = end_the_fighting(self._game, fighter.sheet, self._context(fighter.character.npc))
        while dying := [fighter for fighter in dying if fighter.sheet.state is State.DYING]:
            self._pass_round(dying)
            yield
        self._count(undecided, won, max(1, rounds))

    def _both_sides_stand(self) -> bool:
        return bool(_standing(self._party) and _standing(self._enemies))

    def _take_turns(self, side: list[_Fighter], opponents: list[_Fighter]) -> None:
        targets = _targets(opponents)
        for attacker in side:
            if not (targets and attacker.weapon):
                continue
            if not (attacker.standing or attacker.sheet.can_attack):  # as one can after a Last Ditch
                continue
            helpers = 0
            if attacker.mob and (members := _standing(attacker.mob)):
                if attacker is not members[-1]:  # who attacks for them all
                    continue
                helpers = len(members) - 1
            target = targets[int(self._random.random() * len(targets))]
            self._attack(attacker, attacker.weapon, helpers, target)
            if not target.standing:
                targets = _targets(opponents)

    def _attack(self, attacker: _Fighter, weapon: Weapon, helpers: int, target: _Fighter) -> None:
        result_of = self._dice.result_of
        attacker.sheet = self._game.after_attacking(attacker.sheet)
        if weapon.score is not None:
            goal = self._game.goal_against(target.sheet) if weapon.difficulty is None else weapon.difficulty
            if not result_of(self._passes_test, attacker.sheet, attacker.character.npc, weapon, goal, helpers):
                return
        if not target.mob:  # the common case, kept quick
            target.become(result_of(self._hit, (target.sheet,), target.character.npc, weapon, helpers)[0])
            return
        line = _standing(target.mob)
        sheets = result_of(self._hit, tuple(it.sheet for it in line), target.character.npc, weapon, helpers)
        for victim, sheet in zip(line, sheets, strict=False):
            victim.become(sheet)

    def _pass_round(self, fighters: list[_Fighter]) -> None:
        for fighter in fighters:
            if not fighter.sheet.dead:
                fighter.become(self._dice.result_of(self._end_round, fighter.sheet, fighter.character.npc))

    def _count(self, undecided: bool, won: bool, rounds: int) -> None:
        odds = self.odds
        if undecided:
            odds.undecided += 1
        else:
            odds.won += won
            odds.lost += not won
            odds.rounds.append(rounds)
        for fighter in self._party:
            who = fighter.character
            odds.fell[who.id] += fighter.fell
            odds.wounded[who.id] += self._dice.result_of(self._is_wounded, who.sheet, fighter.sheet)
            odds.died[who.id] += fighter.sheet.dead

    # The steps that the dice remember. Each depends only on its arguments and its rolls.

    def _passes_test(self, sheet: Sheet, npc: bool, weapon: Weapon, goal: int | None, helpers: int) -> bool:
        test = Test(weapon.score or 0, goal, focus=weapon.focus, helpers=helpers)
        return bool(self._game.test(sheet, test, self._context(npc)))

    def _hit(self, sheets: tuple[Sheet, ...], npc: bool, weapon: Weapon, helpers: int) -> list[Sheet]:
        roll = self._dice.amount(with_helpers(self._game, weapon.damage.dice, helpers))
        blow = Blow(roll.total, roll.effects, weapon.damage, weapon.kind)
        return strike_in_turn(self._game, sheets, blow, [self._context(npc) for _ in sheets])

    def _end_round(self, sheet: Sheet, npc: bool) -> Sheet:
        return self._apply(PassRounds((0,)), Character(id=0, name=_NAME, npc=npc, sheet=sheet))

    def _make_owed_roll(self, sheet: Sheet, npc: bool) -> Sheet:
        character = Character(id=0, name=_NAME, npc=npc, sheet=sheet)
        return self._apply(resist_oldest([character]), character)

    def _is_wounded(self, before: Sheet, after: Sheet) -> bool:
        return took_lasting_wound(self._game, before, after)

    def _apply(self, action: Action, character: Character) -> Sheet:
        outcome = self._game.outcome_of(action, _GM, {character.id: character}, self._settings, self._dice, 0)
        sheet: Sheet = outcome.character(character.id).sheet
        return sheet

    def _context(self, npc: bool) -> RuleContext:
        return RuleContext(0, _NAME, npc, self._dice, self._settings, 0)


def _fighters(side: Sequence[Character]) -> list[_Fighter]:
    fighters = [_Fighter(who, who.sheet.weapon_at_hand(), who.sheet) for who in side]
    mobs: dict[MobKey, list[_Fighter]] = defaultdict(list)
    for fighter in sorted(fighters, key=lambda it: by_number(it.character)):
        if key := fighter.character.mob_key:
            fighter.mob = mobs[key]
            mobs[key].append(fighter)
    return fighters


def _targets(side: Sequence[_Fighter]) -> list[_Fighter]:
    """Return those who stand, with each mob as its first standing member."""
    return [it for it in side if it.standing and (not it.mob or it is _standing(it.mob)[0])]


def _standing(side: Sequence[_Fighter]) -> list[_Fighter]:
    return [fighter for fighter in side if fighter.standing]


def _require_playable(game: AnyGame, party: Sequence[Character], enemies: Sequence[Character]) -> None:
    if all(who.sheet.state.down for who in party):
        raise Refusal("Nobody who is standing would fight for the party. Name them in target, such as party.")
    if all(who.sheet.state.down for who in enemies):
        raise Refusal("None of those enemies is standing. A number before a name makes fresh copies.")
    for side, opponents in ((party, enemies), (enemies, party)):
        standing = (it for it in opponents if not it.sheet.state.down)
        target = next((it for it in standing if game.goal_against(it.sheet) is None), None)
        for who in side:
            if target and (weapon := who.sheet.weapon_at_hand()) and game.lacks_goal(weapon, target.sheet):
                raise Refusal(
                    f"{weapon.name}, the weapon of {who.name}, is rolled against a goal, and {target.name} has no "
                    "defence. Set one with /character set, or give the weapon a difficulty with /weapon add."
                )
