"""The next steps on a card, as buttons."""

from collections.abc import Sequence

from bot.cards import tracks
from bot.ui import custom_ids, markdown
from bot.ui.card import MOST_BUTTONS, Button, Card, primary
from bot.visibility import Seen
from rules.core.readout import Offer

_PRESSES: dict[str, type[custom_ids.Offered]] = {
    "own": custom_ids.OwnOffer,
    "fleeting": custom_ids.FleetingOffer,
    "ally": custom_ids.AllyOffer,
    "allies": custom_ids.AlliesOffer,
}


def buttons(
    campaign: int, character: Seen, change: int = 0, extra: Sequence[Offer] = (), named: bool = False
) -> list[Button]:
    """None where the numbers are kept from the viewer, since what is open gives them away."""
    if not character.sheet or character.deleted:
        return []
    whose = f": {character.name}" if named else ""
    found = []
    if (change_number := tracks.roll_to_offer(character.sheet, change)) is not None:
        found.append(primary(f"Roll{whose}", custom_ids.RollOwed(campaign, character.id, change_number)))
    for offer in extra or character.sheet.offers():
        found.append(
            primary(offer.label + whose, _PRESSES[offer.kind](campaign, character.id, offer.change_number, offer.verb))
        )
    return found


def choose_ally(press: custom_ids.AllyOffer, allies: Sequence[Seen]) -> Card:
    lines = ["The one you choose makes a stress check."]
    if len(allies) > MOST_BUTTONS:
        lines.append("For anyone else, use /stresscheck.")
    choices = [
        Button(
            ally.name, custom_ids.AllyOffer(press.campaign, press.character, press.change_number, press.verb, ally.id)
        )
        for ally in allies
    ]
    return Card(markdown.embed("Which ally?", lines), choices)
