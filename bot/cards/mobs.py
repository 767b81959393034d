"""Showing a mob as one."""

from collections import Counter
from collections.abc import Sequence

from bot.cards import listing, tracks
from bot.ui.markdown import clip, escape
from bot.visibility import Seen
from rules.core.settings import Settings
from rules.text.words import mob_name


def names(characters: Sequence[Seen]) -> dict[object, str]:
    """Return each mob's name, by its key. Two of one kind are told apart by the first who stands in each."""
    firsts: dict[object, Seen] = {}
    for who in sorted((who for who in characters if who.mob), key=lambda who: not who.standing):
        firsts.setdefault(who.mob, who)
    times_used = Counter(mob_name(who.name) for who in firsts.values())
    return {
        key: mob_name(who.name) if times_used[mob_name(who.name)] == 1 else f"{who.name}'s mob"
        for key, who in firsts.items()
    }


def as_one(characters: Sequence[Seen]) -> list[Seen]:
    """Return them with each mob's standing members as the first of those, under the mob's name."""
    unlisted, listed = names(characters), []
    for who in characters:
        if not (who.mob and who.standing):
            listed.append(who)
        elif who.mob in unlisted:
            listed.append(who._replace(name=unlisted.pop(who.mob)))
    return listed


def line(members: Sequence[Seen], name: str, settings: Settings) -> str:
    """Return a mob's one line on a panel. Its members come standing first."""
    standing = [who for who in members if who.standing]
    parts = [
        f"{listing.sign_of(members[0].state, settings)}**{escape(name)}{tracks.role_of(members[0])}**",
        f"{len(standing)} of {len(members)} standing",
        *(f"{escape(who.name)}: {effects[0]}" for who in standing if (effects := listing.in_effect(who))),
    ]
    return clip(" · ".join(parts), 400)
