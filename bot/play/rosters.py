"""A roster's way in, by a preview and Apply, and its way out."""

import asyncio
import hashlib
from functools import partial
from typing import NamedTuple

import discord
import msgspec

from bot.cards import notices, presses
from bot.cards import roster as cards
from bot.cards.card import Attachment, Card
from bot.interactions.answer import Answer
from bot.interactions.context import Context, locked_context
from bot.play import files
from bot.play.commit import dice_for, perform, play
from bot.play.gathering import newcomers
from data import proposals, spreadsheets
from data.proposals import Proposal
from rules.actions import rosters
from rules.actions.rosters import ImportRoster, Table
from rules.core.character import Character
from rules.core.targets import NO_CHARACTER
from rules.dice.rolling import Dice
from rules.refusal import MomentPassed, Refusal
from rules.text.words import counted, listed


class Trial(NamedTuple):
    action: ImportRoster
    new: list[Character]  # yet to be brought to life
    dice: Dice
    before: list[Character]  # of each row that changes something
    after: list[Character]

    def digest(self) -> str:
        """Of what a preview showed. New characters' dice are rolled again on applying."""
        shown = [
            (who.name,) if who.deleted else (who, after) for who, after in zip(self.before, self.after, strict=True)
        ]
        return hashlib.sha256(msgspec.json.encode(shown)).hexdigest()


def _try(context: Context, table: Table) -> Trial:
    made = newcomers(context, dice := dice_for(context))
    action = rosters.roster_action(context.game, table, context.roster, made)
    outcome = perform(context, action, dice, made.made)
    context.roster.require_room(outcome.after.values(), {})
    before = [who for id_ in outcome.after if isinstance(who := outcome.before[id_], Character)]
    return Trial(action, made.made, dice, before, [outcome.character(who.id) for who in before])


async def read_and_preview(earlier: Context, file: discord.Attachment) -> Answer:
    request, game = earlier.request, earlier.game
    if file.filename.lower().endswith((".json", ".gz")) and file.size > spreadsheets.LARGEST_FILE:
        raise Refusal(files.FOR_CAMPAIGN_IMPORT)
    async with request.turn_in(request.services.short_jobs):
        data = await files.download(file, spreadsheets.LARGEST_FILE)
        if files.is_campaign(data):
            raise Refusal(files.FOR_CAMPAIGN_IMPORT)
        table = await asyncio.to_thread(
            lambda: rosters.read_table(game, spreadsheets.read_grid(data, partial(rosters.is_header, game)))
        )
    async with locked_context(request, earlier.campaign.id) as context:
        return Answer(private=await _preview(context, table, await asyncio.to_thread(_try, context, table), []))


async def _preview(context: Context, table: Table, trial: Trial, remarks: list[str]) -> Card:
    request, look = context.request, context.viewer.look
    proposal: Proposal = Proposal(
        author=request.person, rows=tuple(table.rows), unknown=tuple(table.unknown), digest=trial.digest()
    )
    [id_] = await request.db.write(proposals.add, context.campaign.id, [proposal])
    if table.unknown:
        remarks.append(f"Unknown columns, left out: {listed(table.unknown, most=12)}")
    if unchanged := len(trial.action.rows) - len(trial.after):
        remarks.append(f"Unchanged: {counted(unchanged, 'character')}")
    rolled = {roll.by for roll in trial.dice.rolls}
    pairs = list(zip(look(trial.before), look(trial.after), strict=True))
    new = [after._replace(sheet=None) if after.id in rolled else after for now, after in pairs if now.deleted]
    updated = [(now, after) for now, after in pairs if not now.deleted]
    return cards.import_preview(new, updated, remarks, presses.ApplyRoster(context.campaign.id, id_))


async def apply(context: Context, proposal_id: int) -> Answer:
    context.require_gm("import a roster")
    proposal = await context.request.db.look(proposals.read, context.campaign, proposal_id)
    if not proposal.rows:
        raise MomentPassed
    table = Table(list(proposal.rows), list(proposal.unknown))
    trial = await asyncio.to_thread(_try, context, table)
    if trial.digest() != proposal.digest:
        return Answer(in_place=await _preview(context, table, trial, ["Play has moved on. This is how it stands now."]))
    answer = await play(
        context, trial.action, dice=trial.dice, new=trial.new, also=lambda tx: proposals.remove(tx, proposal_id)
    )
    return answer.replacing_the_preview()


async def export(context: Context, target: str | None) -> Answer:
    if target is None:
        chosen = [who for who in context.roster.characters.values() if context.gm or context.plays(who)]
    else:
        chosen = context.targets(target, patterns=True)
    readable = [who for who in chosen if context.viewer.sees_numbers(who)]
    if chosen and not readable:
        context.viewer.require_numbers(chosen[0])
    if not readable and not context.gm:
        raise Refusal(NO_CHARACTER)
    data = await asyncio.to_thread(lambda: spreadsheets.write_csv(rosters.written_table(context.game, readable)))
    lines = [
        "/character import reads its stats, tracks and weapons back.",
        "Named wounds, conditions and history travel only with /campaign export.",
    ]
    if len(readable) < len(chosen):
        lines.append("NPCs are left out, since only a GM sees their numbers.")
    card = notices.done(f"{counted(len(readable), 'character')} of {context.campaign.name}", *lines)
    return Answer(
        private=card._replace(file=Attachment(f"{files.stem_of(context.campaign.name)}-characters.csv", data))
    )
