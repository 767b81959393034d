"""Hits and the injuries that they cause."""

from __future__ import annotations

from bisect import bisect_left
from typing import TYPE_CHECKING

from rules import typed
from rules.move import Hit, Move
from rules.refusal import Advice, Needless, Refusal
from rules.two_d20.injury import Defeat, Injury, replaced
from rules.words import counted, listed

if TYPE_CHECKING:
    from rules.two_d20.sheet import TwoD20

HEAVY_HIT = 5


def damage(sheet: TwoD20, hit: Hit, move: Move) -> TwoD20:
    aggravated = sheet.damage_kind(hit) == "aggravated"
    points = sheet.past_soak(hit, move, "aggravated damage" if aggravated else "damage")
    if not points:
        return sheet
    taken = min(points, sheet.max_stress - sheet.stress)
    if 0 < taken < points:
        move.say(f"{taken} fits on the stress track, and {points - taken} is lost")
    reasons = _reasons_for_injury(sheet, points) or (["any such damage past soak causes one"] if aggravated else [])
    after = sheet.but(stress=sheet.stress + taken)
    for reason in reasons:
        after = _injure(after, Injury(aggravated=aggravated), reason, move)
    gained = after.aggravated - sheet.aggravated if aggravated else len(after.injuries) - len(sheet.injuries)
    word = "aggravated " * aggravated
    harms = [f"{taken} stress"] * bool(taken) + [counted(gained, f"{word}injury", f"{word}injuries")] * bool(gained)
    move.headline = f"takes {listed(harms)}" if harms else "is hit with every box full"
    return _defeat_if_full(after, move) if reasons else after


def _reasons_for_injury(sheet: TwoD20, points: int) -> list[str]:
    reasons = [f"{HEAVY_HIT} or more in one hit"] if points >= HEAVY_HIT else []
    if not sheet.max_stress:
        reasons.append("no stress boxes to take the hit")
    elif sheet.stress == sheet.max_stress:
        reasons.append("the stress track was already full")
    elif sheet.stress + points >= sheet.max_stress:
        reasons.append("the stress track filled")
    return reasons


def _injure(sheet: TwoD20, injury: Injury, reason: str, move: Move) -> TwoD20:
    if sheet.has_free_box:
        move.say(f"{'Aggravated injury' if injury.aggravated else 'Injury'}: {reason}")
        return sheet.but(injuries=(*sheet.injuries, injury))
    if injury.aggravated and sheet.ordinary:
        move.say(f"An injury turns aggravated: {reason}, and no box is free")
        newest = sheet.ordinary[-1]
        name = injury.name or sheet.injuries[newest].name
        return sheet.but(injuries=replaced(sheet.injuries, newest, name=name, aggravated=True, progress=0))
    move.say(f"Injury with no box left for it: {reason}")
    return sheet


def _defeat_if_full(sheet: TwoD20, move: Move) -> TwoD20:
    if sheet.has_free_box or sheet.defeat:
        return sheet
    move.say("Defeated: every injury box is filled")
    return sheet.but(defeat=Defeat(move.mark))


def lasting_wound(sheet: TwoD20, name: str | None, new: bool, kind: str | None, move: Move) -> TwoD20:
    aggravated = kind is not None and bool(typed.choose(kind, sheet.WOUND_KINDS, "a kind of injury in 2d20"))
    name = "" if name is None else typed.name(name, "An injury's name")
    unnamed = [position for position, injury in enumerate(sheet.injuries) if not injury.name]
    if unnamed and not new:
        if not name:
            raise Refusal(f"{move.name} has an unnamed injury. Give it a name, or add another with new: True.")
        if aggravated and not sheet.injuries[unnamed[-1]].aggravated:
            raise Refusal(
                f"{move.name}'s unnamed injury is an ordinary one. Leave kind out to name it, "
                "or add an aggravated one with new: True."
            )
        move.headline = f"names an injury: {name}"
        return sheet.but(injuries=replaced(sheet.injuries, unnamed[-1], name=name))
    move.require_open_sheet("add an injury")
    after = _defeat_if_full(_injure(sheet, Injury(name, aggravated), name or "added by hand", move), move)
    if after == sheet:
        raise Needless(f"{move.name} is Defeated with no box free, so another injury changes nothing.")
    move.headline = "takes an aggravated injury" if aggravated else "takes an injury"
    return after


def advise_on_hits(sheet: TwoD20, chosen: str | None, move: Move) -> TwoD20:
    """2d20 has no stress check, so say how hard a hit has to be, by trying the real rule."""
    if chosen is not None:
        sheet.lacks("stresses to choose from", "/damage adds stress, and /lastingwound names an injury.")
    amounts = range(sheet.soak + sheet.max_stress + HEAVY_HIT + 1)

    def least_that(peril: str) -> int:
        def does(amount: int) -> bool:
            return bool(sheet.damage(Hit(amount), Move("", move.dice, move.settings)).perils(sheet)[peril])

        return bisect_left(amounts, True, key=does)

    lines = ["2d20 has no stress check: stress comes from /damage."]
    if sheet.has_free_box or not sheet.defeat:
        lines.append(f"A hit of {least_that('Injures')} or more, before soak, injures {move.name}.")
    if sheet.defeat:
        lines.append(f"{move.name} is Defeated already.")
    elif (defeats := least_that("Defeats")) in amounts:
        lines.append(f"A hit of {defeats} or more defeats them.")
    else:
        lines.append("No single hit defeats them.")
    raise Advice("\n".join(lines))
