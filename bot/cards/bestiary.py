"""The pages of /bestiary."""

from collections.abc import Sequence

from bot.cards import tracks
from bot.ui import custom_ids, markdown
from bot.ui.card import Card
from bot.ui.markdown import escape
from bot.ui.paging import paged
from bot.visibility import Seen
from data.campaigns import Campaign


def page(campaign: Campaign, patterns: Sequence[Seen], number: int = 1) -> Card:
    entries = []
    for pattern in sorted(patterns, key=lambda pattern: pattern.name.casefold()):
        assert pattern.sheet
        weapons = "; ".join(map(str, pattern.sheet.weapons)) or "No weapon yet: /weapon add"
        numbers = f"{tracks.numbers(pattern.sheet)} · Soak {pattern.sheet.soak}"
        entries.append(f"**{escape(pattern.name)}** · {numbers}\n{markdown.clip(escape(weapons), 200)}")
    empty = f"No pattern yet. /character create {campaign.rules} with bestiary: True saves one for /fight start."
    return paged("Bestiary", entries or [empty], number, 8, lambda to: custom_ids.BestiaryPage(campaign.id, to))
