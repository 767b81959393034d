"""Reading characters' stories from history, as far as a viewer may."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from bot.cards import chronicle as cards
from bot.interactions.context import Context
from bot.ui.card import Card
from bot.visibility import SeenChange, Viewer
from data.history import MOST_BYTES
from rules.core.character import Character
from rules.core.chronicle import Event, Moment, Point, Story, story_of

MOST_ENTRIES = 40_000  # that one chronicle looks back over
MOST_CHARACTERS = 60
# Each thread keeps the memory of the largest picture that it has drawn, so one thread draws them all.
_DRAWING = ThreadPoolExecutor(max_workers=1, thread_name_prefix="charts")


def _as_seen(moment: Moment, viewer: Viewer) -> Moment:
    has_note = moment.has_note and (viewer.gm or not moment.secret_note)
    return moment._replace(visible=viewer.sees_all_of(moment.entry), has_note=has_note)


async def _story(context: Context, viewer: Viewer, character: Character, share: int = 1) -> Story:
    """Read a character's story, within one `share`th of the limits."""
    moments = await context.history.moments(character.id, MOST_ENTRIES // share, MOST_BYTES // share)
    visible = [_as_seen(moment, viewer) for moment in moments]
    story = await asyncio.to_thread(story_of, character, visible)
    sheet = character.sheet
    story.points = story.points or [Point(sheet.day, sheet.tracks(), sheet.state)]
    return story


async def _causes(
    context: Context, viewer: Viewer, character: Character, events: Sequence[Event]
) -> dict[int, SeenChange]:
    numbers = {number for event in events for number in (event.cause, event.named_by, event.ended_by) if number}
    changes = await context.history.causes(sorted(numbers), character.id)
    now = await context.subjects_even_deleted(entry.id for change in changes for entry in change.entries)
    return {change.number: seen for change in changes if (seen := viewer.read(change, now))}


async def how_they_died(context: Context, viewer: Viewer, character: Character) -> str:
    if not (character.sheet.dead and viewer.sees_numbers(character)):
        return ""
    if not (death := (await _story(context, viewer, character, share=20)).death()):
        return f"Died by Day {character.sheet.day:,}"
    return cards.death(death, await _causes(context, viewer, character, [death]))


async def page(context: Context, viewer: Viewer, character: Character, number: int) -> tuple[Card, Story]:
    story = await _story(context, viewer, character)
    causes = await _causes(context, viewer, character, cards.on_page(story, number))
    return cards.page(viewer.visible([character])[0], story, causes, number, context.campaign), story


async def read(context: Context, viewer: Viewer, characters: Sequence[Character]) -> tuple[Card, list[Story]]:
    if len(characters) == 1:
        card, story = await page(context, viewer, characters[0], 1)
        return card, [story]
    stories = [await _story(context, viewer, character, len(characters)) for character in characters]
    return cards.of_several(list(zip(viewer.visible(characters), stories, strict=True)), context.campaign), stories


def _has_something_to_show(story: Story) -> bool:
    first = story.points[0]
    return any(point.marks or point.tracks != first.tracks for point in story.points)


async def picture(names: Sequence[str], stories: Sequence[Story]) -> bytes | None:
    """Draw the stories' chart, or return None if it would have only flat lines."""
    return await asyncio.get_running_loop().run_in_executor(_DRAWING, _draw, names, stories)


def _draw(names: Sequence[str], stories: Sequence[Story]) -> bytes | None:
    if not any(map(_has_something_to_show, stories)):
        return None
    from bot.cards import chart  # Pillow takes memory that a bot with no chronicles should not pay for

    return chart.of_one(stories[0]) if len(stories) == 1 else chart.of_several(names, stories)
