"""Servers and campaigns that are in play, kept in memory so that a command's only trip to the database is its write.

Only someone who holds the server's lock may `keep` what they read, or write. Anyone may read what is kept.
"""

from collections import OrderedDict
from collections.abc import Iterable, Mapping

from data import campaigns, characters
from data.campaigns import Campaign, Server
from data.characters import CampaignState
from data.database import Arguments, Database, Result, Work
from rules.core.cast import Channel
from rules.core.character import Subject

SERVERS_KEPT = 2_000
BYTES_KEPT = 6 << 20


class Store:
    def __init__(self, db: Database) -> None:
        self.db = db
        self._servers: OrderedDict[int, Server] = OrderedDict()
        self._campaigns: OrderedDict[int, tuple[int, CampaignState]] = OrderedDict()  # each with its server
        self._weight = 0

    async def server(self, id_: int, keep: bool) -> Server:
        if id_ in self._servers:
            self._servers.move_to_end(id_)
            return self._servers[id_]
        server = await self.db.read_together(campaigns.read_server, id_)
        if keep:
            self._servers[id_] = server
            if len(self._servers) > SERVERS_KEPT:
                self._servers.popitem(last=False)
        return server

    async def campaign_state(self, campaign: Campaign, keep: bool) -> CampaignState:
        if campaign.id in self._campaigns:
            self._campaigns.move_to_end(campaign.id)
            return self._campaigns[campaign.id][1]
        state = await self.db.read_together(characters.read_state, campaign)
        if keep:
            self._campaigns[campaign.id] = (campaign.server, state)
            self._weight += state.weight
            while self._weight > BYTES_KEPT and len(self._campaigns) > 1:
                self._drop(next(iter(self._campaigns)))
        return state

    async def write(
        self, server: int, work: Work[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        """Any write but a change's. The server is read afresh afterwards."""
        try:
            return await self.db.write(work, *args, **kwargs)
        finally:
            self.forget(server)

    def note_saved(
        self,
        campaign: Campaign,
        state: CampaignState,
        subjects: Iterable[Subject],
        channels: Mapping[int, Channel],
        size: int,
    ) -> None:
        """After a change. Whatever it wrote counts as growth, which the next reading puts right."""
        state.cast.channels |= channels
        state.cast.put(subjects)
        if campaign.id in self._campaigns and self._campaigns[campaign.id][1] is state:
            state.weight += size
            self._weight += size
        else:
            self._drop(campaign.id)

    def forget(self, server: int) -> None:
        self._servers.pop(server, None)
        for campaign in [id_ for id_, (holder, _) in self._campaigns.items() if holder == server]:
            self._drop(campaign)

    def _drop(self, campaign: int) -> None:
        if kept := self._campaigns.pop(campaign, None):
            self._weight -= kept[1].weight
