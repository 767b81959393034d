"""Making a sheet, and setting a number or the state by hand."""

from rules import limits
from rules.core.stats import BadOption, Given, Option, Stat, blamed_on, plain_stat
from rules.dice.parsing import parse_sum
from rules.games.vim.harm import rounds_out
from rules.games.vim.sheet import Context, Vim, VimRules
from rules.values import replace

OPTIONS = (
    Option("vim", "Maximum Vim: true health", required=True),
    Option("vigor", "Maximum Vigor: a number or a sum, such as 12+10+14+12+12", required=True),
    Option("resist", "The Physical Resist score", required=True),
    Option("soak", "Armour: taken off every hit. Default 0"),
    Option("fortitude", "Each full 10 heals 1 more Vim a day"),
    Option("recovery", "The Vigor that one Recovery action restores"),
    Option("defence", "The goal of an attack on them"),
)


def create(given: Given, ctx: Context) -> Vim:
    vim = given.required("vim", 1)
    if "vigor" not in given.texts:
        raise BadOption("vigor", "A new character needs a number for vigor.")
    with blamed_on("vigor"):
        vigor = parse_sum(given.texts["vigor"], "Vigor")
    return Vim(
        max_vim=vim,
        vim=vim,
        max_vigor=vigor,
        vigor=vigor,
        resist_score=given.required("resist"),
        fortitude=given.number("fortitude") or 0,
        recovery_score=given.number("recovery") or 0,
        defence=given.number("defence") or 0,
    )


def fresh(sheet: Vim) -> Vim:
    return Vim(
        max_vim=sheet.max_vim,
        vim=sheet.max_vim,
        max_vigor=sheet.max_vigor,
        vigor=sheet.max_vigor,
        resist_score=sheet.resist_score,
        fortitude=sheet.fortitude,
        recovery_score=sheet.recovery_score,
        defence=sheet.defence,
    )


def _follow_vim(before: Vim, after: Vim) -> Vim:
    """Settle a corrected sheet, dropping each knock-out roll whose wounds were corrected away."""
    if after.wounds < before.wounds:
        after = replace(after, owed=tuple(roll for roll in after.owed if roll.wounds_before < after.wounds))
    return after.settled()


def _set_max_vim(sheet: Vim, most: int, ctx: Context) -> Vim:
    return _follow_vim(sheet, replace(sheet, max_vim=most, vim=min(sheet.vim, most)))


# Each maximum comes before what it bounds, since a roster sets them in this order.
STATS: list[Stat[Vim, VimRules]] = [
    Stat(
        "max vigor",
        lambda sheet: sheet.max_vigor,
        lambda sheet, most, _: replace(sheet, max_vigor=most, vigor=min(sheet.vigor, most)),
        aliases=("max vigour",),
    ),
    plain_stat(
        "vigor", "vigor", high=lambda sheet: sheet.max_vigor, aliases=("vigour",), unhurt=lambda sheet: sheet.max_vigor
    ),
    Stat("max vim", lambda sheet: sheet.max_vim, _set_max_vim, low=1),
    Stat(
        "vim",
        lambda sheet: sheet.vim,
        lambda sheet, vim, _: _follow_vim(sheet, replace(sheet, vim=vim)),
        low=-limits.NUMBER,
        high=lambda sheet: sheet.max_vim,
        unhurt=lambda sheet: sheet.max_vim,
    ),
    plain_stat("resist", "resist_score"),
    plain_stat("fortitude", "fortitude"),
    plain_stat("recovery", "recovery_score"),
    plain_stat("defence", "defence", aliases=("defense",)),
]


def set_state(sheet: Vim, state: str, ctx: Context) -> Vim:
    if state == "dead":
        return replace(sheet, dead=True).settled()
    if state in ("dying", "stable"):
        vim = max(-sheet.max_vim, min(0, sheet.vim))
        return replace(sheet, dead=False, vim=vim, stable=state == "stable").settled()
    sheet = replace(sheet, dead=False, vim=max(1, sheet.vim))
    return replace(sheet, rounds_out=(sheet.rounds_out or rounds_out(sheet)) if state == "unconscious" else 0).settled()
