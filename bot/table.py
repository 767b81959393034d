"""A caller at a campaign's table: which campaign that is, whom they can name, and what they may do."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial, wraps
from typing import Concatenate

from bot.answer import Answer
from bot.call import Call, Caller, Cog, Handler, Interaction, Options, attend
from bot.sight import Viewer
from data import boards, campaigns, characters
from data.campaigns import Campaign
from data.database import Transaction, Write
from data.history import History
from rules import typed
from rules.character import ME, Character, party
from rules.refusal import Refusal
from rules.targets import NO_CHARACTER, Roster, is_one_name
from rules.words import listed


async def campaign_here(caller: Caller) -> Campaign:
    return await campaigns.linked_to(caller.db, caller.place) or await _campaign_without_link(caller)


async def _campaign_without_link(caller: Caller) -> Campaign:
    choices = await campaigns.in_server(caller.db, caller.place.server)
    if not choices:
        raise Refusal("There is no campaign here yet. Someone who manages the server starts one with /campaign create.")
    if len(choices) > 1:
        playing = await campaigns.played_in(caller.db, caller.place.server, caller.id)
        choices = [campaign for campaign in choices if campaign.id in playing or caller.is_gm(campaign)]
    if len(choices) != 1:
        raise Refusal(
            "This server has several campaigns, and this channel belongs to none of them. "
            "Go to your campaign's channel, or have a GM use /campaign link here."
        )
    return choices[0]


class Table:
    def __init__(self, call: Call, campaign: Campaign, at_hand: Character | None = None) -> None:
        """`at_hand` is a character that has been read already, under the same lock."""
        self.call, self.campaign, self.settings = call, campaign, campaign.settings
        self.gm = call.is_gm(campaign)
        self.viewer = Viewer(campaign.settings, self.gm)
        self.onlooker = Viewer(campaign.settings)
        self.cast = characters.Cast(call.db, campaign.id, self.viewer.sees_hidden)
        self.history = History(call.db, campaign.id)
        self._at_hand = {typed.key(at_hand.name): at_hand} if at_hand and self.viewer.sees(at_hand) else {}
        self.typed_a_secret = False
        if self.gm and campaign.untold_trouble:
            call.afterwards = partial(call.bot.boards.tell_of_trouble, call, campaign)

    def require_gm(self, to: str) -> None:
        if not self.gm:
            raise Refusal(f"Only a GM of {self.campaign.name} can {to}. /campaign info shows who that is.")

    def may_act_for(self, character: Character) -> bool:
        return self.gm or character.owner == self.call.id

    def require_own(self, characters: Sequence[Character]) -> None:
        if others := [character.name for character in characters if not self.may_act_for(character)]:
            raise Refusal(f"You do not play {listed(others, 'or', 5)}. Ask their player or a GM to do that.")

    async def targets(self, text: str | None) -> list[Character]:
        if text is None or typed.key(text) == ME:
            if not (own := await self.cast.of_player(self.call.id)):
                raise Refusal(NO_CHARACTER)
            return [own]
        named = self._at_hand.get(typed.key(text)) or (await self.cast.named(text) if is_one_name(text) else None)
        found = [named] if named else (await self._roster()).resolve(text)
        self.typed_a_secret |= not all(map(self.onlooker.sees, found))
        return found

    async def own_targets(self, text: str | None) -> list[Character]:
        found = await self.targets(text)
        self.require_own(found)
        return found

    async def target(self, text: str | None) -> Character:
        found = await self.targets(text)
        if len(found) > 1:
            raise Refusal(f"That names {len(found)} characters, and this takes one. /party shows everyone.")
        return found[0]

    async def healer(self, text: str | None) -> Character:
        if text is None and not await self.cast.of_player(self.call.id):
            raise Refusal("With no amount, one character tends another. Name a healer, or give an amount.")
        healer = await self.target(text)
        self.require_own([healer])
        return healer

    async def target_even_deleted(self, text: str) -> Character:
        """An exact name wins, as anywhere: a living holder's first, then a deleted one's."""
        named = await self.cast.named(text)
        if named and typed.key(named.name) == typed.key(text):
            return named
        gone = [character for character in await self.cast.deleted() if typed.key(character.name) == typed.key(text)]
        return gone[-1] if gone else await self.target(text)

    async def present(self) -> list[Character]:
        """Those in the channel's scene, else everyone."""
        scene = await self.cast.scene(self.call.place.channel)
        return await self.cast.everyone() if scene is None else scene

    async def _roster(self) -> Roster:
        everyone = await self.cast.everyone()
        scene = await self.cast.scene(self.call.place.channel)
        picks = await characters.picks(self.call.db, self.campaign.id)
        return Roster(everyone, party(everyone if scene is None else scene), self.call.id, picks)

    async def save(self, work: Write[Options, object], *args: Options.args, **kwargs: Options.kwargs) -> None:
        """Save something that the board may show."""
        campaign = self.campaign

        def with_board(tx: Transaction) -> None:
            work(tx, *args, **kwargs)
            if campaign.has_board:
                boards.fall_behind(tx, campaign.id)

        await self.call.save(with_board)
        if campaign.has_board:
            self.call.bot.boards.refresh(campaign.id, self.call.place.channel)


def at_table(command: Callable[Concatenate[Cog, Table, Options], Awaitable[Answer]]) -> Handler[Cog, Options]:
    """For a command in this channel's campaign. It runs under the server's lock, and is answered after it."""

    @wraps(command)
    async def handler(cog: Cog, interaction: Interaction, /, *args: Options.args, **options: Options.kwargs) -> None:
        async def work(call: Call) -> Answer:
            async with call.lock:
                campaign, named = await campaigns.linked_with(call.db, call.place, str(options.get("target") or ""))
                table = Table(call, campaign or await _campaign_without_link(call), named)
                return await command(cog, table, *args, **options)

        await attend(interaction, work)

    return handler


def on_card(
    button: Callable[Concatenate[Cog, Table, Options], Awaitable[Answer]],
) -> Handler[Cog, Concatenate[int, Options]]:
    """For a button, whose first id is its campaign's."""

    async def handler(
        cog: Cog, interaction: Interaction, campaign_id: int, /, *args: Options.args, **options: Options.kwargs
    ) -> None:
        async def work(call: Call) -> Answer:
            async with call.lock:
                campaign = await campaigns.linked_to(call.db, call.place)
                if not campaign or campaign.id != campaign_id:
                    campaign = await campaigns.by_id(call.db, call.place.server, campaign_id)
                if not campaign:
                    raise Refusal("That button belongs to a campaign that is no longer here.")
                return await button(cog, Table(call, campaign), *args, **options)

        await attend(interaction, work)

    return handler
