"""Fortune, and the three ways out of a defeat."""

from collections.abc import Callable, Sequence
from typing import Literal

from rules.core.action import Action, GmAction, OwnerAction
from rules.core.follow_up import FollowUp
from rules.core.outcome import Outcome
from rules.core.rights import GmOnly, OpenSheets, Owns, Right
from rules.games.two_d20.recovery import getting_up
from rules.games.two_d20.sheet import MOST_FORTUNE, Context, Defeat, Injury, TwoD20, TwoD20Rules
from rules.refusal import Needless
from rules.values import replace


class WayBack(OwnerAction, frozen=True):
    KIND, NOUN, COMMAND = "comeback", "Undefeated, Last Stand or Last Ditch", "/undefeated"


class Undefeated(WayBack, frozen=True):
    pass


class LastDitch(WayBack, frozen=True):
    pass


class AskForLastStand(WayBack, frozen=True):
    ASKS_A_GM = True


class LastStand(GmAction, WayBack, frozen=True):
    PHRASE = "allow a Last Stand"


class ChangeFortune(Action, frozen=True):
    change: int | None = None  # None resets it

    KIND, NOUN, COMMAND = "edit", "Fortune", "/fortune"

    def rights(self) -> Sequence[Right]:
        if self.change is None:
            return [GmOnly("reset Fortune (to spend a point, give change: -1)")]
        return [Owns(self.targets), OpenSheets("give Fortune")] if self.change > 0 else [Owns(self.targets)]


class SpendFortune(OwnerAction, frozen=True):
    """The Spend Fortune button. It refuses someone Defeated, who would mistake it for the way to get up."""

    KIND = "edit"


def way_back(targets: tuple[int, ...], how: Literal["fortune", "last stand", "last ditch"], by_gm: bool) -> WayBack:
    """Return the action for a way back. A Last Stand needs a GM's consent, so a player only asks for one."""
    if how == "last stand":
        return LastStand(targets) if by_gm else AskForLastStand(targets)
    return LastDitch(targets) if how == "last ditch" else Undefeated(targets)


def _while_defeated(is_open: Callable[[TwoD20, Defeat], object]) -> Callable[[TwoD20], int | None]:
    def opened_by(sheet: TwoD20) -> int | None:
        defeat = sheet.defeat
        can_come_back = defeat and not (sheet.dead or defeat.scene_ended)
        return defeat.change_number if defeat and can_come_back and is_open(sheet, defeat) else None

    return opened_by


_WITH_FORTUNE = _while_defeated(lambda sheet, _: sheet.fortune)
_WITH_TWO_INJURIES = _while_defeated(lambda sheet, _: len(sheet.ordinary) >= 2)
_BEFORE_LAST_DITCH = _while_defeated(lambda _, defeat: not defeat.last_ditch_used)

FOLLOW_UPS: list[FollowUp[TwoD20]] = [
    FollowUp("fortune", "Undefeated", lambda press: Undefeated(press.targets), _WITH_FORTUNE),
    FollowUp("last stand", "Last Stand", lambda it: way_back(it.targets, "last stand", it.by_gm), _WITH_TWO_INJURIES),
    FollowUp("last ditch", "Last Ditch", lambda press: LastDitch(press.targets), _BEFORE_LAST_DITCH),
    FollowUp("allow", "Allow", lambda press: LastStand(press.targets), _WITH_TWO_INJURIES, after=AskForLastStand),
    FollowUp("spend fortune", "Spend Fortune", lambda press: SpendFortune(press.targets)),
]


def _open_defeat(sheet: TwoD20, ctx: Context) -> Defeat:
    if not sheet.defeat:
        raise Needless(f"{ctx.name} is not Defeated, so there is nothing to come back from.", "was not Defeated")
    if sheet.defeat.scene_ended:
        raise Needless(
            f"{ctx.name} was Defeated in a scene that is now over. They get up when an injury heals or a GM says so.",
            "had been Defeated since an earlier scene",
        )
    return sheet.defeat


def undefeated(sheet: TwoD20, action: Undefeated, ctx: Context) -> TwoD20:
    _open_defeat(sheet, ctx)
    if not sheet.fortune:
        raise Needless(
            f"Undefeated costs 1 Fortune, and {ctx.name} has none. /status shows the other ways back.", "had no Fortune"
        )
    ctx.headline, ctx.public = "gets back up with Undefeated", "gets back up"
    ctx.say("Back up for 1 Fortune. Stress and injuries stay, so the next injury defeats again")
    return replace(sheet, defeat=None, fortune=sheet.fortune - 1)


