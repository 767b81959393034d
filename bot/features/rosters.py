"""A roster's way in, by a preview and Apply, and its way out."""

import asyncio
import hashlib
from typing import NamedTuple
from weakref import WeakValueDictionary

import discord
import msgspec

from bot.cards import character_import, notices
from bot.changes.perform import dice_for, perform, try_out
from bot.features import attachments
from bot.features.scenes import newcomers
from bot.interactions.answer import Answer
from bot.interactions.context import Context, locked_context
from bot.ui import custom_ids
from bot.ui.card import Attachment, Card
from data import proposals, spreadsheets, workbooks
from data.proposals import Proposal
from rules.actions.rosters import NO_CHANGE, ImportRoster
from rules.core.character import Character
from rules.core.targets import NO_CHARACTER
from rules.dice.rolling import Dice
from rules.refusal import MomentPassed, Refusal
from rules.rosters import stamps
from rules.rosters.differences import Difference, differences
from rules.rosters.planning import Planner
from rules.rosters.reading import Table
from rules.rosters.writing import written_table
from rules.text.words import counted, listed

# By server. Each reads one file at a time, so that it cannot take up every workbook reader.
_reading: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


class Trial(NamedTuple):
    action: ImportRoster
    new: list[Character]  # yet to be brought to life
    dice: Dice
    differences: list[Difference]
    remarks: list[str]

    def digest(self) -> str:
        """Return a hash of the changes that a preview shows."""
        return hashlib.sha256(msgspec.json.encode(self.differences)).hexdigest()


def _campaign_tag(context: Context) -> str:
    return stamps.campaign_tag(context.campaign.server, context.campaign.id, context.campaign.rules)


def _try(context: Context, table: Table) -> Trial:
    """Work out what the table would change, and save nothing."""
    made = newcomers(context, dice := dice_for(context))
    planner = Planner(context.game, context.settings, context.cast, made, context.backstage)
    plan = planner.plan(table, _campaign_tag(context))
    remarks = [*table.notices, *plan.notices]
    if table.unknown:
        remarks.append(f"Unknown columns, left out: {listed(table.unknown, most=12)}")
    if not plan.action.rows:
        raise Refusal("\n".join([NO_CHANGE, *remarks]))
    if plan.unchanged:
        remarks.append(f"Unchanged: {counted(plan.unchanged, 'character')}")
    outcome = try_out(context, plan.action, dice, made.made)
    context.cast.require_room(outcome.after.values(), {})
    return Trial(plan.action, made.made, dice, differences(outcome, plan.changed_in_play), remarks)


async def read_and_preview(earlier: Context, file: discord.Attachment) -> Answer:
    table = await _read(earlier, file)
    async with locked_context(earlier.request, earlier.campaign.id) as context:
        return Answer(private=await _preview(context, table, await asyncio.to_thread(_try, context, table), []))


async def _read(context: Context, file: discord.Attachment) -> Table:
    request = context.request
    if file.filename.lower().endswith((".json", ".gz")) and file.size > spreadsheets.LARGEST_FILE:
        raise Refusal(attachments.FOR_CAMPAIGN_IMPORT)
    async with _reading.setdefault(request.server, asyncio.Lock()):
        data = await attachments.download(file, spreadsheets.LARGEST_FILE)
        if attachments.is_campaign(data):
            raise Refusal(attachments.FOR_CAMPAIGN_IMPORT)
        if spreadsheets.is_xlsx(data):
            return await workbooks.read_workbook(context.campaign.rules, data)
        async with request.wait_for_turn(request.services.short_jobs):
            return await asyncio.to_thread(spreadsheets.read_csv, context.game, data)


async def _preview(context: Context, table: Table, trial: Trial, remarks: list[str]) -> Card:
    request = context.request
    proposal: Proposal = Proposal(
        author=request.person,
        rows=tuple(table.rows),
        unknown=tuple(table.unknown),
        notices=tuple(table.notices),
        digest=trial.digest(),
    )
    [id_] = await request.db.write(proposals.add, context.campaign.id, [proposal])
    press = custom_ids.ApplyRoster(context.campaign.id, id_)
    return await asyncio.to_thread(character_import.preview, trial.differences, [*remarks, *trial.remarks], press)


async def apply(context: Context, proposal_id: int) -> Answer:
    context.require_gm("import a roster")
    proposal = await context.request.db.read_together(proposals.read, context.campaign, proposal_id)
    if not proposal.rows:
        raise MomentPassed
    table = Table(list(proposal.rows), list(proposal.unknown), list(proposal.notices))
    trial = await asyncio.to_thread(_try, context, table)
    if trial.digest() != proposal.digest:
        return Answer(in_place=await _preview(context, table, trial, ["Play has moved on. This is how it stands now."]))
    answer = await perform(
        context, trial.action, dice=trial.dice, new=trial.new, also=lambda tx: proposals.remove(tx, proposal_id)
    )
    return answer.replacing_the_preview()


async def export(context: Context, target: str | None) -> Answer:
    if target is None:
        chosen = [who for who in context.cast.characters.values() if context.gm or context.owns(who)]
    else:
        chosen = context.targets(target, patterns=True)
    readable = [who for who in chosen if context.viewer.sees_numbers(who)]
    if chosen and not readable:
        context.viewer.require_numbers(chosen[0])
    if not readable and not context.gm:
        raise Refusal(NO_CHARACTER)
    tag = _campaign_tag(context)
    data = await asyncio.to_thread(lambda: spreadsheets.write_csv(written_table(context.game, readable, tag)))
    lines = [
        "Edit it, and /character import changes only the cells that you edited. Leave the stamp column as it is.",
        "Named wounds, conditions and history travel only with /campaign export.",
    ]
    if len(readable) < len(chosen):
        lines.append("NPCs are left out, since only a GM sees their numbers.")
    card = notices.done(f"{counted(len(readable), 'character')} of {context.campaign.name}", *lines)
    return Answer(
        private=card._replace(file=Attachment(f"{attachments.stem_of(context.campaign.name)}-characters.csv", data))
    )
