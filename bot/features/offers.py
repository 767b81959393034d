"""One player healing or attacking another's character: an offer, which their player or a GM accepts or declines."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from bot.cards import headlines, notices
from bot.changes.perform import perform, try_out, would_be_allowed
from bot.features.scenes import scene_of_roll
from bot.interactions.answer import Answer
from bot.interactions.context import Context
from bot.ui import custom_ids
from bot.ui.card import MOST_BUTTONS, Button, primary
from data import proposals
from data.proposals import Offer
from rules.actions.attack import Attack, Swing
from rules.actions.healing import Cure, Heal
from rules.core.action import Action
from rules.core.character import Character
from rules.core.rights import Actor
from rules.core.targets import Found
from rules.dice.rolling import Dice, Roll
from rules.dice.same_dice import SameDice
from rules.refusal import MomentPassed, Refusal
from rules.text import typed
from rules.values import replace

MOST_PLAYERS = MOST_BUTTONS - 1


async def heal_or_offer(
    context: Context, action: Action, found: Found | None = None, roll: str | None = None, note: str | None = None
) -> Answer:
    targets = [context.character(id_) for id_ in action.targets]
    medic = context.cast.character_of(context.request.user)
    if context.gm or not medic or all(map(context.owns, targets)) or any(target.npc for target in targets):
        return await perform(context, action, found, roll=roll, note=note)
    _require_able(medic)
    if roll is not None:
        raise Refusal(
            "An offer's dice are rolled when it is accepted. Leave roll out, or type the total as the amount."
        )
    return await _offer(context, action, medic, typed.note(note))


def _require_able(medic: Character) -> None:
    if medic.retired:
        raise Refusal(f"{medic.name} has retired, and can heal nobody. Ask a GM to do it.")
    if medic.sheet.state.down:
        raise Refusal(f"{medic.name} is {medic.sheet.state}, and can heal nobody. Ask their player or a GM to do it.")


def _best_case(action: Action) -> SameDice:
    if not isinstance(action, Heal):
        return SameDice(())
    return SameDice([Roll(action.amount, action.amount.highest)])


def _what(action: Action) -> str:
    if isinstance(action, Heal):
        return f"Heals {action.amount} {action.kind}"
    return f"Cures {action.name}" if isinstance(action, Cure) else "Stabilises"


async def _offer(context: Context, action: Action, medic: Character, note: str) -> Answer:
    """Store and post an offer. It is tried first as a GM, so that one that could do nothing is refused now."""
    request = context.request
    trial = try_out(context, action, _best_case(action), actor=Actor(request.user, gm=True))
    by_owner: dict[str | None, list[Character]] = defaultdict(list)
    for patient in map(context.character, trial.after):
        by_owner[patient.player].append(patient)
    if len(by_owner) > MOST_PLAYERS:
        raise Refusal(f"One offer can go to {MOST_PLAYERS} players at most. Name fewer, or ask a GM.")
    parts = {owner: replace(action, targets=tuple(who.id for who in theirs)) for owner, theirs in by_owner.items()}
    offers = [Offer(author=request.person, by=medic.id, note=note, action=part) for part in parts.values()]
    request.responder.refuse_if_expired()
    ids = await request.db.write(proposals.add, context.campaign.id, offers)

    patients = [context.onlooker.visible(theirs) for theirs in by_owner.values()]
    labels = ["Accept"] if len(ids) == 1 else [f"Accept: {headlines.names(theirs, 40)}" for theirs in patients]
    buttons = [
        primary(label, custom_ids.Accept(context.campaign.id, id_)) for label, id_ in zip(labels, ids, strict=True)
    ]
    buttons.append(_decline_button(context, ids))
    by_players = any(
        owner and would_be_allowed(context, part, Actor(owner, gm=False), _best_case(part))
        for owner, part in parts.items()
    )
    who_accepts = "Their player or a GM presses Accept." if by_players else "Only a GM can accept this one."
    title = f"{medic.name} offers to heal {headlines.names(who for theirs in patients for who in theirs)}"
    card = notices.done(title, *filter(None, [note and f"“{note}”", _what(action), who_accepts]))
    return Answer(public=card._replace(buttons=buttons, pings=[it for it in by_owner if it and it != request.user]))


def _decline_button(context: Context, proposal_ids: Sequence[int]) -> Button:
    return Button("Decline", custom_ids.Decline(context.campaign.id, proposal_ids[0], len(proposal_ids)))


async def offer_attack(context: Context, action: Attack, dice: Dice) -> Answer:
    """Store and post an attack on a friend. It is tried first, so that one that could not be made is refused now."""
    if dice.any_entered:
        raise Refusal("An attack on a friend is rolled when they accept it. Leave your real dice out, or ask a GM.")
    request, attacker, target = context.request, *map(context.character, (action.agents()[0], action.targets[0]))
    trial = try_out(context, action, SameDice(()), actor=Actor(request.user, gm=True))
    weapon = next(it for it in attacker.sheet.weapons if it.name == trial.context(attacker).weapon)
    action = replace(action, swings=(Swing(attacker.id, weapon.name),), offered=True)
    offer = Offer(
        author=request.person, by=attacker.id, action=action, weapon=weapon, last_change=context.state.last_change
    )
    request.responder.refuse_if_expired()
    ids = await request.db.write(proposals.add, context.campaign.id, [offer])
    bonus = [f"With a bonus of {action.bonus}"] if action.bonus else []
    card = notices.warning(
        f"{attacker.name} wants to attack {target.name}", str(weapon), *bonus, "Their player or a GM decides."
    )
    buttons = [primary("Accept", custom_ids.Accept(context.campaign.id, ids[0])), _decline_button(context, ids)]
    return Answer(public=card._replace(buttons=buttons, pings=[target.player] if target.player else []))


async def waiting_for(context: Context, character: Character) -> list[tuple[str, Button]]:
    """Return the newest open offers to the character, each in words and with its Accept button."""
    found = []
    for id_, offer in (await context.request.db.read_together(proposals.newest_offers, context.campaign, 50)).items():
        if isinstance(offer, Offer) and character.id in offer.action.targets:
            by = context.cast.characters.get(offer.by)
            if by and context.viewer.sees(by) and not await _has_lapsed(context, offer, by):
                what = f"attack {character.name} with {offer.weapon}" if offer.weapon else f"heal {character.name}"
                accept = primary(f"Accept: {by.name}", custom_ids.Accept(context.campaign.id, id_))
                found.append((f"{by.name} offers to {what}", accept))
    return found[:2]


async def _has_lapsed(context: Context, offer: Offer, by: Character) -> bool:
    if not offer.weapon:
        return False
    return offer.weapon not in by.sheet.weapons or await context.history.has_moved_on(by.id, offer.last_change)


async def decline(context: Context, proposal_ids: Sequence[int]) -> Answer:
    """Turn down the caller's part of an offer. A GM declines all of it, and its author withdraws it."""
    request, open_parts = context.request, {}
    for id_ in proposal_ids:
        with suppress(MomentPassed):
            if isinstance(offer := await request.db.read_together(proposals.read, context.campaign, id_), Offer):
                open_parts[id_] = offer
    if not open_parts:
        raise MomentPassed

    def is_theirs(offer: Offer) -> bool:
        targets = (context.cast.characters.get(id_) for id_ in offer.action.targets)
        return context.gm or offer.author.id == request.user or any(who and context.owns(who) for who in targets)

    if not (theirs := [id_ for id_, offer in open_parts.items() if is_theirs(offer)]):
        raise Refusal("That offer is for someone else. Their player or a GM answers it.")
    request.responder.refuse_if_expired()
    for id_ in theirs:
        await request.db.write(proposals.remove, id_)
    is_author = open_parts[theirs[0]].author.id == request.user
    card = notices.done(f"{request.person.name} {'withdraws' if is_author else 'declines'} the offer")
    return Answer(in_place=card) if len(theirs) == len(open_parts) else Answer(public=card)


async def accept(context: Context, proposal_id: int) -> Answer:
    """Perform an offer, with the rights of whoever accepts it."""
    proposal = await context.request.db.read_together(proposals.read, context.campaign, proposal_id)
    if not isinstance(proposal, Offer):
        raise MomentPassed
    action = proposal.action
    if isinstance(action, Attack):
        attacker, target = context.character(proposal.by), context.character(action.targets[0])
        action = replace(action, scene=scene_of_roll(context, [attacker.id], [target.id]))  # which may have ended
        if await _has_lapsed(context, proposal, attacker):
            raise Refusal(
                f"That offer has lapsed: {attacker.name} has acted or changed that weapon since, or time has passed."
            )
    elif proposal.by:
        _require_able(context.character(proposal.by))
    return await perform(
        context,
        action,
        note=proposal.note,
        offered_by=proposal.author,
        also_write=lambda tx: proposals.remove(tx, proposal_id),
    )
