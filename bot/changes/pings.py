"""Who is pinged for a change: those whom the game now waits on, and in play by post those whom it has changed."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.changes.pending import Pending
from bot.interactions.context import Context
from bot.interactions.request import Request
from bot.ui.card import Card
from rules.core.change import Change, Entry
from rules.core.character import Character, Scene, Subject
from rules.values import replace


class Gms(NamedTuple):
    users: tuple[str, ...] = ()
    roles: tuple[int, ...] = ()


def owners(of: Iterable[Subject]) -> list[str]:
    return [who.player for who in of if isinstance(who, Character) and who.player]


def pinging(request: Request, card: Card, users: Iterable[str], gms: Gms = Gms()) -> Card:  # noqa: B008
    """Return the card with each of them pinged once, and never the one who acts."""
    everyone = dict.fromkeys([*gms.users, *users])
    return card._replace(pings=[user for user in everyone if user != request.user], role_pings=gms.roles)


async def gm_of(context: Context, scene: Scene | None) -> Gms:
    """Return the GM who runs the scene, or else the campaign's first whom a ping would reach."""
    if scene and (runner := await _runner_of(context, scene)):
        return Gms((runner,))
    gms = context.campaign.gms
    if people := [str(gm.id) for gm in gms if not gm.is_role]:
        return Gms((people[0],))
    roles = [gm.id for gm in gms if gm.id != context.campaign.server]  # never @everyone
    if reachable := list(filter(context.request.can_ping_role, roles)):
        return Gms(roles=(reachable[0],))
    known = [*await context.history.recent_gms(), *context.state.desks]
    if others := [person for person in known if person != context.request.user]:
        return Gms((others[0],))
    return Gms(roles=tuple(roles[:1]))


async def _runner_of(context: Context, scene: Scene) -> str | None:
    """Return the GM who last moved its fight on, unless only others have it on their desks."""
    desks, runner = context.state.desks, await context.history.runner_of(scene.id)
    at_their_desks = [person for person, desk in desks.items() if desk.scene == scene.id]
    if at_their_desks:
        return runner if runner in at_their_desks else at_their_desks[0]
    # Roles cannot be read for someone who is not here, but a GM who has run a scene has a desk until they are removed.
    return runner if runner in {*desks, *(str(gm.id) for gm in context.campaign.gms)} else None


async def gms_awaited(context: Context, pending: Pending) -> Gms:
    """Return the GM to ping: for a request to one, or in play by post when the last player of a fight has acted."""
    players = (it for it in pending.changed.values() if isinstance(it, Character) and not it.npc)
    if pending.change.inputs and pending.change.inputs.action.ASKS_A_GM:
        return await gm_of(context, next(map(context.cast.scene_of, players), None))
    if context.settings.pace == "post":
        for fight in dict.fromkeys(filter(None, map(context.cast.fight_of, players))):
            members = context.cast.members(fight)
            if _waits_for_players(members) and not _waits_for_players(pending.after.get(it.id, it) for it in members):
                return await gm_of(context, fight)
    return Gms()


def _waits_for_players(members: Iterable[Subject]) -> bool:
    return any(isinstance(it, Character) and it.player and it.standing and not it.acted for it in members)


def players_for(context: Context, pending: Pending, entries: Iterable[Entry]) -> list[str]:
    """Return the players to ping on a card that tells of these entries."""
    before, after, pinged = pending.before, pending.after, []
    scenes = ((before[id_], it) for id_, it in pending.changed.items() if isinstance(it, Scene))
    new_rounds = {new.id for old, new in scenes if isinstance(old, Scene) and new.round > old.round}
    for entry in entries:
        old, new = before[entry.id], after[entry.id]
        if not (isinstance(old, Character) and isinstance(new, Character)) or new.erased:
            continue
        has_turn = new.scene in new_rounds and new.standing
        is_changed = not _is_uneventful(pending.change, entry) and replace(old, acted=new.acted) != new
        if _needs_its_player(old, new) or (context.settings.pace == "post" and (has_turn or is_changed)):
            pinged.append(new)
    return owners(pinged)


def _is_uneventful(change: Change, entry: Entry) -> bool:
    """Return whether it is only time that has passed for them, with nothing that a rule had to say."""
    return change.kind == "time" and not (entry.headline or entry.lines or entry.was)


def players_with_news(pending: Pending, entries: Iterable[Entry]) -> list[str]:
    after = pending.after
    return owners(after[entry.id] for entry in entries if entry.is_told and not _is_uneventful(pending.change, entry))


def _needs_its_player(before: Character, after: Character) -> bool:
    newly_owed = set(after.sheet.owed_change_numbers()) - set(before.sheet.owed_change_numbers())
    newly_asked = set(after.sheet.asked) - set(before.sheet.asked)
    goes_down = after.sheet.state.down and after.sheet.state.rank < before.sheet.state.rank
    return not after.deleted and bool(newly_owed or newly_asked or goes_down)
