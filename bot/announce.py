"""Who is told of a change, and where: the table, the GM in private, and the owners who are pinged."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from bot.answer import Answer, Card
from bot.cards import notices
from bot.sight import Viewer
from bot.table import Table
from data import campaigns, characters
from rules.change import Change, Entry
from rules.character import Character

Draw = Callable[[Viewer, Change], Card | None]


async def announce(
    table: Table, change: Change, draw: Draw, steps: Sequence[tuple[Character, Character]], kept: bool = True
) -> Answer:
    """`steps` is each character as they were and as they are now."""
    if table.gm and table.campaign.backstage and kept:
        return await _from_backstage(table, change, draw)
    public = draw(table.onlooker, change)
    private = None
    if table.gm and (table.typed_a_secret or any(before.npc or after.npc for before, after in steps)):
        private = draw(table.viewer, change)
        if public and private and private.embed == public.embed and not table.typed_a_secret:
            private = None
    if not public:
        return Answer(private=private or notices.done("Done"))
    pings = _owners([after for before, after in steps if _needs_its_player(before, after)])
    return Answer(private=private, public=public._replace(pings=pings) if pings else public)


def show(table: Table, share: bool, draw: Callable[[Viewer], Card | None]) -> Answer:
    """A card for the one who asked, or for the table. A GM who shares still gets whatever was left out."""
    own = draw(table.viewer)
    public = draw(table.onlooker) if share else None
    return Answer(private=None if public and own and own.embed == public.embed else own, public=public)


def _needs_its_player(before: Character, after: Character) -> bool:
    newly_owed = set(after.sheet.owed_marks()) - set(before.sheet.owed_marks())
    goes_down = after.sheet.state.down and after.sheet.state.rank < before.sheet.state.rank
    return not after.deleted and (bool(newly_owed) or goes_down)


def _owners(of: Sequence[Character]) -> list[str]:
    return list(dict.fromkeys(character.owner for character in of if character.owner))


async def _from_backstage(table: Table, change: Change, draw: Draw) -> Answer:
    answer = Answer(private=draw(table.viewer, change))
    for channel, entries in (await _by_channel(table, change)).items():
        if not (card := draw(table.onlooker, replace(change, entries=tuple(entries)))):
            continue
        if channel is None:
            answer.warning = notices.no_table()
        else:
            answer.elsewhere[channel] = card._replace(pings=_owners([entry.after for entry in entries]))
    return answer


async def _by_channel(table: Table, change: Change) -> dict[int | None, list[Entry]]:
    """Where each character was last played, else the campaign's first channel. NPCs go along with the party."""
    db, campaign = table.call.db, table.campaign
    last_played = await characters.last_channels(db, campaign.id)
    links = await campaigns.links(db, campaign.id)
    first = next((channel for channel, backstage in links.items() if not backstage), None)
    still_ours: dict[int | None, bool] = {None: False}
    groups: dict[int | None, list[Entry]] = defaultdict(list)
    for entry in sorted(change.entries, key=lambda entry: entry.after.npc):
        channel = last_played.get(entry.after.id)
        if channel is not None and channel not in still_ours:
            holder = await campaigns.linked_to(db, campaigns.Place(campaign.server, channel))
            still_ours[channel] = holder is None or (holder.id == campaign.id and not holder.backstage)
        channel = channel if still_ours[channel] else first
        groups[next(iter(groups)) if entry.after.npc and groups and channel not in groups else channel].append(entry)
    return groups
