"""A fight's panel, and the buttons that carry a fight on."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import discord

from bot.cards import follow_ups, headlines, party, tracks
from bot.ui import custom_ids, markdown
from bot.ui.button_rows import IN_A_ROW
from bot.ui.card import Button, Card, primary
from bot.ui.markdown import escape
from bot.visibility import Seen, SeenScene
from data.campaigns import Campaign
from rules.core.readout import Side
from rules.text.words import family_of, listed

LONGEST_SIDE = 1700
MOST_STRIKES = 4
LONGEST_NAME_ON_A_BUTTON = 14
SWORDS = "\N{CROSSED SWORDS}\N{VARIATION SELECTOR-16}"


class FightButtons(NamedTuple):
    scene: int
    strikes: Sequence[Button]
    next_step: Sequence[Button]  # for a GM, when one is due, since the panel has scrolled away by then


def yet_to_act(character: Seen) -> bool:
    return character.standing and not character.acted


def _enemies(members: Sequence[Seen]) -> list[Seen]:
    return [who for who in members if who.side == "enemies"]


def _is_won(members: Sequence[Seen]) -> bool:
    return bool(enemies := _enemies(members)) and not any(who.standing for who in enemies)


def _short_name(name: str) -> str:
    """Shorten a name for a button, keeping a copy's number."""
    family = family_of(name) or name
    number = name.removeprefix(family)
    return markdown.clip(family, LONGEST_NAME_ON_A_BUTTON - len(number)) + number


def strikes(scene: int, members: Sequence[Seen], campaign: Campaign, against: Side = "enemies") -> list[Button]:
    """Return a button that attacks each one standing on that side. Copies share that of the first of them."""
    firsts: dict[str, Seen] = {}
    for who in members:
        if who.side == against and who.standing and not who.hidden:
            firsts.setdefault(family_of(who.name) or who.name, who)
    return [
        Button(
            f"{SWORDS} {_short_name(who.name)}",
            custom_ids.Strike(campaign.id, scene, who.id),
            discord.ButtonStyle.danger,
        )
        for who in list(firsts.values())[:MOST_STRIKES]
    ]


def gm_steps(scene: SeenScene, campaign: Campaign) -> tuple[Button, Button, Button]:
    """Return Enemies attack, Next round and End fight."""
    ids = (campaign.id, scene.id)
    return (
        Button("Enemies attack", custom_ids.EnemiesAttack(*ids), discord.ButtonStyle.success),
        Button("Next round", custom_ids.NextRound(*ids, scene.round), discord.ButtonStyle.success),
        Button("End fight", custom_ids.EndFight(*ids)),
    )


def moves(scene: int, campaign: Campaign) -> list[Button]:
    ids = (campaign.id, scene)
    return [
        primary("Attack", custom_ids.Attack(*ids)),
        Button("Damage", custom_ids.Amount(*ids, "damage")),
        Button("Heal", custom_ids.Amount(*ids, "heal")),
        Button("Done", custom_ids.Done(*ids)),
    ]


def fight_buttons(scene: SeenScene, members: Sequence[Seen], campaign: Campaign) -> FightButtons:
    enemies_attack, next_round, end_fight = gm_steps(scene, campaign)
    waiting = list(filter(yet_to_act, members))
    due = []
    if _is_won(members):
        due = [end_fight._replace(style=discord.ButtonStyle.success)]
    elif not waiting:
        due = [next_round]
    elif all(who.npc and who.side == "enemies" for who in waiting):
        due = [enemies_attack]
    return FightButtons(scene.id, strikes(scene.id, members, campaign), due)


