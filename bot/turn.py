"""The one write path for characters: draft the change, draw its cards, save it, and only then answer."""

import asyncio
from collections.abc import Callable, Sequence

from bot.announce import announce
from bot.answer import Answer, Card
from bot.cards import changes
from bot.sight import Viewer
from bot.table import Table
from data import history
from rules import dice, typed
from rules.change import Action, Change
from rules.character import Character
from rules.draft import Draft, Revision, Verb

# With more characters than this, the rules run on a thread and leave the event loop to other servers.
CROWD = 20


class Turn:
    def __init__(self, table: Table, action: Action, roll: str | None = None, note: str | None = None) -> None:
        if roll is not None:
            table.settings.require_open_sheets(table.gm, "enter a roll", "Let the bot roll it.")
        self._table, self._action, self._note = table, action, typed.note(note)
        entered = dice.Dice(table.call.bot.random, dice.parse_entered(roll))
        self.draft = Draft(table.campaign.last_change + 1, entered, table.settings, table.gm)

    def amount(self, text: str, if_negative: str) -> int:
        """Rolled once, for all the targets."""
        roll = self.draft.dice.amount(dice.parse(text, if_negative))
        if roll.faces:
            self.draft.caption = f"Rolled {roll}"
        return roll.total

    async def play(self, targets: Sequence[Character], verb: Verb) -> Answer:
        return await self.apply(targets, lambda: self.draft.play(targets, verb))

    async def revise(self, targets: Sequence[Character], revision: Revision) -> Answer:
        return await self.apply(targets, lambda: self.draft.revise(targets, revision))

    async def apply(self, targets: Sequence[Character], rule: Callable[[], None]) -> Answer:
        if len(targets) > CROWD:
            await asyncio.to_thread(rule)
        else:
            rule()
        return await self.finish()

    async def finish(self) -> Answer:
        table, draft, call = self._table, self.draft, self._table.call
        change = Change(
            number=draft.number,
            at=int(call.interaction.created_at.timestamp()),
            actor=call.person,
            by_gm=table.gm,
            action=self._action,
            caption=draft.caption,
            note=self._note,
            entries=draft.entries(),
            rolled=draft.dice.rolled,
        )
        kept = not all(move.aside for move in draft.moves.values())
        offers = {character: move.offers for character, move in draft.moves.items()}
        passed_over = [character for character in draft.passed_over if character.id not in draft.moves]

        def draw(viewer: Viewer, part: Change) -> Card | None:
            seen = viewer.read(part)
            return seen and changes.card(seen, table.campaign, offers, viewer.look(passed_over), undoable=kept)

        answer = await announce(table, change, draw, [(entry.before, entry.after) for entry in change.entries], kept)
        if kept:
            played_in = None if table.campaign.backstage else call.place.channel
            await table.save(history.record, table.campaign.id, change, call.interaction.id, played_in)
        return answer
