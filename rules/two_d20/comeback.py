"""Fortune, and the three ways out of a defeat."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from rules import typed
from rules.move import Move
from rules.readout import Offer
from rules.refusal import MomentPassed, Needless
from rules.sheet import Sheet
from rules.two_d20.injury import Defeat, Injury, without

if TYPE_CHECKING:
    from rules.two_d20.sheet import TwoD20

MOST_FORTUNE = 5
LABELS = {"fortune": "Undefeated", "last stand": "Last Stand", "last ditch": "Last Ditch"}


def offers(sheet: TwoD20) -> list[Offer]:
    if sheet.dead or not sheet.defeat or sheet.defeat.scene_ended:
        return []
    is_open = {
        "fortune": sheet.fortune > 0,
        "last stand": len(sheet.ordinary) >= 2,
        "last ditch": not sheet.defeat.last_ditch_used,
    }
    return [Offer(way, label, sheet.defeat.mark) for way, label in LABELS.items() if is_open[way]]


def accept(sheet: TwoD20, verb: str, mark: int, move: Move) -> TwoD20:
    if not sheet.defeat or sheet.defeat.mark != mark:
        raise MomentPassed
    if verb == "allow":
        move.require_gm("allow a Last Stand")
        verb = "last stand"
    return come_back(sheet, verb, {}, move)


def come_back(sheet: TwoD20, how: str | None, party: Mapping[str, Sheet], move: Move) -> TwoD20:
    way = typed.choose(how or "fortune", LABELS, "a way out of defeat")
    if not sheet.defeat:
        raise Needless(f"{move.name} is not Defeated, so there is nothing to come back from.")
    if sheet.defeat.scene_ended:
        raise Needless(f"The scene of {move.name}'s defeat is over. They get up when an injury heals or a GM says so.")
    if way == "last stand":
        return _last_stand(sheet, sheet.defeat, move)
    if way == "last ditch":
        return _last_ditch(sheet, sheet.defeat, move)
    if not sheet.fortune:
        others = "".join(f" Try how: {offer.verb}." for offer in offers(sheet)[:1])
        raise Needless(f"Undefeated costs 1 Fortune, and {move.name} has none.{others}")
    move.headline = "is Undefeated"
    move.say("Back up for 1 Fortune. Stress and injuries stay, so the next injury defeats again")
    return sheet.but(defeat=None, fortune=sheet.fortune - 1)


def _last_stand(sheet: TwoD20, defeat: Defeat, move: Move) -> TwoD20:
    if len(sheet.ordinary) < 2:
        raise Needless(f"A Last Stand needs two ordinary injuries, and {move.name} has {len(sheet.ordinary)}.")
    if not move.gm:
        move.headline, move.aside = "asks for a Last Stand", True
        move.say("If a GM allows it, two injuries become one aggravated injury")
        move.offers.append(Offer("allow", "Allow", defeat.mark))
        return sheet
    move.headline = "makes a Last Stand"
    move.say("Back up: the two newest ordinary injuries become one aggravated injury")
    return sheet.but(defeat=None, injuries=(*without(sheet.injuries, sheet.ordinary[-2:]), Injury(aggravated=True)))


def _last_ditch(sheet: TwoD20, defeat: Defeat, move: Move) -> TwoD20:
    if defeat.last_ditch_used:
        raise Needless(f"{move.name} has made their Last Ditch effort. There is one to each defeat.")
    move.headline = "makes a Last Ditch effort"
    move.say("One final act, and then they are out of the scene")
    return sheet.but(defeat=Defeat(defeat.mark, last_ditch_used=True))


def change_fortune(sheet: TwoD20, change: int | None, move: Move) -> TwoD20:
    if change is None:
        move.require_gm("reset Fortune (to spend a point, give change: -1)")
        change = sheet.starting_fortune - sheet.fortune
    elif change > 0:
        move.require_open_sheet("give Fortune")
    if not change:
        raise Needless(f"{move.name} has {sheet.fortune} Fortune already.")
    if not 0 <= sheet.fortune + change <= MOST_FORTUNE:
        raise Needless(f"Fortune runs from 0 to {MOST_FORTUNE}, and {move.name} has {sheet.fortune}.")
    move.headline = f"{'gains' if change > 0 else 'spends'} {abs(change)} Fortune"
    return sheet.but(fortune=sheet.fortune + change)
