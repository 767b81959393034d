"""Looking back, and taking back."""

from discord import app_commands
from discord.ext import commands

from bot import options as opt
from bot.answer import Answer, Card
from bot.cards import history as cards
from bot.client import Woundkeeper
from bot.seating import at_table, on_card
from bot.sight import SeenChange
from bot.table import Table
from bot.undo import undo
from rules.character import Character
from rules.refusal import MomentPassed, Refusal


async def _page(table: Table, character: Character | None, start: int, older: bool) -> Card:
    """Read on until the viewer has a full page and one more, so that the buttons hint at nothing hidden."""
    seen: list[SeenChange] = []
    at, batch = start, cards.PAGE + 1
    while len(seen) <= cards.PAGE:
        records = await table.history.page(at, older, batch, character.id if character else None)
        seen += filter(None, (table.viewer.read(*record) for record in records))
        if len(records) < batch:
            break
        at = records[-1].change.number
    shown, more = seen[: cards.PAGE], len(seen) > cards.PAGE
    title = f"History of {(character or table.campaign).name}"
    ids = (table.campaign.id, character.id if character else 0)
    if older:
        return cards.page(title, shown, ids, has_newer=start <= table.campaign.last_change, has_older=more)
    return cards.page(title, shown[::-1], ids, has_newer=more, has_older=True)


class History(commands.Cog):
    @app_commands.command(description="See who changed what and when, newest first")
    @app_commands.describe(target="Only this character's changes. Default: everyone's")
    @at_table
    async def history(self, table: Table, target: opt.Target | None = None) -> Answer:
        character = None if target is None else await table.target_even_deleted(target)
        return Answer(private=await _page(table, character, table.campaign.last_change + 1, older=True))

    @on_card
    async def turn_page(self, table: Table, character_id: int, start: int, towards: str) -> Answer:
        character = await table.cast.by_id(character_id) if character_id else None
        if character_id and not character:
            raise MomentPassed
        return Answer(in_place=await _page(table, character, start, older=towards == "older"))

    @app_commands.command(description="Take back your newest change, with everything that it set off")
    @app_commands.describe(target="Take back this character's newest change instead")
    @at_table
    async def undo(self, table: Table, target: opt.Target | None = None) -> Answer:
        if target is None:
            record = await table.history.newest_by(table.call.id)
        else:
            record = await table.history.newest_of((await table.target_even_deleted(target)).id)
        if not record:
            raise Refusal("There is no change to take back. /history shows what has happened.")
        return await undo(table, record)

    @on_card
    async def undo_card(self, table: Table, number: int) -> Answer:
        if not (record := await table.history.numbered(number)):
            raise MomentPassed
        return await undo(table, record)


async def setup(bot: Woundkeeper) -> None:
    await bot.add_cog(cog := History())
    bot.buttons |= {"history": cog.turn_page, "undo": cog.undo_card}
