"""Everyone at a glance: the pages of /party, and the live board."""

from collections.abc import Mapping, Sequence

from bot.cards import listing
from bot.ui import custom_ids, markdown
from bot.ui.card import Card
from bot.ui.markdown import escape
from bot.ui.paging import paged
from bot.visibility import Seen
from data.campaigns import Campaign
from rules.core.readout import State
from rules.core.settings import TrackStyle
from rules.text.words import listed

PAGE = 12
_EMPTY = "Nobody is here yet. Join with /character create."


def _worst_first(characters: Sequence[Seen]) -> list[Seen]:
    """Sort by what the viewer can see, so that the order gives no number away. The dead come last."""

    def severity(character: Seen) -> tuple[object, ...]:
        shown = sorted(character.sheet.tracks() if character.sheet else [], key=lambda track: not track.lasting)
        spent = [-track.spent for track in shown] or [1.0]
        return character.state is State.DEAD, character.state.rank, spent, character.npc, character.id

    return sorted(characters, key=severity)


def _entry(character: Seen, style: TrackStyle, campaign: Campaign, dated: bool, where: str = "") -> str:
    notes = []
    if character.npc:
        notes.append("hidden NPC" if character.hidden else "NPC")
    elif character.unclaimed:
        notes.append("unclaimed")
    if dated and character.sheet:
        notes.append(f"Day {character.sheet.day:,}")
    if where:
        notes.append(where)
    heading = listing.heading(character, style, campaign.settings, character.name, notes)
    return "\n".join([heading, *listing.body(character, style)])


def _style_for(characters: Sequence[Seen], campaign: Campaign, dated: bool, beside: Sequence[str]) -> TrackStyle:
    def draw(style: TrackStyle) -> list[str]:
        return listing.spaced([*(_entry(who, style, campaign, dated) for who in characters), *beside])

    return listing.richest_style(draw, campaign.settings, sum(bool(who.sheet) for who in characters))


def _days_differ(characters: Sequence[Seen]) -> bool:
    return len({who.sheet.day for who in characters if who.sheet and not who.sheet.dead}) > 1


def page(
    campaign: Campaign, characters: Sequence[Seen], in_scene: bool, number: int, channels: Mapping[int, int | None]
) -> Card:
    """Draw a page. `channels` has that of each character who is in a scene, or None where it may not be named."""
    dated = _days_differ(characters)
    where = {id_: f"in <#{channel}>" if channel else "in a scene elsewhere" for id_, channel in channels.items()}

    def draw(shown: Sequence[Seen]) -> list[str]:
        def in_style(style: TrackStyle) -> list[str]:
            return listing.spaced(_entry(who, style, campaign, dated, where.get(who.id, "")) for who in shown)

        return listing.drawn(in_style, campaign.settings, sum(bool(who.sheet) for who in shown)) or [_EMPTY]

    title = f"{campaign.name} · this scene" if in_scene else campaign.name
    return paged(title, _worst_first(characters), number, PAGE, lambda to: custom_ids.PartyPage(campaign.id, to), draw)


def _has_nothing_to_show(who: Seen) -> bool:
    return who.state is State.UNHURT and not listing.in_effect(who)


def board(campaign: Campaign, characters: Sequence[Seen]) -> Card:
    """Draw the live board. A large one folds the unhurt, and if room is short lists player characters first."""
    folded = []
    if len(characters) > PAGE and (unhurt := list(filter(_has_nothing_to_show, characters))):
        names = markdown.clip(escape(listed((who.name for who in unhurt), most=PAGE)), 400)
        folded = [f"{listing.sign_of(State.UNHURT, campaign.settings)}**Unhurt:** {names}"]
        characters = [who for who in characters if not _has_nothing_to_show(who)]
    room = markdown.DESCRIPTION - sum(len(line) + 1 for line in folded)
    elements_left, shown, dated = markdown.ELEMENTS - sum(map(markdown.elements, folded)), [], _days_differ(characters)
    style = _style_for(characters, campaign, dated, folded)
    for character in sorted(_worst_first(characters), key=lambda who: (who.npc, who.npc and who.state.down)):
        entry = _entry(character, style, campaign, dated)
        room, elements_left = room - len(entry) - 1, elements_left - markdown.elements(entry)
        if min(room, elements_left) < 0:
            break
        shown.append(character)
    entries = [*(_entry(character, style, campaign, dated) for character in _worst_first(shown)), *folded]
    embed = markdown.embed(campaign.name, (entries if style == "numbers" else listing.spaced(entries)) or [_EMPTY])
    more = f" · {len(characters) - len(shown):,} more in /party" if len(shown) < len(characters) else ""
    return Card(embed.set_footer(text=f"Live board{more}"))
