"""Taking a change back: who may, what stands in the way, and the card that tells of it."""

from bot.announce import announce
from bot.answer import Answer, Card
from bot.cards import changes, telling
from bot.sight import Viewer
from bot.table import Table
from data import history
from rules.change import Change
from rules.refusal import Refusal


async def undo(table: Table, record: history.Record) -> Answer:
    change, call = record.change, table.call
    if change.undone:
        raise Refusal("That change is undone already.")
    _require_right(table, change)
    await _require_newest(table, change)

    def draw(viewer: Viewer, part: Change) -> Card | None:
        seen = viewer.read_undone(part)
        return seen and changes.undone_card(seen, table.campaign)

    answer = await announce(table, change, draw, [(entry.after, entry.before) for entry in change.entries])
    await table.save(history.take_back, table.campaign.id, change, call.person, call.interaction.id)
    return answer


def _require_right(table: Table, change: Change) -> None:
    if table.gm:
        return
    if not change.actor or change.actor.id != table.call.id or change.by_gm:
        raise Refusal("You can undo only changes that you made as a player. Ask a GM to undo this one.")
    table.settings.require_open_sheets(table.gm, "undo")
    if change.rolled:
        raise Refusal("The bot rolled dice for that change, so only a GM can undo it. Ask one to do it.")


async def _require_newest(table: Table, change: Change) -> None:
    newest = await table.history.newest_number([entry.after.id for entry in change.entries])
    if newest > change.number and (later := await table.history.numbered(newest)):
        seen = table.viewer.read(*later)
        named = f": “{telling.headline(seen)}”" if seen else ""
        raise Refusal(f"A later change stands in the way{named}. Undo that first, or correct it with /character set.")
