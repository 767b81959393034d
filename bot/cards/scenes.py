"""The body of a card about a scene or a fight: who comes, who goes, and how it ended."""

from collections.abc import Sequence

from bot.cards import headlines, listing, tracks
from bot.ui import markdown
from bot.ui.markdown import escape
from bot.visibility import Seen, SeenChange, SeenEntry
from data.campaigns import Campaign
from rules.core.lines import Deed
from rules.core.readout import State
from rules.core.settings import TrackStyle
from rules.text.words import listed

_WAYS_OUT = {Deed.FLED: "Fled", Deed.SURRENDERED: "Surrendered", Deed.CAPTURED: "Captured", Deed.LEAVES: "Left"}


def _named(label: str, entries: Sequence[SeenEntry]) -> list[str]:
    names = listed((tracks.name_of(entry.character) for entry in entries), most=14)
    return [f"**{label}:** {markdown.clip(escape(names), 500)}"] if entries else []


def lines(change: SeenChange, campaign: Campaign) -> list[str]:
    if change.ends_a_fight:
        return _aftermath(change.entries, campaign)
    by_deed = headlines.by_deed(change.entries)
    gone, renumbered = by_deed.pop(Deed.LEAVES, []), by_deed.pop(Deed.RENUMBERED, [])
    out = [line for deed, label in _WAYS_OUT.items() for line in _named(label, by_deed.pop(deed, []))]
    here = [entry for entries in by_deed.values() for entry in entries]
    lines = _named("Here", here)
    if change.kind == "fight":
        lines = _named("Party", [entry for entry in here if entry.character.side == "party"])
        lines += _named("Enemies", [entry for entry in here if entry.character.side == "enemies"])
    lines += _named("Moved here from another scene", by_deed[Deed.MOVES_HERE]) + _named("Leaving", gone) + out
    return lines + [escape(f"{tracks.name_of(entry.character)}: {entry.lines[0]}") for entry in renumbered[:10]]


def _aftermath(everyone: Sequence[SeenEntry], campaign: Campaign) -> list[str]:
    by_deed = headlines.by_deed(everyone)
    left = [line for deed, label in _WAYS_OUT.items() for line in _named(label, by_deed[deed])]
    entries = [entry for entry in everyone if entry.deed not in _WAYS_OUT]
    fallen = []
    for state in State:
        if state.down:
            fallen += _named(str(state), [entry for entry in everyone if entry.character.state is state])
    standing = _named(
        "Enemies still standing",
        [it for it in entries if it.character.side == "enemies" and not it.character.state.down],
    )
    turned = [it for it in everyone if not it.character.npc and it.character.side == "enemies"]
    standing += _named("Back with the party", turned)
    standing += _named("No longer lent", [it for it in everyone if it.was_lent])
    standing += _named("Staying in the campaign", [it for it in everyone if it.stays])
    hurt = [who for who in (entry.character for entry in everyone) if not who.npc and _is_hurt(who)]
    ending = "The GM presses **Lull** to give the party a breather."
    if any(_has_a_way_back(entry.character, campaign) for entry in everyone):
        ending += " Until then, a Defeated character can still get up from this card."

    def draw(style: TrackStyle) -> list[str]:
        blocks = ("\n".join([listing.heading(it, style, campaign.settings), *listing.body(it, style)]) for it in hurt)
        top = [*(fallen or ["Nobody is down."]), *left, *standing]
        return markdown.paragraphs(top, [listing.cut_short(blocks, style, 1200)], [ending])

    return listing.drawn(draw, campaign.settings, len(hurt))


def _has_a_way_back(who: Seen, campaign: Campaign) -> bool:
    return not who.npc and who.state is State.DEFEATED and bool(who.sheet and campaign.game.open_follow_ups(who.sheet))


def _is_hurt(who: Seen) -> bool:
    if not who.sheet or who.sheet.dead:
        return False
    return any(track.spent for track in who.sheet.tracks()) or bool(tracks.in_effect(who.sheet))
