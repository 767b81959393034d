"""Servers and campaigns that are in play, kept in memory so that a command's only trip to the database is its write.

Only someone who holds the server's lock may `keep` what they read, or write. Anyone may read what is kept.
"""

from cachetools import LRUCache

from data import campaigns, characters
from data.campaigns import Campaign, Server
from data.characters import CampaignState
from data.database import Arguments, Database, Result, Work

SERVERS_KEPT = 2_000
BYTES_KEPT = 6 << 20


class Store:
    def __init__(self, db: Database) -> None:
        self.db = db
        self._servers: LRUCache[int, Server] = LRUCache(SERVERS_KEPT)
        # By server and campaign. One that is larger than the whole cache has it to itself.
        self._states: LRUCache[tuple[int, int], CampaignState] = LRUCache(
            BYTES_KEPT, lambda state: min(state.weight, BYTES_KEPT)
        )

    async def server(self, id_: int, keep: bool) -> Server:
        if not (server := self._servers.get(id_)):
            server = await self.db.read_together(campaigns.read_server, id_)
            if keep:
                self._servers[id_] = server
        return server

    async def campaign_state(self, campaign: Campaign, keep: bool) -> CampaignState:
        if not (state := self._states.get((campaign.server, campaign.id))):
            state = await self.db.read_together(characters.read_state, campaign)
            if keep:
                self.keep(campaign, state)
        return state

    def keep(self, campaign: Campaign, state: CampaignState) -> None:
        """Keep the state in memory, or weigh it again after a change."""
        self._states[campaign.server, campaign.id] = state

    async def write(
        self, server: int, work: Work[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        """Write anything but a change, and drop the server from memory so that it is read afresh."""
        try:
            return await self.db.write(work, *args, **kwargs)
        finally:
            self.forget(server)

    def forget(self, server: int) -> None:
        self._servers.pop(server, None)
        for key in [key for key in self._states if key[0] == server]:
            del self._states[key]
