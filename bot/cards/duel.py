"""The body of a card on which one character attacks another: the weapon, the amount and the tracks."""

from typing import NamedTuple

from bot.cards import listing, multi_target, tracks
from bot.ui import markdown
from bot.ui.markdown import escape
from bot.visibility import SeenChange, SeenEntry
from data.campaigns import Campaign
from rules.core.action import CORRECTIONS
from rules.core.lines import Struck


class Duel(NamedTuple):
    attacker: SeenEntry
    target: SeenEntry
    is_revised: bool  # by an answer or an amendment


def of(change: SeenChange) -> Duel | None:
    """Return the two, if the change tells of nobody else."""
    attackers, targets = [it for it in change.entries if it.weapon], [it for it in change.entries if it.struck]
    if not (len(change.entries) == 2 and len(attackers) == len(targets) == 1):
        return None
    if attackers[0].sheet_changed:  # by a correction, so their tracks must be shown too
        return None
    return Duel(attackers[0], targets[0], change.kind in CORRECTIONS)


def lines(top: list[str], duel: Duel, campaign: Campaign, change_number: int) -> list[str]:
    attacker, target, settings = duel.attacker, duel.target, campaign.settings
    who, weapon = target.character, escape(attacker.weapon)
    has_tracks = who.sheet and target.sheet_changed
    loss = f"**{escape(f'{tracks.name_of(who)} {target.headline}')}**"
    state = listing.state_line(who.name, who.state, settings)
    of_attacker, rest = list(map(escape, attacker.lines)), list(map(escape, target.lines))
    if target.struck is Struck.MISSED:
        news = [f"{weapon}: **no damage**", *of_attacker]
        if has_tracks:  # which a defence has brought about
            news.append(listing.heading(who, settings.tracks, settings))
        elif duel.is_revised and not who.sheet:
            news.append(state)
    elif attacker.damage is not None:
        amount = f"{weapon}: {'now ' if duel.is_revised else ''}**{attacker.damage} damage**"
        news = [amount, *of_attacker, loss if who.sheet else state]
    elif who.sheet:
        # Nothing about the attacker may stand between the target's name and their tracks.
        news, rest = [f"{weapon}: {loss}"], [*rest, *of_attacker]
    else:
        news = [f"With {weapon}", *of_attacker, state]
    standing = multi_target.standing(target, campaign, change_number, settings.tracks) if has_tracks else []
    rest += top
    return [*news, *standing, markdown.fit(rest, 2000)] if rest else [*news, *standing]
