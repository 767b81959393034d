"""Ending the fights that lose their channel, so that none leaves its copies or its panel behind."""

from collections.abc import Callable
from typing import NamedTuple

from data import boards, bots_changes, campaigns, characters
from data.boards import BoardId
from data.database import Transaction
from rules.actions.fights import ending

_FIGHTS = """
    SELECT s.campaign, s.id, channel FROM campaigns c CROSS JOIN scenes s ON s.campaign = c.id
    WHERE server = ? AND NOT deleted AND json_extract(body, '$.round') > 0
"""

Fight = tuple[int, int]  # its campaign and its scene


class Ended(NamedTuple):
    campaigns: list[str]  # the name of each fight's
    behind: list[BoardId]  # their panels, and the boards that show their copies


def ending_those_that_it_strands(tx: Transaction, server: int, work: Callable[[], object], imported: int = 0) -> Ended:
    """Do the work, and end each fight that it leaves with no channel. Those of an `imported` campaign have none."""
    before = {
        (campaign, scene) for campaign, scene, channel in tx.run(_FIGHTS, (server,)) if channel or campaign == imported
    }
    work()
    stranded = before & {(campaign, scene) for campaign, scene, channel in tx.run(_FIGHTS, (server,)) if not channel}
    names, behind = [], []
    for campaign_id, scene in sorted(stranded):
        held = campaigns.read_server(tx, server)
        if campaign := (held.campaigns | held.deleted).get(campaign_id):
            bots_changes.make(tx, campaign, ending(characters.read_state(tx, campaign).cast, scene))
            names.append(campaign.name)
            behind += boards.fall_behind(tx, campaign_id, {scene})
    return Ended(names, behind)


def in_the_way(tx: Transaction, server: int, channel: int, campaign: int) -> set[Fight]:
    """Return the fights that would end if the channel were given to that campaign."""
    fights = {(its_campaign, scene) for its_campaign, scene, _ in tx.run(_FIGHTS, (server,))}
    return fights.intersection(campaigns.scenes_in_the_way(tx, server, channel, campaign))


def reopen_panels(tx: Transaction, server: int, campaign: int) -> list[BoardId]:
    """Give each of the campaign's fights a panel again."""
    for campaign_id, scene, channel in tx.run(_FIGHTS, (server,)):
        if campaign_id == campaign and channel:
            boards.open_panel(tx, BoardId(campaign, scene), channel)
    return boards.fall_behind(tx, campaign)
