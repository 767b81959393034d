"""The buttons by which a card offers the next step."""

from discord.ext import commands

from bot.answer import Answer
from bot.cards import offers as cards
from bot.client import Woundkeeper
from bot.seating import on_card
from bot.table import Table
from bot.turn import Turn
from rules.character import Character, party
from rules.draft import Draft
from rules.refusal import MomentPassed, Refusal


async def _character(table: Table, character_id: int) -> Character:
    character = await table.cast.by_id(character_id)
    if not character or character.deleted:
        raise MomentPassed
    return character


async def _allies(table: Table, of: Character) -> list[Character]:
    allies = [ally for ally in party(await table.present()) if ally.id != of.id and not ally.sheet.state.down]
    if not allies:
        raise Refusal(f"{of.name} has no ally here who is awake to make a stress check.")
    return allies


def _accept(draft: Draft, character: Character, verb: str, mark: int) -> None:
    draft.play([character], lambda sheet, move: sheet.accept(verb, mark, move))


async def _check_stress(turn: Turn, allies: list[Character]) -> Answer:
    return await turn.play(allies, lambda sheet, move: sheet.stress_check(None, move))


class Offers(commands.Cog):
    @on_card
    async def roll(self, table: Table, character_id: int, mark: int) -> Answer:
        character = await _character(table, character_id)
        table.require_own([character])
        return await Turn(table, "roll").play([character], lambda sheet, move: sheet.resist(mark, move))

    @on_card
    async def own(self, table: Table, character_id: int, mark: int, verb: str) -> Answer:
        return await self._take_up(table, character_id, mark, verb)

    @on_card
    async def fleeting(self, table: Table, character_id: int, mark: int, verb: str) -> Answer:
        if await table.history.newest_number([character_id]) >= mark:
            raise MomentPassed
        return await self._take_up(table, character_id, mark, verb)

    async def _take_up(self, table: Table, character_id: int, mark: int, verb: str) -> Answer:
        character = await _character(table, character_id)
        table.require_own([character])
        turn = Turn(table, "offer")
        _accept(turn.draft, character, verb, mark)
        return await turn.finish()

    @on_card
    async def ally(self, table: Table, character_id: int, mark: int, verb: str, chosen: int | None = None) -> Answer:
        """A GM chooses any ally, and a player their own character."""
        character, turn = await _character(table, character_id), Turn(table, "roll")
        _accept(turn.draft, character, verb, mark)
        allies = [
            ally for ally in await _allies(table, character) if table.may_act_for(ally) and chosen in (None, ally.id)
        ]
        if not allies:
            raise Refusal(
                f"That check is for the ally whom {character.name} snaps at. Their player or a GM presses it."
            )
        if len(allies) > 1:
            ids = (table.campaign.id, character_id, mark, verb)
            return Answer(private=cards.choose_ally(ids, table.viewer.look(allies)))
        return await _check_stress(turn, allies)

    @on_card
    async def allies(self, table: Table, character_id: int, mark: int, verb: str) -> Answer:
        character, turn = await _character(table, character_id), Turn(table, "roll")
        _accept(turn.draft, character, verb, mark)
        return await _check_stress(turn, await _allies(table, character))


async def setup(bot: Woundkeeper) -> None:
    await bot.add_cog(cog := Offers())
    bot.buttons |= {"roll": cog.roll, "own": cog.own, "fleeting": cog.fleeting, "ally": cog.ally, "allies": cog.allies}
