"""A fight's panel, and the buttons that carry a fight on."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import discord

from bot.cards import follow_ups, headlines, listing, mobs, tracks
from bot.ui import custom_ids, markdown
from bot.ui.card import IN_A_ROW, Button, Card, primary
from bot.ui.markdown import escape
from bot.visibility import Seen, SeenPools, SeenScene
from data.campaigns import Campaign
from rules.core.readout import Side
from rules.core.settings import TrackStyle
from rules.text.words import family_of, listed

LONGEST_PARTY, LONGEST_ENEMIES = 2100, 1300
MOST_STRIKES, MOST_ON_A_PANEL = 4, 9
LONGEST_NAME_ON_A_BUTTON = 14
SWORDS = "\N{CROSSED SWORDS}\N{VARIATION SELECTOR-16}"


class FightButtons(NamedTuple):
    scene: int
    strikes: Sequence[Button]
    next_step: Sequence[Button]  # for a GM, when one is due, since the panel has scrolled away by then


def yet_to_act(character: Seen) -> bool:
    return character.standing and not character.acted


def _is_down(side: Side, members: Sequence[Seen]) -> bool:
    theirs = [who for who in members if who.side == side]
    return bool(theirs) and not any(who.standing for who in theirs)


def is_decided(members: Sequence[Seen]) -> bool:
    return _is_down("enemies", members) or _is_down("party", members)


def _short_name(name: str) -> str:
    """Shorten a name for a button, keeping the word mob and any number."""
    family = (family_of(name) or name).removesuffix(" mob")
    number = name.removeprefix(family)
    return markdown.clip(family, LONGEST_NAME_ON_A_BUTTON - len(number)) + number


def strikes(scene: int, members: Sequence[Seen], campaign: Campaign, against: Side = "enemies") -> list[Button]:
    """Return a button that attacks each one standing on that side. Copies share that of the first of them."""
    firsts: dict[object, Seen] = {}
    for who in mobs.as_one(members, members):
        if who.side == against and who.standing and not who.hidden:
            firsts.setdefault(who.mob or family_of(who.name) or who.name, who)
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
    if is_decided(members):
        due = [end_fight._replace(style=discord.ButtonStyle.success)]
    elif not waiting:
        due = [next_round]
    elif all(who.npc and who.side == "enemies" for who in waiting):
        due = [enemies_attack]
    return FightButtons(scene.id, strikes(scene.id, members, campaign), due)


def _alike(side: Side, members: Sequence[Seen]) -> list[list[Seen]]:
    """Group the NPCs of that side who look alike, or are a mob. Those still standing come first."""
    groups: dict[object, list[Seen]] = defaultdict(list)
    for who in sorted(members, key=lambda who: not who.standing):
        if who.side == side:
            looks = (who.state, who.out, who.hidden, who.sheet, who.open_conditions) if who.npc else who.id
            groups[who.mob or looks].append(who)
    return list(groups.values())


def _block(group: Sequence[Seen], style: TrackStyle, campaign: Campaign, with_harms: bool) -> str:
    heading = listing.heading(group[0], style, campaign.settings, listed(map(tracks.name_of, group), most=12))
    return "\n".join([heading, *listing.body(group[0], style, with_harms)])


def totals(pools: SeenPools) -> str:
    return f"Momentum {pools.momentum}" + ("" if pools.threat is None else f" · Threat {pools.threat}")


def _title(scene: SeenScene, campaign: Campaign) -> str:
    title = f"Round {scene.round}" if scene.round else "A scene"
    return f"{title} · {totals(scene.pools)}" if scene.pools and campaign.game.keeps_pools(campaign.settings) else title


def _whose_turn(members: Sequence[Seen]) -> str:
    if not any(who.side == "party" for who in members):
        return "Players press **Join fight** to come in."
    if _is_down("enemies", members):
        return "Every enemy is down or out. The GM can press **End fight**."
    if _is_down("party", members):
        return "The whole party is down or out. The GM can press **End fight**."
    if waiting := [who.name for who in mobs.as_one(members, members) if yet_to_act(who)]:
        return f"**Yet to act:** {markdown.clip(escape(listed(waiting, most=14)), 500)}"
    return "Everyone has acted. The GM presses **Next round**."


def overview(scene: SeenScene, members: Sequence[Seen], campaign: Campaign, with_harms: bool = False) -> discord.Embed:
    party, enemies = _alike("party", members), _alike("enemies", members)
    turn = [_whose_turn(members)] if scene.round else []
    names_of_mobs = mobs.names(members)

    def block(group: list[Seen], style: TrackStyle) -> str:
        if group[0].mob and len(group) > 1:
            return mobs.line(group, names_of_mobs[group[0].mob], campaign.settings)
        return _block(group, style, campaign, with_harms)

    def draw(style: TrackStyle) -> list[str]:
        def side(groups: Sequence[list[Seen]], longest: int) -> str:
            blocks = (block(group, style) for group in groups)
            return listing.cut_short(blocks, style, longest, "…and more in /party")

        theirs = ["**Enemies**", side(enemies, LONGEST_ENEMIES)] if enemies else []
        return markdown.paragraphs([side(party, LONGEST_PARTY)], theirs, turn)

    sheets = sum(bool(group[0].sheet) for group in (*party, *enemies))
    return markdown.embed(_title(scene, campaign), listing.drawn(draw, campaign.settings, sheets))


def in_need(members: Sequence[Seen], campaign: Campaign) -> list[Button]:
    """Return the party's owed rolls, and then the aid that the worst off need."""
    players = sorted((who for who in members if not who.npc or who.side == "party"), key=lambda who: who.state.rank)
    theirs = (button for who in players for button in follow_ups.buttons(campaign, who, named=True))
    aid = (button for who in players for button in follow_ups.aid(campaign, who, named=True))
    return [*filter(follow_ups.is_owed_roll, theirs), *aid][:IN_A_ROW]


