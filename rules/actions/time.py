"""Moving game time: rounds, named steps, spans, and catching up to a day."""

from collections.abc import Callable, Sequence
from typing import Literal

from rules import limits
from rules.actions import conditions
from rules.actions.blows import burn
from rules.actions.pools import pay_for_lull
from rules.core import clock
from rules.core.action import GmAction
from rules.core.clock import Step
from rules.core.context import RuleContext
from rules.core.lines import Deed
from rules.core.mechanics import Mechanics
from rules.core.outcome import AnyOutcome
from rules.core.readout import State
from rules.core.settings import Settings
from rules.core.sheet import Sheet
from rules.core.stats import H, S
from rules.dice.durations import DAY, YEAR, Span, spoken
from rules.refusal import CannotReplay, Needless, Refusal, RollsOwed
from rules.text.words import counted, listed
from rules.values import replace

StepName = Literal["scene", "lull", "rest", "night"]
_STEPS: dict[StepName, tuple[Step, str]] = {
    "scene": (clock.SCENE_END, "The scene ends with no lull"),
    "lull": (clock.LULL, "The scene ends in a lull"),
    "rest": (clock.REST, "An hour of rest"),
    "night": (clock.NIGHT, "A night passes"),
}


class MovesTime(GmAction, frozen=True, kw_only=True):
    left_out: limits.Ids = ()  # of its group, for being elsewhere. No rule reads it.
    left_behind: limits.Ids = ()  # for owing a roll. They are named as passed over.

    KIND, COMMAND = "time", "/time"
    PHRASE = "move time"

    def subjects(self) -> tuple[int, ...]:
        return (*self.targets, *self.left_behind)


class PassRounds(MovesTime, frozen=True):
    count: limits.Number = 1
    fight: limits.Serial = 0  # the scene whose round goes up, if any

    def subjects(self) -> tuple[int, ...]:
        return (*super().subjects(), self.fight) if self.fight else super().subjects()


class PassStep(MovesTime, frozen=True):
    step: StepName
    pools: limits.Ids = ()  # whose Momentum pays for a lull


class PassSpan(MovesTime, frozen=True):
    duration: Span
    rested: bool = True


class PassUntil(MovesTime, frozen=True):
    day: limits.Serial
    rested: bool = True


def _settle_owed_rolls(outcome: AnyOutcome, ids: Sequence[int]) -> None:
    """Make NPCs' owed rolls, and refuse while a player owes one. In a replay, make the players' rolls too."""
    owing = [who for who in outcome.present(ids) if who.sheet.owed_change_numbers() and not who.retired]
    if not outcome.replaying and (players := [character for character in owing if not character.npc]):
        names = listed((character.name for character in players), most=8)
        raise RollsOwed(
            f"Time cannot pass until the roll owed by {names} is made. "
            "They can press Roll on the card, or use /resist.",
            [character.id for character in players],
        )
    for character in owing:
        assert outcome.game.owed_rolls
        sheet, ctx = character.sheet, outcome.context(character)
        while sheet.owed_change_numbers():
            sheet = outcome.game.owed_rolls.make(sheet, 0, ctx)
        outcome.keep(replace(character, sheet=sheet))


def _end_round(game: Mechanics[S, H], sheet: S, ctx: RuleContext[H]) -> tuple[S, bool]:
    """Return the sheet after the round, and whether persistent damage got through."""
    sheet, burned = game.next_round(sheet, ctx), False
    if sheet.persistent:
        sheet, burned = burn(game, sheet, ctx)
    if any(timer.rounds for timer in sheet.timers):
        sheet = conditions.count_a_round(game, sheet, ctx)
    return sheet, burned


def pass_rounds(outcome: AnyOutcome, action: PassRounds) -> None:
    """Pass the rounds, stopping for everyone after the first that leaves a roll owed.

    A replay passes as many as the table did, so that one character's new roll holds up nobody else.
    """
    count = limits.within("the number of rounds", action.count, 1, limits.ROUNDS)
    _settle_owed_rolls(outcome, action.targets)
    active = [
        character for character in outcome.present(action.targets) if not (character.sheet.dead or character.retired)
    ]
    if not outcome.after and not action.fight:
        outcome.update_sheets(action.targets, lambda sheet, _: sheet)
    at_first = {character.id: character for character in active}
    for character in active:
        outcome.keep(replace(character, acted=False) if action.fight else character)
        outcome.context(character).moved_on = "round"
    for character in outcome.present(action.left_behind) if action.fight else ():
        outcome.keep(replace(character, acted=False))  # the fight's new round is theirs too
        outcome.context(character).did(Deed.LEFT_BEHIND)
        outcome.context(character).moved_on = "round"
    passed, burned = 0, {}
    while passed < count:
        if any(outcome.character(who.id).sheet.owed_change_numbers() for who in active):
            if not outcome.replaying:
                break
            _settle_owed_rolls(outcome, [who.id for who in active])
        changed = []
        for character in outcome.present(who.id for who in active):
            sheet, burns = _end_round(outcome.game, character.sheet, outcome.context(character))
            if burns:
                burned[character.id] = at_first[character.id]
            if sheet is not character.sheet:
                outcome.keep(replace(character, sheet=sheet))
                changed.append(character)
        active, passed = [who for who in changed if not outcome.character(who.id).sheet.dead], passed + 1
    for character in burned.values():
        ctx = outcome.context(character)
        ctx.headline = outcome.game.describe_loss(character.sheet, outcome.character(character.id).sheet)
        ctx.public = "takes persistent damage"

    outcome.title = "A round passes" if count == 1 else f"{counted(count, 'round')} pass"
    if passed < count:
        outcome.title = f"{passed} of {outcome.title}, then a roll is owed"
        outcome.as_played = replace(action, count=passed)
    if action.fight and (scene := outcome.scene(action.fight)).round:
        outcome.keep(replace(scene, round=scene.round + passed))
        if count == 1:
            outcome.title = f"Round {scene.round} ends"


