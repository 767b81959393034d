"""Hits, the zero-health die and lasting wounds."""

from fractions import Fraction

from rules import limits
from rules.core.context import Hit
from rules.dice.chance import spread_of
from rules.dice.expression import D6, TWO_D6
from rules.games.souls.checks import less_penalty, modifier_term
from rules.games.souls.sheet import Context, Souls, SoulsRules
from rules.games.souls.tables import PendingStep, ZeroHealthDie
from rules.text import typed
from rules.text.words import percent
from rules.values import replace


def take_hit(sheet: Souls, hit: Hit, ctx: Context) -> Souls:
    if not sheet.health:
        ctx.say("Health stops at 0, so nothing changes")
        return sheet
    return lose_health(sheet, hit.points, ctx, ctx.rolls_at_once or len(sheet.owed) >= limits.OWED_ROLLS)


def describe_loss(before: Souls, after: Souls) -> str:
    return f"loses {before.health - after.health} health" if before.health else "is at 0 health already"


def _die_for(sheet: Souls, change_number: int, rules: SoulsRules) -> ZeroHealthDie:
    return ZeroHealthDie(change_number, sheet.penalty if rules.modifiers == "all" else 0)


def lose_health(sheet: Souls, points: int, ctx: Context, roll_at_once: bool) -> Souls:
    if points < sheet.health:
        return replace(sheet, health=sheet.health - points)
    ctx.explain("Unconscious", "health is at 0")
    die = _die_for(sheet, ctx.change_number, ctx.settings)
    sheet = replace(sheet, health=0).settled()
    return _roll(sheet, die, ctx)[0] if roll_at_once else replace(sheet, owed=(*sheet.owed, die))


def make_owed(sheet: Souls, at: int, ctx: Context) -> Souls:
    sheet, ctx.headline = _roll(replace(sheet, owed=sheet.owed[:at] + sheet.owed[at + 1 :]), sheet.owed[at], ctx)
    return sheet


def _roll(sheet: Souls, die: ZeroHealthDie, ctx: Context) -> tuple[Souls, str]:
    roll = ctx.roll(D6)
    ctx.show_working(f"Zero-health die, {less_penalty(roll, die.penalty)}")
    match die.result(roll.total):
        case "death":
            ctx.explain("Dead", "2 or less")
            ctx.reason = "2 or less on the zero-health die"  # which stands alone in a chronicle
            return replace(sheet, dead=True).settled(), "loses the roll for life"
        case "lasting wound":
            name = _wound_name(None, ctx) if ctx.rolls_at_once else ""
            return _wound(sheet, name, ctx), "takes a lasting wound"
        case "shaken":
            ctx.say("A 5 or more leaves them shaken: 1 more penalty until it is treated")
            return replace(sheet, shaken=min(limits.NUMBER, sheet.shaken + 1)), "is shaken"


def _fates(sheet: Souls, die: ZeroHealthDie, rules: SoulsRules) -> dict[str, Fraction]:
    """Return the odds of the die, counting a wound that would be fatal as death."""
    fatal = _with_wound(sheet, "", rules).dead

    def fate(face: int) -> str:
        return "death" if fatal and die.result(face) == "lasting wound" else die.result(face)

    return spread_of(D6).chances(fate)


def describe_die(sheet: Souls, at: int, rules: SoulsRules) -> list[str]:
    die = sheet.owed[at]
    odds = [f"{percent(chance)} {fate}" for fate, chance in _fates(sheet, die, rules).items()]
    deadly = 4 if _with_wound(sheet, "", rules).dead else 2
    return [f"Zero-health die owed: d6{modifier_term(die.penalty)}, and {deadly} or less is death", " · ".join(odds)]


def perils(before: Souls, after: Souls, rules: SoulsRules) -> dict[str, Fraction]:
    dropped = after.health == 0 < before.health
    fates = _fates(before, _die_for(before, 0, rules), rules) if dropped else {}
    return {
        "Wounds": Fraction(after.health < before.health),
        "Drops to 0 health": Fraction(dropped),
        "Kills, by the zero-health die": fates.get("death", Fraction()),
    }


def add_wound(sheet: Souls, name: str | None, kind: str | None, ctx: Context) -> Souls:
    name = _wound_name(name, ctx)
    ctx.headline = f"takes a lasting wound: {name}"
    return _wound(sheet, name, ctx)


def name_wound(sheet: Souls, at: int, name: str | None, ctx: Context) -> Souls:
    name = _wound_name(name, ctx)
    return _allow_reroll(replace(sheet, wounds=(*sheet.wounds[:at], name, *sheet.wounds[at + 1 :])).settled(), ctx)


def _wound_name(name: str | None, ctx: Context) -> str:
    """Return the name as the wounds table spells it, or roll on the table if none is given."""
    if name is not None:
        return next((wound for wound in ctx.settings.wounds_table if typed.key(wound) == typed.key(name)), name)
    roll = ctx.roll(TWO_D6)
    name = ctx.settings.wounds_table[roll.total - 2]
    ctx.show_working(f"Wounds table, {roll} gives {name}")
    return name


def _with_wound(sheet: Souls, name: str, rules: SoulsRules) -> Souls:
    too_many = len(sheet.wounds) >= rules.lasting_wounds
    return replace(sheet, wounds=(*sheet.wounds, name), max_health=sheet.max_health - 1, dead=too_many).settled()


def _wound(sheet: Souls, name: str, ctx: Context) -> Souls:
    sheet = _with_wound(sheet, name, ctx.settings)
    ctx.say(f"Lasting wound: max health falls by 1, to {sheet.max_health}")
    if not sheet.max_health:
        ctx.explain("Dead", "max health is 0")
    elif sheet.dead:
        ctx.explain("Dead", f"more lasting wounds than the {ctx.settings.lasting_wounds} that can be borne")
    elif not name:
        ctx.say("Roll for it on the table, or name it with /lastingwound")
        sheet = sheet.with_pending(PendingStep("name wound", ctx.change_number))
    return _allow_reroll(sheet, ctx)


def _allow_reroll(sheet: Souls, ctx: Context) -> Souls:
    if sheet.dead or not sheet.has_cause_for("reroll wound"):
        return sheet
    ctx.say("A repeat: it stacks, unless rerolled")
    return sheet.with_pending(PendingStep("reroll wound", ctx.change_number))
