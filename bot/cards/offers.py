"""The card of an offer to heal or attack another player's character, while it waits and once it is settled."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.cards import headlines, notices
from bot.ui import custom_ids, markdown
from bot.ui.card import Button, Card, primary
from bot.visibility import Seen, Viewer
from data.campaigns import Campaign
from data.proposals import Offer, Settled
from rules.actions.attack import Attack
from rules.actions.healing import Cure, Heal
from rules.core.cast import Cast
from rules.text.words import as_sentences


def terms(offer: Offer) -> list[str]:
    action = offer.action
    if isinstance(action, Attack):
        return [str(offer.weapon), *([f"With a bonus of {action.bonus}"] if action.bonus else [])]
    if isinstance(action, Heal):
        return [f"Heals {action.amount} {action.kind}"]
    return [f"Cures {action.name}" if isinstance(action, Cure) else "Stops the bleeding"]


class Reminder(NamedTuple):
    """An open offer as a desk or a recap lists it."""

    line: str
    buttons: list[Button]


class Open(NamedTuple):
    id: int
    offer: Offer
    giver: Seen
    targets: Sequence[Seen]


def reminders(offers: Sequence[Open], campaign: Campaign, gm: bool) -> list[Reminder]:
    """Return each offer in words, with its buttons. Several are numbered, since they may differ only in an amount."""
    found = []
    for number, (id_, offer, giver, targets) in enumerate(offers, 1):
        verb = "wants to attack" if offer.weapon else "offers to heal"
        sentences = [f"{giver.name} {verb} {headlines.names(targets)}", *terms(offer)]
        before, which = (f"Offer {number}: ", f": offer {number}") if len(offers) > 1 else ("", "")
        buttons = [Button(f"Decline{which}", custom_ids.Decline(campaign.id, id_, 1))]
        if offer.needs_a_gm and not gm:
            sentences.append("Only a GM can accept it")
        else:
            buttons.insert(0, primary(f"Accept{which}", custom_ids.Accept(campaign.id, id_)))
        found.append(Reminder(before + as_sentences(sentences), buttons))
    return found


def card(parts: Mapping[int, Offer], cast: Cast, campaign: Campaign) -> Card:
    """Draw an offer from its parts, one for each player, by their ids."""
    onlooker, first = Viewer(campaign.settings), next(iter(parts.values()))

    def seen(*ids: int) -> list[Seen]:
        return onlooker.visible(cast.characters[id_] for id_ in ids if id_ in cast.characters)

    by_fate: dict[Settled | None, list[Seen]] = defaultdict(list)
    for part in parts.values():
        by_fate[part.settled] += seen(*part.action.targets)
    open_parts = {id_: part for id_, part in parts.items() if not part.settled}
    giver = headlines.names(seen(first.by)) or "Someone"
    targets = headlines.names(who for group in by_fate.values() for who in group) or "someone"
    if first.weapon:
        title = f"{giver} {'wants' if open_parts else 'wanted'} to attack {targets}"
    else:
        title = f"{giver} {'offers' if open_parts else 'offered'} to heal {targets}"
    lines = [f"“{first.note}”" if first.note else "", *terms(first)]
    if not open_parts and len(by_fate) == 1:
        title = f"{str(first.settled).capitalize()}: {title}"
    else:
        lines += [f"{fate.capitalize()} for {headlines.names(them, 200)}" for fate, them in by_fate.items() if fate]
    if open_parts:
        needs_a_gm = all(part.needs_a_gm for part in open_parts.values())
        lines.append("Only a GM can accept this one." if needs_a_gm else "Their player or a GM decides.")
    buttons = [
        primary(
            "Accept" if len(parts) == 1 else f"Accept: {headlines.names(seen(*part.action.targets), 40)}",
            custom_ids.Accept(campaign.id, id_),
        )
        for id_, part in open_parts.items()
    ]
    if buttons:
        buttons.append(Button("Decline", custom_ids.Decline(campaign.id, min(parts), max(parts) - min(parts) + 1)))
    drawn = notices.done(title, *lines)
    drawn.embed.colour = markdown.GREY if not open_parts else markdown.AMBER if first.weapon else markdown.BLUE
    return drawn._replace(buttons=buttons)
