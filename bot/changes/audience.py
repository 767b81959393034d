"""Who is told of a change, and where: the table, the GM in private, and the owners who are pinged."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from bot.cards import notices
from bot.interactions.answer import Answer, Posting
from bot.interactions.context import Context
from bot.ui.card import Card
from bot.visibility import Viewer
from data import characters
from rules.core.cast import Channel
from rules.core.change import Change, Entry, entry_about
from rules.core.character import Character, Subject
from rules.values import replace

Draw = Callable[[Viewer, Change], Card | None]
# Channels in order of preference, and the entries to tell there.
Routes = Mapping[tuple[int, ...], Sequence[Entry]]


class News(NamedTuple):
    change: Change
    draw: Draw
    before: Mapping[int, Subject]
    after: Mapping[int, Subject]
    kept: bool = True  # in history
    also_in: Sequence[int] = ()  # the channels that the card of an earlier change went to


async def where_last_played(context: Context) -> dict[int, Channel]:
    return (
        await context.request.db.read_together(characters.last_played, context.campaign.id) if context.backstage else {}
    )


def announce(context: Context, news: News, last_played: Mapping[int, Channel]) -> Answer:
    change, draw = news.change, news.draw
    also_in = [channel for channel in news.also_in if _may_still_be_told(context, channel)]
    if context.backstage and news.kept:
        as_before: Routes = {(channel, *tables_of(context)): change.entries for channel in also_in}
        return _from_backstage(context, news, as_before or _routes(context, news, last_played))
    pairs = ((news.before[entry.id], news.after[entry.id]) for entry in change.entries)
    steps = [
        (before, after) for before, after in pairs if isinstance(before, Character) and isinstance(after, Character)
    ]
    public, private = draw(context.onlooker, change), None
    has_more_for_gms = change.has_gm_lines or any(before.npc or after.npc for before, after in steps)
    if context.gm and (context.typed_a_secret or not public or has_more_for_gms):
        private = draw(context.viewer, change)
        if public and private and private.embed == public.embed and not context.typed_a_secret:
            private = None
    if not public:
        return Answer(private=private or notices.done("Done"))
    elsewhere = [Posting(public, [channel]) for channel in also_in if channel != context.request.channel.id]
    pings = owners(after for before, after in steps if _needs_its_player(before, after))
    return Answer(private=private, public=public._replace(pings=pings), elsewhere=elsewhere)


def shown_in(context: Context, answer: Answer) -> list[int]:
    here = [context.request.channel.id] if answer.public else []
    return here + [posting.channels[0] for posting in answer.elsewhere if posting.channels]


def show(context: Context, share: bool, draw: Callable[[Viewer], Card | None]) -> Answer:
    """A card for the one who asked, or for the table. A GM who shares still gets whatever was left out."""
    own = draw(context.viewer)
    public = draw(context.onlooker) if share else None
    if public and own and own.embed == public.embed and not context.typed_a_secret:
        own = None
    return Answer(private=own, public=public)


async def to_their_table(context: Context, card: Card, characters: Sequence[Character]) -> Answer:
    """A card that is no change. From backstage it goes where a change to the first of them would."""
    if not context.backstage:
        return Answer(public=card)
    first = characters[0]
    change: Change = Change(number=0, at=0, kind="roll", entries=(entry_about(first, first),))
    subjects = {first.id: first}
    [channels] = _routes(context, News(change, lambda *_: card, subjects, subjects), await where_last_played(context))
    return Answer(private=notices.done("Sent to the table"), elsewhere=[Posting(card, channels)])


def owners(of: Iterable[Subject]) -> list[str]:
    return list(dict.fromkeys(who.player for who in of if isinstance(who, Character) and who.player))


def tables_of(context: Context) -> list[int]:
    """The campaign's own channels for play, the first linked first."""
    return [link.channel for link in context.server.links_of(context.campaign) if not (link.backstage or link.private)]


def _needs_its_player(before: Character, after: Character) -> bool:
    newly_owed = set(after.sheet.owed_change_numbers()) - set(before.sheet.owed_change_numbers())
    goes_down = after.sheet.state.down and after.sheet.state.rank < before.sheet.state.rank
    return not after.deleted and (bool(newly_owed) or goes_down)


def _from_backstage(context: Context, news: News, routes: Routes) -> Answer:
    answer = Answer(private=news.draw(context.viewer, news.change) or notices.done("Done"))
    for channels, entries in routes.items():
        if card := news.draw(context.onlooker, replace(news.change, entries=tuple(entries))):
            pings = owners(news.after[entry.id] for entry in entries if entry.is_told)
            answer.elsewhere.append(Posting(card._replace(pings=pings), list(dict.fromkeys(channels))))
    return answer


def _may_still_be_told(context: Context, channel: int) -> bool:
    link = context.server.links.get(channel)
    return not link or (link.campaign == context.campaign.id and not link.backstage)


def _routes(context: Context, news: News, last_played: Mapping[int, Channel]) -> Routes:
    """Each subject's scene, else where they last played, else the first linked channel. The others go along."""
    scenes = {id_: context.cast.channels[id_] for id_ in context.cast.scenes} | context.channels
    tables = tables_of(context)

    def scene_of(entry: Entry) -> Channel | None:
        subject = news.after[entry.id]
        return scenes.get(subject.scene if isinstance(subject, Character) else subject.id)

    def own_channel(entry: Entry) -> int | None:
        for channel in filter(None, (scene_of(entry), last_played.get(entry.id))):
            link = context.server.link_for(channel)
            if link and link.campaign == context.campaign.id and not link.backstage:
                return channel.id
        return next(iter(tables), None)

    def goes_along(entry: Entry) -> bool:
        return entry.idle or bool(entry.towards) or (entry.npc and not scene_of(entry))

    groups: dict[int | None, set[int]] = defaultdict(set)
    for entry in sorted(news.change.entries, key=goes_along):
        channel = own_channel(entry)
        if goes_along(entry) and groups and channel not in groups:
            channel = next(iter(groups))
        groups[channel].add(entry.id)
    return {
        (channel, *tables) if channel else (): [entry for entry in news.change.entries if entry.id in ids]
        for channel, ids in groups.items()
    }
