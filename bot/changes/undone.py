"""Telling the table that a change is undone, and saving that."""

from collections.abc import Mapping, Sequence

from bot.cards import changes
from bot.changes import audience, commit
from bot.changes.perform import fight_of
from bot.interactions.answer import Answer
from bot.interactions.context import Context
from bot.ui.card import Card
from bot.visibility import Viewer
from data import recording
from rules.core.cast import Channel
from rules.core.change import Change
from rules.core.character import Character, Subject


def announce_undone(
    context: Context,
    change: Change,
    before: Mapping[int, Subject],
    after: Mapping[int, Subject],
    also_in: Sequence[int],
    last_played: Mapping[int, Channel],
) -> Answer:
    def draw(viewer: Viewer, part: Change) -> Card | None:
        if not (seen := viewer.read(part, after)):
            return None
        subjects = [after[entry.id] for entry in part.entries]
        now = viewer.visible(subject for subject in subjects if isinstance(subject, Character))
        return changes.undone_card(seen, now, context.campaign, changes.Extras(0, fight_of(context, subjects)))

    return audience.announce(context, audience.News(change, draw, before, after, also_in=also_in), last_played)


def save_undone(context: Context, change: Change, ready: commit.Ready) -> Answer:
    campaign, interaction = context.campaign.id, context.request.interaction.id
    return commit.save(
        context, ready, None, lambda tx: recording.note_undone_by(tx, campaign, change.number, interaction)
    )