def _side(heading: str, members: Sequence[Seen], campaign: Campaign, in_full: bool) -> list[str]:
    """List one side of a fight. NPCs who look alike share a line."""
    groups: dict[object, list[Seen]] = defaultdict(list)
    for who in sorted(members, key=lambda who: not who.standing):
        groups[(who.state, who.out, who.hidden, who.sheet) if who.npc else who.id].append(who)
    lines = []
    for group in groups.values():
        first = group[0]
        names = escape(listed((tracks.name_of(who) for who in group), most=12))
        line = f"{party.sign_of(first.state, campaign)}{names} · {first.state}" + (
            f", {first.out}" if first.out else ""
        )
        if first.sheet:
            line += f"\n{tracks.in_brief(first.sheet) if in_full else tracks.numbers(first.sheet)}"
        lines.append(line)
    return [f"**{heading}**", markdown.fit(lines, LONGEST_SIDE, "…and more in /party")] if members else []


def pools(scene: SeenScene, campaign: Campaign) -> list[str]:
    if not campaign.game.keeps_pools(campaign.settings):
        return []
    return [f"Momentum {scene.momentum}" + ("" if scene.threat is None else f" · Threat {scene.threat}")]


def overview(scene: SeenScene, members: Sequence[Seen], campaign: Campaign, in_full: bool = False) -> discord.Embed:
    waiting = [who.name for who in members if yet_to_act(who)]
    turn = f"**Yet to act:** {markdown.clip(escape(listed(waiting, most=14)), 500)}"
    if _is_won(members):
        turn = "Every enemy here is down or out. A GM can press **End fight**."
    elif not waiting:
        turn = "Everyone has acted. A GM presses **Next round**."
    if not any(who.side == "party" for who in members):
        turn = "Players press **Join fight** to come in."
    party = _side("Party", [who for who in members if who.side == "party"], campaign, in_full)
    enemies = _side("Enemies", _enemies(members), campaign, in_full)
    if not scene.round:
        return markdown.embed("A scene", markdown.paragraphs(party, enemies, pools(scene, campaign)))
    return markdown.embed(f"Round {scene.round}", markdown.paragraphs(party, enemies, [*pools(scene, campaign), turn]))


def in_need(members: Sequence[Seen], campaign: Campaign) -> list[Button]:
    """Return the party's owed rolls, and then the aid that the worst off need."""
    players = sorted((who for who in members if not who.npc or who.side == "party"), key=lambda who: who.state.rank)
    theirs = (button for who in players for button in follow_ups.buttons(campaign, who, named=True))
    aid = (button for who in players for button in follow_ups.aid(campaign, who, named=True))
    return [*filter(follow_ups.is_owed_roll, theirs), *aid][:IN_A_ROW]


def panel(scene: SeenScene, members: Sequence[Seen], campaign: Campaign) -> Card:
    ids = (campaign.id, scene.id)
    enemies_attack, next_round, end_fight = gm_steps(scene, campaign)
    rows = [
        strikes(scene.id, members, campaign),
        [*in_need(members, campaign)[: IN_A_ROW - 1], Button("Join fight", custom_ids.JoinFight(*ids))],
        moves(scene.id, campaign),
        [enemies_attack, next_round, Button("More", custom_ids.More(*ids, 0))],
        [Button("Remind", custom_ids.Remind(*ids)), Button("Numbers", custom_ids.Numbers(*ids)), end_fight],
    ]
    buttons = [button._replace(row=number) for number, row in enumerate(rows) for button in row]
    return Card(overview(scene, members, campaign), buttons)


def is_panel(message: discord.Message | None) -> bool:
    return any(isinstance(press, custom_ids.Numbers) for press in custom_ids.on(message))


def reminder(waiting: Sequence[Seen], owing: Sequence[Seen], campaign: Campaign, fight: int = 0) -> Card:
    lines = [escape(f"Yet to act: {headlines.names(waiting, 300)}")] if waiting else []
    if owing:
        lines.append(escape(f"A roll is owed by {headlines.names(owing, 300)}"))
    buttons = [button for who in owing[:20] for button in follow_ups.buttons(campaign, who, named=True)[:1]]
    if waiting:
        ids = (campaign.id, fight)
        buttons += [primary("Attack", custom_ids.Attack(*ids)), Button("Done", custom_ids.Done(*ids))]
    return Card(
        markdown.embed("The table is waiting", lines or ["Every player has acted, and the GM is next."]), buttons
    )
