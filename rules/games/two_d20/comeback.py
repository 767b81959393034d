"""Fortune, and the three ways out of a defeat."""

from collections.abc import Sequence
from typing import Literal

from rules.core.action import Action
from rules.core.outcome import Outcome
from rules.core.readout import Offer
from rules.core.rights import GmOnly, OpenSheets, Owns, Right
from rules.games.two_d20.recovery import getting_up
from rules.games.two_d20.sheet import MOST_FORTUNE, Context, Defeat, Injury, TwoD20, TwoD20Rules
from rules.refusal import Needless
from rules.values import replace


class WayBack(Action, frozen=True):
    KIND, NOUN, COMMAND = "comeback", "Undefeated, Last Stand or Last Ditch", "/undefeated"

    def rights(self) -> Sequence[Right]:
        return [Owns(self.targets)]


class Undefeated(WayBack, frozen=True):
    pass


class LastDitch(WayBack, frozen=True):
    pass


class AskForLastStand(WayBack, frozen=True):
    pass


class LastStand(WayBack, frozen=True):
    def rights(self) -> Sequence[Right]:
        return [GmOnly("allow a Last Stand")]


class ChangeFortune(Action, frozen=True):
    change: int | None = None  # None resets it

    KIND, NOUN, COMMAND = "edit", "Fortune", "/fortune"

    def rights(self) -> Sequence[Right]:
        if self.change is None:
            return [GmOnly("reset Fortune (to spend a point, give change: -1)")]
        return [Owns(self.targets), OpenSheets("give Fortune")] if self.change > 0 else [Owns(self.targets)]


class SpendFortune(Action, frozen=True):
    """Spends a point by the button, which someone Defeated would take for the way to get up."""

    KIND = "edit"

    def rights(self) -> Sequence[Right]:
        return [Owns(self.targets)]


def way_back(targets: tuple[int, ...], how: Literal["fortune", "last stand", "last ditch"], asking: bool) -> WayBack:
    """A Last Stand needs a GM's consent, so a player is `asking` for one."""
    if how == "last stand":
        return AskForLastStand(targets) if asking else LastStand(targets)
    return LastDitch(targets) if how == "last ditch" else Undefeated(targets)


def _open_defeat(sheet: TwoD20, ctx: Context) -> Defeat:
    if not sheet.defeat:
        raise Needless(f"{ctx.name} is not Defeated, so there is nothing to come back from.")
    if sheet.defeat.scene_ended:
        raise Needless(f"The scene of {ctx.name}'s defeat is over. They get up when an injury heals or a GM says so.")
    return sheet.defeat


def undefeated(sheet: TwoD20, action: Undefeated, ctx: Context) -> TwoD20:
    _open_defeat(sheet, ctx)
    if not sheet.fortune:
        other = "".join(f" Try how: {offer.verb}." for offer in sheet.offers()[:1])
        raise Needless(f"Undefeated costs 1 Fortune, and {ctx.name} has none.{other}")
    ctx.headline, ctx.public = "is Undefeated", "gets back up"
    ctx.say("Back up for 1 Fortune. Stress and injuries stay, so the next injury defeats again")
    return replace(sheet, defeat=None, fortune=sheet.fortune - 1)


def _require_two_injuries(sheet: TwoD20, ctx: Context) -> None:
    if len(sheet.ordinary) < 2:
        raise Needless(f"A Last Stand needs two ordinary injuries, and {ctx.name} has {len(sheet.ordinary)}.")


def ask_for_last_stand(outcome: Outcome[TwoD20, TwoD20Rules], action: AskForLastStand) -> None:
    def ask(sheet: TwoD20, ctx: Context) -> TwoD20:
        defeat = _open_defeat(sheet, ctx)
        _require_two_injuries(sheet, ctx)
        ctx.headline = "asks for a Last Stand"
        ctx.say("If a GM allows it, two injuries become one aggravated injury, and they get up")
        ctx.offers.append(Offer("allow", "Allow", defeat.change_number))
        return sheet

    outcome.aside = True
    outcome.update_sheets(action.targets, ask)


def last_stand(sheet: TwoD20, action: LastStand, ctx: Context) -> TwoD20:
    _open_defeat(sheet, ctx)
    _require_two_injuries(sheet, ctx)
    ctx.tell_everyone("makes a Last Stand")
    ctx.explain("Back up", "the two newest ordinary injuries become one aggravated injury")
    injuries = (*sheet.injuries_without(sheet.ordinary[-2:]), Injury(aggravated=True))
    return replace(sheet, defeat=None, injuries=injuries)


def last_ditch(sheet: TwoD20, action: LastDitch, ctx: Context) -> TwoD20:
    defeat = _open_defeat(sheet, ctx)
    if defeat.last_ditch_used:
        raise Needless(f"{ctx.name} has made their Last Ditch effort. There is one to each defeat.")
    ctx.tell_everyone("makes a Last Ditch effort")
    ctx.say("One more act, such as an attack, while they stay Defeated")
    return replace(sheet, defeat=replace(defeat, last_ditch_used=True, may_attack=True))


def after_attacking(sheet: TwoD20) -> TwoD20:
    return replace(sheet, defeat=replace(sheet.defeat, may_attack=False)) if sheet.defeat else sheet


def ways_back(sheet: TwoD20, rules: TwoD20Rules) -> list[str]:
    costs = {
        "fortune": "Undefeated: spend 1 Fortune to get up, with all injuries",
        "last stand": "Last Stand: if a GM agrees, get up, and two injuries become one aggravated injury",
        "last ditch": "Last Ditch: one more act, free, but stay down",
    }
    offers = sheet.offers()
    lines = [costs[offer.verb] for offer in offers]
    if not any(offer.verb != "last ditch" for offer in offers):
        lines.append(getting_up(sheet, rules))
    return lines


def change_fortune(sheet: TwoD20, action: ChangeFortune, ctx: Context) -> TwoD20:
    change = sheet.starting_fortune - sheet.fortune if action.change is None else action.change
    if not change:
        raise Needless(f"{ctx.name} has {sheet.fortune} Fortune already.")
    if not 0 <= sheet.fortune + change <= MOST_FORTUNE:
        raise Needless(f"Fortune runs from 0 to {MOST_FORTUNE}, and {ctx.name} has {sheet.fortune}.")
    ctx.headline, ctx.public = f"{'gains' if change > 0 else 'spends'} {abs(change)} Fortune", "has a turn of Fortune"
    ctx.say(f"{sheet.fortune} {'+' if change > 0 else '−'} {abs(change)} = {sheet.fortune + change}")
    return replace(sheet, fortune=sheet.fortune + change)


def spend_fortune(sheet: TwoD20, action: SpendFortune, ctx: Context) -> TwoD20:
    if sheet.defeat:
        raise Needless(f"{ctx.name} is Defeated, and that would not get them up. /status shows the ways back.")
    return change_fortune(sheet, ChangeFortune(action.targets, -1), ctx)