def join_button(scene: int, campaign: Campaign) -> Button:
    return Button("Join fight", custom_ids.JoinFight(campaign.id, scene))


def panel(scene: SeenScene, members: Sequence[Seen], campaign: Campaign, someone_could_join: bool) -> Card:
    ids = (campaign.id, scene.id)
    enemies_attack, next_round, end_fight = gm_steps(scene, campaign)
    attack, _, _, done = moves(scene.id, campaign)
    is_a_roll_owed = any(who.sheet and who.sheet.owed_change_numbers() for who in members)
    just_now = [
        (primary("Roll", custom_ids.RollInFight(*ids)), is_a_roll_owed),
        (join_button(scene.id, campaign), someone_could_join),
        (end_fight._replace(style=discord.ButtonStyle.success), is_decided(members)),
    ]
    rows = [
        [button for button, is_due in just_now if is_due],
        [attack._replace(style=discord.ButtonStyle.secondary), done, Button("More", custom_ids.More(*ids, 0))],
        [enemies_attack, next_round],
    ]
    rows.insert(0, strikes(scene.id, members, campaign)[: MOST_ON_A_PANEL - sum(map(len, rows))])
    buttons = [button._replace(row=number) for number, row in enumerate(rows) for button in row]
    return Card(overview(scene, members, campaign), buttons)


def is_panel(message: discord.Message | None) -> bool:
    """Return whether it is a fight's panel, which is the one public card with both Done and Next round."""
    kinds = set(map(type, custom_ids.on(message)))
    return bool(message and not message.flags.ephemeral and {custom_ids.Done, custom_ids.NextRound} <= kinds)


def reminder(waiting: Sequence[Seen], owing: Sequence[Seen], campaign: Campaign, fight: int = 0) -> Card:
    lines = [escape(f"Yet to act: {headlines.names(waiting, 300)}")] if waiting else []
    if owing:
        lines.append(escape(f"Yet to make a roll: {headlines.names(owing, 300)}"))
    buttons = [button for who in owing[:20] for button in follow_ups.buttons(campaign, who, named=True)[:1]]
    if waiting:
        ids = (campaign.id, fight)
        buttons += [primary("Attack", custom_ids.Attack(*ids)), Button("Done", custom_ids.Done(*ids))]
    return Card(
        markdown.embed("The table is waiting", lines or ["Every player has acted, and the GM is next."]), buttons
    )
