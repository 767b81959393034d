"""The next steps on a card, as buttons."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.answer import Card
from bot.buttons import MOST, Button
from bot.cards import text, tracks
from bot.sight import Seen
from rules.readout import Offer


def buttons(
    campaign: int, character: Seen, change: int = 0, extra: Sequence[Offer] = (), named: bool = False
) -> list[Button]:
    """None where the numbers are kept from the viewer, since what is open gives them away."""
    if not character.sheet or character.deleted:
        return []
    whose = f": {character.name}" if named else ""
    mark = tracks.roll_to_offer(character.sheet, change)
    rolls = (
        [] if mark is None else [Button(f"Roll{whose}", "roll", (campaign, character.id, mark), ButtonStyle.primary)]
    )
    return rolls + [
        Button(offer.label + whose, offer.kind, (campaign, character.id, offer.mark, offer.verb), ButtonStyle.primary)
        for offer in extra or character.sheet.offers()
    ]


def choose_ally(ids: tuple[int | str, ...], allies: Sequence[Seen]) -> Card:
    more = ["For anyone else, use /stresscheck."] * (len(allies) > MOST)
    embed = text.embed("Which ally?", ["The one you choose makes a stress check.", *more])
    return Card(embed, [Button(ally.name, "ally", (*ids, ally.id)) for ally in allies[:MOST]])