def end_the_fighting(game: Mechanics[S, H], sheet: S, ctx: RuleContext[H], step: Step = clock.SCENE_END) -> S:
    """End cover, persistent damage and the conditions that do not outlast the step."""
    if sheet.cover:
        ctx.say("No longer in cover")
    if sheet.persistent:
        ctx.say("The persistent damage ends")
    if sheet.timers:
        sheet = conditions.count_a_step(game, sheet, step, sheet.clock, ctx)
    return replace(sheet, cover=None, persistent=())


def _pass_time(outcome: AnyOutcome, ids: Sequence[int], step_for: Callable[[Sheet, str], Step]) -> None:
    game: Mechanics[Sheet, Settings] = outcome.game
    _settle_owed_rolls(outcome, ids)
    if dying := [who.name for who in outcome.present(ids) if who.sheet.state is State.DYING and not who.npc]:
        if outcome.replaying:
            raise CannotReplay(
                f"That would leave {listed(dying, most=8)} Dying, and a time step longer than a round comes later. "
                "The bot will not play that out for them. Undo that time step first."
            )
        raise Refusal(
            f"Time can pass only in rounds while someone is Dying: {listed(dying, most=8)}. "
            "Play it out with /time round, or use /heal kind: stabilise."
        )

    def for_one(sheet: Sheet, ctx: RuleContext) -> Sheet:
        step = step_for(sheet, ctx.name)
        ctx.note_day(0, sheet, ctx.reason)  # after any roll that they owed
        while sheet.state is State.DYING:
            sheet = game.next_round(sheet, ctx)
        ctx.note_day(0, sheet, ctx.reason)
        sheet, ctx.headline, ctx.moved_on = replace(sheet, asked=()), "", "time"
        if sheet.dead:
            return sheet
        days, clock_after = step.day_ends(sheet.clock)
        sheet = game.pass_time(end_the_fighting(game, sheet, ctx, step), step, ctx)
        if sheet.dead:
            return replace(sheet, day=sheet.day + ctx.days_lived, clock=0, timers=())
        timers = tuple(timer for timer in sheet.timers if timer.condition in sheet.held_conditions())
        return replace(sheet, day=sheet.day + days, clock=clock_after, timers=timers)

    if not outcome.after or any(not who.sheet.dead for who in outcome.present(ids)):
        outcome.update_sheets(ids, for_one)


def pass_step(outcome: AnyOutcome, action: PassStep) -> None:
    step, outcome.title = _STEPS[action.step]
    _pass_time(outcome, action.targets, lambda *_: step)
    if step.lull:
        pay_for_lull(outcome, action.pools)


def pass_span(outcome: AnyOutcome, action: PassSpan) -> None:
    duration = action.duration.rolled(outcome.dice)
    for roll in duration.rolls:
        outcome.tell_the_table(f"Rolled {roll}")
    outcome.title = f"{spoken(duration.in_minutes)} later{'' if action.rested else ', without rest'}"
    _pass_time(outcome, action.targets, lambda *_: Step(duration.in_minutes, rested=action.rested))


def pass_until(outcome: AnyOutcome, action: PassUntil) -> None:
    def step_to_day(sheet: Sheet, name: str) -> Step:
        if sheet.day >= action.day:
            raise Needless(f"{name} is on Day {sheet.day:,} already.", "was past that day")
        minutes = (action.day - sheet.day) * DAY - sheet.clock
        if minutes > limits.YEARS * YEAR:
            raise Refusal(f"One step can be {limits.YEARS} years at most, and {name} is on Day {sheet.day:,}.")
        return Step(minutes, rested=action.rested)

    outcome.title = f"Time passes until Day {action.day:,}{'' if action.rested else ', without rest'}"
    behind = [character.id for character in outcome.present(action.targets) if character.sheet.day < action.day]
    _pass_time(outcome, behind or action.targets, step_to_day)
