"""What autocomplete offers. Each function takes what has been typed so far."""

from collections import Counter
from collections.abc import Iterable

from bot.call import Caller
from bot.seating import campaign_here
from bot.sight import Viewer
from data import campaigns
from data.campaigns import Campaign
from data.characters import Cast
from rules import editing, settings, typed
from rules.character import ME, PARTY, family_of, party
from rules.sheet import Sheet

MOST = 25
LONGEST = 100


def _matching(text: str, options: Iterable[str]) -> list[str]:
    key = typed.key(text)
    holding = [option for option in dict.fromkeys(options) if key in typed.key(option)]
    return sorted(holding, key=lambda option: not typed.key(option).startswith(key))


async def _sight(caller: Caller) -> tuple[Campaign, Viewer, Cast]:
    campaign = await campaign_here(caller)
    viewer = Viewer(campaign.settings, caller.is_gm(campaign))
    return campaign, viewer, Cast(caller.db, campaign.id, viewer.sees_hidden)


async def _target(caller: Caller) -> tuple[type[Sheet], Sheet | None]:
    """The rule set, and the sheet of the character in the target option if the caller may read it."""
    campaign, viewer, cast = await _sight(caller)
    text = caller.interaction.namespace.target or ME
    character = await (cast.of_player(caller.id) if typed.key(text) == ME else cast.named(text))
    return campaign.rule_set, character.sheet if character and viewer.sees_numbers(character) else None


async def _rule_set(caller: Caller) -> type[Sheet]:
    return (await campaign_here(caller)).rule_set


async def one_target(caller: Caller, text: str) -> list[str]:
    _, _, cast = await _sight(caller)
    return await cast.names_like(text, caller.id, MOST)


async def own_character(caller: Caller, text: str) -> list[str]:
    _, _, cast = await _sight(caller)
    return _matching(text, (character.name for character in await cast.everyone() if character.owner == caller.id))


async def targets(caller: Caller, text: str) -> list[str]:
    """Completes the last name of a list, unless the comma is part of a name."""
    _, _, cast = await _sight(caller)
    names = await cast.names_like(text.rstrip("*"), caller.id, MOST)
    earlier, last = "", text
    if not names and "," in text:
        earlier, _, last = text.rpartition(",")
        earlier = f"{earlier.strip()}, "
        names = await cast.names_like(last.rstrip("*"), caller.id, MOST)
    groups = []
    if PARTY.startswith(typed.key(last)):
        scene = await cast.scene(caller.place.channel)
        groups += [PARTY] * (await cast.has_party() if scene is None else bool(party(scene)))
    if not last[-1:].isdigit():
        groups += [f"{family}*" for family, copies in Counter(map(family_of, names)).items() if family and copies > 1]
    return [earlier + name for name in [*names[:1], *groups, *names[1:]]]


async def damage_kind(caller: Caller, text: str) -> list[str]:
    return _matching(text, (await _rule_set(caller)).DAMAGE_KINDS)


async def heal_kind(caller: Caller, text: str) -> list[str]:
    rule_set, sheet = await _target(caller)
    return _matching(text, [*rule_set.HEAL_KINDS, *(sheet.cures() if sheet else [])])


async def wound_kind(caller: Caller, text: str) -> list[str]:
    return _matching(text, (await _rule_set(caller)).WOUND_KINDS)


async def wound_name(caller: Caller, text: str) -> list[str]:
    return _matching(text, (await _rule_set(caller)).WOUND_NAMES)


async def stress_name(caller: Caller, text: str) -> list[str]:
    return _matching(text, (await _rule_set(caller)).STRESS_NAMES)


async def new_condition(caller: Caller, text: str) -> list[str]:
    return _matching(text, (await _rule_set(caller)).CONDITION_NAMES)


async def held_condition(caller: Caller, text: str) -> list[str]:
    rule_set, sheet = await _target(caller)
    return _matching(text, sheet.held_conditions() if sheet else rule_set.CONDITION_NAMES)


async def stat(caller: Caller, text: str) -> list[str]:
    campaign, viewer, _ = await _sight(caller)
    return _matching(text, editing.stats_of(campaign.rule_set, viewer.gm))


async def stat_value(caller: Caller, text: str) -> list[str]:
    rule_set, sheet = await _target(caller)
    chosen = typed.find(caller.interaction.namespace.stat or "", editing.stats_of(rule_set)) or ""
    now = {name: (value,) for name, value in sheet.stats().items()} if sheet else {}
    return _matching(
        text, {**now, "state": rule_set.STATES, "hidden": ("yes", "no"), "owner": ("npc",)}.get(chosen, ())
    )


async def setting(caller: Caller, text: str) -> list[str]:
    return _matching(text, (await _rule_set(caller)).settings())


async def setting_value(caller: Caller, text: str) -> list[str]:
    campaign = await campaign_here(caller)
    chosen = typed.find(caller.interaction.namespace.setting or "", campaign.rule_set.settings())
    return _matching(text, settings.choices(chosen) or [campaign.settings.value(chosen)]) if chosen else []


async def campaign_name(caller: Caller, text: str) -> list[str]:
    choices = await campaigns.in_server(caller.db, caller.place.server)
    return _matching(text, (campaign.name for campaign in choices if caller.is_gm(campaign)))
