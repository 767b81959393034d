"""Hits, the zero-health die and lasting wounds."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from rules import limits, typed
from rules.chance import remembered_spread
from rules.dice import D6, TWO_D6
from rules.move import Hit, Move
from rules.souls.checks import less_penalty, modifier_term
from rules.souls.tables import FATAL_WOUNDS, WOUNDS, FollowUp, ZeroHealthDie
from rules.words import percent

if TYPE_CHECKING:
    from rules.souls.sheet import Souls


def damage(sheet: Souls, hit: Hit, move: Move) -> Souls:
    sheet.damage_kind(hit)
    points = sheet.past_soak(hit, move)
    if not points:
        return sheet
    if not sheet.health:
        move.headline = "is at 0 health already"
        move.say("Health stops at 0, so nothing changes")
        return sheet
    move.headline = f"loses {min(points, sheet.health)} health"
    return lose_health(sheet, points, move, move.rolls_at_once)


def lose_health(sheet: Souls, points: int, move: Move, roll_at_once: bool) -> Souls:
    if points < sheet.health:
        return sheet.but(health=sheet.health - points)
    move.say("Unconscious: at 0 health, and dead in 24 hours unless healed")
    die = ZeroHealthDie(move.mark, sheet.penalty if move.settings.modifiers == "all" else 0)
    sheet = sheet.but(health=0).settled()
    return _roll(sheet, die, move)[0] if roll_at_once else sheet.but(owed=(*sheet.owed, die))


def resist(sheet: Souls, mark: int | None, move: Move) -> Souls:
    at = sheet.owed_position(mark, move, "The zero-health die is rolled once for each drop to 0.")
    sheet, move.headline = _roll(sheet.but(owed=sheet.owed[:at] + sheet.owed[at + 1 :]), sheet.owed[at], move)
    return sheet


def _roll(sheet: Souls, die: ZeroHealthDie, move: Move) -> tuple[Souls, str]:
    roll = move.dice.roll(D6)
    move.say(f"Zero-health die, {less_penalty(roll, die.penalty)}")
    match die.result(roll.total):
        case "death":
            move.say("Dead: 2 or less")
            return sheet.but(dead=True).settled(), "loses the roll for life"
        case "lasting wound":
            name = _from_table(move) if move.rolls_at_once else ""
            return _wound(sheet, name, move), "takes a lasting wound"
        case "shaken":
            move.say("Shaken: 5 or more, for 1 more penalty until it is treated")
            return sheet.but(shaken=min(limits.NUMBER, sheet.shaken + 1)), "is shaken"


def fates(sheet: Souls, die: ZeroHealthDie) -> dict[str, Fraction]:
    """The odds of the die, counting a wound that would be fatal as death."""
    fatal = _with_wound(sheet, "").dead

    def fate(face: int) -> str:
        return "death" if fatal and die.result(face) == "lasting wound" else die.result(face)

    return remembered_spread(D6).chances(fate)


def describe_die(sheet: Souls, mark: int) -> list[str]:
    die = sheet.owed[sheet.owed_marks().index(mark)]
    odds = [f"{percent(chance)} {fate}" for fate, chance in fates(sheet, die).items()]
    return [f"Zero-health die owed: d6{modifier_term(die.penalty)}, and 2 or less is death", " · ".join(odds)]


def lasting_wound(sheet: Souls, name: str | None, new: bool, kind: str | None, move: Move) -> Souls:
    if kind is not None:
        sheet.lacks("kinds of wound", "Give a name, or leave it out to roll on the table.")
    naming = "" in sheet.wounds and not new
    if not naming:
        move.require_open_sheet("add a lasting wound")
    name = _from_table(move) if name is None else _as_on_table(typed.name(name, "A wound's name"))
    if not naming:
        move.headline = f"takes a lasting wound: {name}"
        return _wound(sheet, name, move)
    move.headline = f"names a lasting wound: {name}"
    at = max(position for position, wound in enumerate(sheet.wounds) if not wound)
    return _offer_reroll(sheet.but(wounds=(*sheet.wounds[:at], name, *sheet.wounds[at + 1 :])).settled(), move)


def reroll_wound(sheet: Souls, move: Move) -> Souls:
    name = _from_table(move)
    move.headline = f"rerolls a lasting wound: {name}"
    return _offer_reroll(sheet.but(wounds=(*sheet.wounds[:-1], name)), move)


def wound_repeats(sheet: Souls) -> bool:
    return len(sheet.wounds) == 2 and all(sheet.wounds) and len(set(map(typed.key, sheet.wounds))) == 1


def _from_table(move: Move) -> str:
    roll = move.dice.roll(TWO_D6)
    move.say(f"Wounds table, {roll} gives {WOUNDS[roll.total - 2]}")
    return WOUNDS[roll.total - 2]


def _as_on_table(name: str) -> str:
    return next((wound for wound in WOUNDS if typed.key(wound) == typed.key(name)), name)


def _with_wound(sheet: Souls, name: str) -> Souls:
    return sheet.but(wounds=(*sheet.wounds, name), max_health=sheet.max_health - 1).settled()


def _wound(sheet: Souls, name: str, move: Move) -> Souls:
    sheet = _with_wound(sheet, name)
    move.say(f"Lasting wound: max health falls by 1, to {sheet.max_health}")
    if sheet.dead:
        move.say("Dead: a third lasting wound" if len(sheet.wounds) == FATAL_WOUNDS else "Dead: max health is 0")
    elif not name:
        move.say("Roll for it on the table, or name it with /lastingwound")
        sheet = sheet.with_follow_up(FollowUp("name wound", move.mark))
    return _offer_reroll(sheet, move)


def _offer_reroll(sheet: Souls, move: Move) -> Souls:
    if sheet.dead or not wound_repeats(sheet):
        return sheet
    move.say("A repeat: it stacks, unless rerolled")
    return sheet.with_follow_up(FollowUp("reroll wound", move.mark))
