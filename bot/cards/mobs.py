"""Showing a mob as one."""

from collections import Counter
from collections.abc import Sequence

from bot.cards import listing, tracks
from bot.ui.markdown import clip, escape
from bot.visibility import Seen
from rules.core.mob_names import MobKey, names_of_mobs
from rules.core.settings import Settings


def names(everyone: Sequence[Seen]) -> dict[MobKey, str]:
    """Return each mob's name, given all who are in the scene."""
    return {key: it.name for key, it in names_of_mobs((who.mob, who.name) for who in everyone if who.mob).items()}


def as_one(characters: Sequence[Seen], everyone: Sequence[Seen]) -> list[Seen]:
    """Return the characters with each mob's standing members as the first of those, under the mob's name."""
    unlisted, listed = names(everyone), []
    for who in characters:
        if not (who.mob and who.standing):
            listed.append(who)
        elif who.mob in unlisted:
            listed.append(who._replace(name=unlisted.pop(who.mob)))
    return listed


def line(members: Sequence[Seen], name: str, settings: Settings) -> str:
    """Return a mob's one line on a panel. Its members come standing first."""
    standing = [who for who in members if who.standing]
    ways_out = Counter(who.out for who in members if who.out)
    sign = listing.sign_of(members[0].state, settings) if standing or not ways_out else ""
    parts = [
        f"{sign}**{escape(name)}{tracks.role_of(members[0])}**",
        f"{len(standing)} of {len(members)} standing",
        *(f"{number} {way}" for way, number in ways_out.items()),
        *(f"{escape(who.name)}: {effects[0]}" for who in standing if (effects := listing.in_effect(who))),
    ]
    return clip(" · ".join(parts), 400)