def _require_last_stand_open(sheet: TwoD20, ctx: Context) -> None:
    _open_defeat(sheet, ctx)
    if len(sheet.ordinary) < 2:
        raise Needless(
            f"A Last Stand needs two ordinary injuries, and {ctx.name} has {len(sheet.ordinary)}.",
            "did not have two ordinary injuries",
        )


def ask_for_last_stand(outcome: Outcome[TwoD20, TwoD20Rules], action: AskForLastStand) -> None:
    def ask(sheet: TwoD20, ctx: Context) -> TwoD20:
        _require_last_stand_open(sheet, ctx)
        ctx.headline = "asks for a Last Stand"
        ctx.say("If a GM allows it, two injuries become one aggravated injury, and they get up")
        return sheet

    outcome.aside = True
    outcome.update_sheets(action.targets, ask)


def last_stand(sheet: TwoD20, action: LastStand, ctx: Context) -> TwoD20:
    _require_last_stand_open(sheet, ctx)
    ctx.tell_everyone("makes a Last Stand")
    ctx.explain("Back up", "the two newest ordinary injuries become one aggravated injury")
    injuries = (*sheet.injuries_without(sheet.ordinary[-2:]), Injury(aggravated=True))
    return replace(sheet, defeat=None, injuries=injuries)


def last_ditch(sheet: TwoD20, action: LastDitch, ctx: Context) -> TwoD20:
    defeat = _open_defeat(sheet, ctx)
    if defeat.last_ditch_used:
        raise Needless(f"{ctx.name} has made their Last Ditch effort. They get only one for each defeat.")
    ctx.tell_everyone("makes a Last Ditch effort")
    ctx.say("One more act, such as an attack, while they stay Defeated")
    return replace(sheet, defeat=replace(defeat, last_ditch_used=True, may_attack=True))


def after_attacking(sheet: TwoD20) -> TwoD20:
    return replace(sheet, defeat=replace(sheet.defeat, may_attack=False)) if sheet.defeat else sheet


def ways_back(sheet: TwoD20, rules: TwoD20Rules) -> list[str]:
    costs = {
        _WITH_FORTUNE: "Undefeated: spend 1 Fortune to get up, with all injuries",
        _WITH_TWO_INJURIES: "Last Stand: if a GM agrees, get up, and two injuries become one aggravated injury",
        _BEFORE_LAST_DITCH: "Last Ditch: one more act, free, but stay down",
    }
    lines = [cost for opened_by, cost in costs.items() if opened_by(sheet) is not None]
    if _WITH_FORTUNE(sheet) is None and _WITH_TWO_INJURIES(sheet) is None:
        lines.append(getting_up(sheet, rules))
    return lines


def change_fortune(sheet: TwoD20, action: ChangeFortune, ctx: Context) -> TwoD20:
    change = sheet.starting_fortune - sheet.fortune if action.change is None else action.change
    if ctx.replaying:
        change = max(-sheet.fortune, min(MOST_FORTUNE - sheet.fortune, change))
    if not change:
        raise Needless(f"{ctx.name} has {sheet.fortune} Fortune already.", f"had {sheet.fortune} Fortune")
    if not 0 <= sheet.fortune + change <= MOST_FORTUNE:
        raise Needless(f"Fortune runs from 0 to {MOST_FORTUNE}, and {ctx.name} has {sheet.fortune}.")
    loses = "loses" if action.change is None else "spends"
    ctx.headline, ctx.public = f"{'gains' if change > 0 else loses} {abs(change)} Fortune", "has a turn of Fortune"
    ctx.say(f"{sheet.fortune} {'+' if change > 0 else '−'} {abs(change)} = {sheet.fortune + change}")
    return replace(sheet, fortune=sheet.fortune + change)


def spend_fortune(sheet: TwoD20, action: SpendFortune, ctx: Context) -> TwoD20:
    if sheet.defeat:
        raise Needless(
            f"{ctx.name} is Defeated, and that would not get them up. /status shows the ways back.", "was Defeated"
        )
    return change_fortune(sheet, ChangeFortune(action.targets, -1), ctx)
