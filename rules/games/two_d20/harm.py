"""Hits and the injuries that they cause."""

from bisect import bisect_left
from collections.abc import Callable
from fractions import Fraction

from rules import limits
from rules.core.action import OwnerAction
from rules.core.context import Hit
from rules.games.two_d20.sheet import Context, Defeat, Injury, TwoD20, TwoD20Rules
from rules.refusal import Advice, Needless, Refusal
from rules.text.words import counted, listed
from rules.values import replace


class AskWhatInjures(OwnerAction, frozen=True):
    """What /stresscheck means in a game that has no such roll."""

    KIND, COMMAND = "roll", "/stresscheck"


def take_hit(sheet: TwoD20, hit: Hit, ctx: Context) -> TwoD20:
    aggravated = hit.kind == "aggravated"
    taken = min(hit.points, sheet.max_stress - sheet.stress)
    if 0 < taken < hit.points:
        ctx.show_working(f"{taken} fits on the stress track, and {hit.points - taken} is lost")
    reasons = _reasons_for_injury(sheet, hit, ctx.settings)
    after = replace(sheet, stress=sheet.stress + taken)
    for at, reason in enumerate(reasons):
        if at == 0 or after.has_free_box or aggravated:  # once the last box is filled, more reasons say nothing
            after = _injure(after, Injury(aggravated=aggravated), reason, ctx)
    return _defeat_if_full(after, ctx) if reasons else after


def describe_loss(before: TwoD20, after: TwoD20) -> str:
    harms = [f"{after.stress - before.stress} stress"] if after.stress > before.stress else []
    aggravated = after.aggravated - before.aggravated
    if (ordinary := len(after.injuries) - len(before.injuries) - aggravated) > 0:
        harms.append(counted(ordinary, "injury", "injuries"))
    if aggravated:
        harms.append(counted(aggravated, "aggravated injury", "aggravated injuries"))
    return f"takes {listed(harms)}" if harms else "is hit with every box full"


def _reasons_for_injury(sheet: TwoD20, hit: Hit, rules: TwoD20Rules) -> list[str]:
    reasons = []
    if hit.points >= rules.injury_threshold:
        reasons.append(f"{rules.injury_threshold} or more in one hit")
    if not sheet.max_stress:
        reasons.append("there is no stress track to take the hit")
    elif sheet.stress == sheet.max_stress:
        reasons.append("the stress track was already full")
    elif sheet.stress + hit.points >= sheet.max_stress:
        reasons.append("the stress track filled")
    if hit.kind == "aggravated" and not reasons:
        reasons.append("any such damage past soak causes one")
    if hit.intense and reasons:
        reasons.append("the hit was intense")
    return reasons


def _injure(sheet: TwoD20, injury: Injury, reason: str, ctx: Context) -> TwoD20:
    if sheet.has_free_box:
        if len(sheet.injuries) >= limits.INJURIES:
            raise Refusal(f"{ctx.name} has {limits.INJURIES} injuries, which is the limit. Heal some first.")
        ctx.show_working(f"{'Aggravated injury' if injury.aggravated else 'Injury'}: {reason}")
        return replace(_untreated(sheet, ctx), injuries=(*sheet.injuries, injury))
    if injury.aggravated and sheet.ordinary:
        ctx.show_working(f"An injury turns aggravated: {reason}, and no box is free")
        newest = sheet.ordinary[-1]
        worse = Injury(injury.name or sheet.injuries[newest].name, aggravated=True)
        return _untreated(sheet, ctx).with_injury(newest, worse)
    ctx.show_working(f"Injury: {reason}, but every box is filled already")
    return sheet


def _untreated(sheet: TwoD20, ctx: Context) -> TwoD20:
    if sheet.treated:
        ctx.say("The new injury ends their treatment")
    return replace(sheet, treated=False)


def _defeat_if_full(sheet: TwoD20, ctx: Context) -> TwoD20:
    if sheet.has_free_box or sheet.defeat:
        return sheet
    ctx.explain("Defeated", "every injury box is filled")
    return replace(sheet, defeat=Defeat(ctx.change_number))


def add_injury(sheet: TwoD20, name: str | None, kind: str | None, ctx: Context) -> TwoD20:
    after = _defeat_if_full(_injure(sheet, Injury(name or "", bool(kind)), name or "added by hand", ctx), ctx)
    if after == sheet:
        raise Needless(f"{ctx.name} is Defeated with no box free, so another injury changes nothing.")
    ctx.headline = "takes an aggravated injury" if kind else "takes an injury"
    return after


def name_injury(sheet: TwoD20, position: int, name: str | None, ctx: Context) -> TwoD20:
    if name is None:
        raise Refusal(f"{ctx.name} has an unnamed injury. Give it a name, or add another with new: True.")
    return sheet.with_injury(position, replace(sheet.injuries[position], name=name))


def _injures(before: TwoD20, after: TwoD20) -> bool:
    return after.injuries != before.injuries or _defeats(before, after)


def _defeats(before: TwoD20, after: TwoD20) -> bool:
    return after.defeat != before.defeat


def perils(before: TwoD20, after: TwoD20, rules: TwoD20Rules) -> dict[str, Fraction]:
    return {
        "Injures": Fraction(_injures(before, after)),
        "Injures twice or more": Fraction(len(after.injuries) - len(before.injuries) >= 2),
        "Defeats": Fraction(_defeats(before, after)),
    }


def say_what_injures(sheet: TwoD20, action: AskWhatInjures, ctx: Context) -> TwoD20:
    """Answer with the smallest hits that injure and defeat, found by trying `take_hit`."""
    points = range(1, sheet.max_stress + ctx.settings.injury_threshold + 1)

    def least_that(does: Callable[[TwoD20, TwoD20], bool]) -> int | None:
        at = bisect_left(points, True, key=lambda past_soak: does(sheet, take_hit(sheet, Hit(past_soak), ctx)))
        return points[at] + sheet.soak if at < len(points) else None

    lines = ["2d20 has no stress check: stress comes from /damage."]
    before = "before soak and after cover" if sheet.cover else "before soak"
    if injures := least_that(_injures):
        lines.append(f"A hit of {injures} or more, {before}, injures {ctx.name}.")
    if sheet.defeat:
        lines.append(f"{ctx.name} is Defeated already.")
    elif defeats := least_that(_defeats):
        lines.append(f"A hit of {defeats} or more defeats them.")
    else:
        lines.append("No single plain hit defeats them.")
    raise Advice("\n".join(lines))
