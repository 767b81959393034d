"""A caller at a campaign's table: whom they can name, and what they may do."""

from collections.abc import Sequence
from functools import partial

from bot.call import Call, Options
from bot.sight import Viewer
from data import boards, characters
from data.campaigns import Campaign
from data.database import Transaction, Write
from data.history import History
from rules import typed
from rules.character import ME, Character, party
from rules.refusal import Refusal
from rules.targets import NO_CHARACTER, Roster, is_one_name
from rules.words import listed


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
        return self._noted(found)

    def _noted(self, named: list[Character]) -> list[Character]:
        self.typed_a_secret |= not all(map(self.onlooker.sees, named))
        return named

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
        healer = await (self.cast.of_player(self.call.id) if text is None else self.target(text))
        if not healer:
            raise Refusal("With no amount, one character tends another. Name a healer, or give an amount.")
        self.require_own([healer])
        return healer

    async def target_even_deleted(self, text: str) -> Character:
        """An exact name wins, as anywhere: a living holder's first, then a deleted one's."""
        everyone = [*await self.cast.deleted(), *filter(None, [await self.cast.named(text)])]
        exact = [character for character in everyone if typed.key(character.name) == typed.key(text)]
        return self._noted(exact)[-1] if exact else await self.target(text)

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
