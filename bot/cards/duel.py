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
    attacker, target = duel.attacker, duel.target
    who, weapon = target.character, escape(attacker.weapon)
    is_missed, has_tracks = target.struck is Struck.MISSED, who.sheet and target.sheet_changed
    loss = f"**{escape(f'{tracks.name_of(who)} {target.headline}')}**"
    if is_missed:
        news = [f"{weapon}: **no damage**"]
    elif attacker.damage is None:
        news = [f"{weapon}: {loss}" if who.sheet else f"With {weapon}"]
    else:
        news = [f"{weapon}: {'now ' if duel.is_revised else ''}**{attacker.damage} damage**"]
    # Nothing about the attacker may stand between the target's name and their tracks.
    is_named_first = attacker.damage is None and bool(who.sheet) and not is_missed
    news += [] if is_named_first else map(escape, attacker.lines)
    if who.sheet and attacker.damage is not None and not is_missed:
        news.append(loss)
    elif has_tracks and is_missed:  # which a defence has brought about
        news.append(listing.heading(who, campaign.settings.tracks, campaign.settings))
    elif not who.sheet and (duel.is_revised or not is_missed):
        news.append(listing.state_line(who.name, who.state, campaign.settings))
    standing = multi_target.standing(target, campaign, change_number, campaign.settings.tracks) if has_tracks else []
    rest = [*map(escape, target.lines), *map(escape, attacker.lines if is_named_first else ()), *top]
    return [*news, *standing, markdown.fit(rest, 2000)] if rest else [*news, *standing]
