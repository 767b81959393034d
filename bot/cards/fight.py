"""A fight's panel, and the forms behind its buttons."""

from collections import defaultdict
from collections.abc import Sequence

import discord

from bot.cards import follow_ups, headlines, party, tracks
from bot.ui import custom_ids, markdown
from bot.ui.card import Button, Card, primary
from bot.ui.form import Choice, ChoiceField, Form, TextField
from bot.ui.markdown import escape
from bot.visibility import Seen, SeenScene
from data.campaigns import Campaign
from rules.text.words import listed

LONGEST_SIDE = 1700


def yet_to_act(character: Seen) -> bool:
    return not character.acted and not character.state.down


def _is_won(members: Sequence[Seen]) -> bool:
    enemies = [who for who in members if who.npc]
    return bool(enemies) and all(who.state.down for who in enemies)


def _next_round(campaign: int, scene: int, round_: int) -> Button:
    return Button("Next round", custom_ids.NextRound(campaign, scene, round_), discord.ButtonStyle.success)


def _end_fight(campaign: int, scene: int) -> Button:
    return Button("End fight", custom_ids.EndFight(campaign, scene), discord.ButtonStyle.danger)


def next_buttons(scene: int, round_: int, members: Sequence[Seen], campaign: Campaign) -> list[Button]:
    """Return Next round or End fight when one is due, since the panel has scrolled away by then."""
    if _is_won(members):
        return [_end_fight(campaign.id, scene)]
    return [] if any(map(yet_to_act, members)) else [_next_round(campaign.id, scene, round_)]


def _side(heading: str, members: Sequence[Seen], campaign: Campaign, in_full: bool) -> list[str]:
    """List one side of a fight. NPCs who look alike share a line."""
    groups: dict[object, list[Seen]] = defaultdict(list)
    for who in sorted(members, key=lambda who: who.state.down):
        groups[(who.state, who.hidden, who.sheet) if who.npc else who.id].append(who)
    lines = []
    for group in groups.values():
        first = group[0]
        names = escape(listed((tracks.name_of(who) for who in group), most=12))
        line = f"{party.sign_of(first.state, campaign)}{names} · {first.state}"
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
    enemies = [who for who in members if who.npc]
    if _is_won(members):
        turn = "Every enemy here is down. A GM can press **End fight**."
    elif not waiting:
        turn = "Everyone has acted. A GM presses **Next round**."
    party = _side("Party", [who for who in members if not who.npc], campaign, in_full)
    return markdown.embed(
        f"Round {scene.round}",
        markdown.paragraphs(party, _side("Enemies", enemies, campaign, in_full), [*pools(scene, campaign), turn]),
    )


def panel(scene: SeenScene, members: Sequence[Seen], campaign: Campaign) -> Card:
    ids = (campaign.id, scene.id)
    buttons = [
        primary("Attack", custom_ids.Attack(*ids)),
        Button("Damage", custom_ids.Amount(*ids, "damage")),
        Button("Heal", custom_ids.Amount(*ids, "heal")),
        Button("Done", custom_ids.Done(*ids)),
    ]
    for_gms = [
        _next_round(*ids, scene.round),
        Button("Remind", custom_ids.Remind(*ids)),
        Button("Numbers", custom_ids.Numbers(*ids)),
        _end_fight(*ids),
    ]
    return Card(overview(scene, members, campaign), [*buttons, *(button._replace(row=1) for button in for_gms)])


def is_panel(message: discord.Message | None) -> bool:
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)] if message else []
    ids = (getattr(item, "custom_id", None) or "" for row in rows for item in row.children)
    return any(isinstance(custom_ids.parse(id_), custom_ids.Numbers) for id_ in ids)


def reminder(waiting: Sequence[Seen], owing: Sequence[Seen], campaign: Campaign, fight: int = 0) -> Card:
    lines = [escape(f"Yet to act: {headlines.names(waiting, 300)}")] if waiting else []
    if owing:
        lines.append(escape(f"A roll is owed by {headlines.names(owing, 300)}"))
    buttons = [button for who in owing[:20] for button in follow_ups.buttons(campaign, who, named=True)[:1]]
    if waiting:
        ids = (campaign.id, fight)
        buttons += [primary("Attack", custom_ids.Attack(*ids)), Button("Done", custom_ids.Done(*ids))]
    return Card(markdown.embed("The table is waiting", lines), buttons)


def _who(key: str, characters: Sequence[Seen], beyond: str, chosen: int = 0, several: bool = False) -> ChoiceField:
    choices = [
        Choice(tracks.name_of(who), str(who.id), _detail(who), chosen=who.id == chosen or len(characters) == 1)
        for who in characters
    ]
    return ChoiceField(key, key.capitalize(), choices, "Choose who", several=several, beyond=beyond)


def _detail(who: Seen) -> str:
    return f"{who.state} · {tracks.numbers(who.sheet)}" if who.sheet else str(who.state)


def attack_form(
    press: custom_ids.AttackForm, attackers: Sequence[Seen], targets: Sequence[Seen], campaign: Campaign, several: bool
) -> Form:
    """Build the Attack form, with the first attacker's usual weapon chosen."""
    swings: list[Choice] = []
    for who in attackers:
        assert who.sheet
        usual = who.sheet.usual_weapon()
        for weapon in sorted(who.sheet.weapons, key=lambda weapon: weapon != usual):
            detail = str(weapon).removeprefix(f"{weapon.name}: ") + (
                " · has acted" if who.acted and press.scene else ""
            )
            swings.append(
                Choice(f"{tracks.name_of(who)}: {weapon.name}", f"{who.id}:{weapon.name}", detail, not swings)
            )
    fields: list[TextField | ChoiceField] = [
        ChoiceField("attack", "Attack", swings, several=several, beyond="use /attack with by"),
        _who("target", targets, "use /attack"),
    ]
    options, dice = (
        campaign.game.words.test_options,
        "Real dice: the test, then the damage dice, as 14 / 5. Blank: the bot rolls",
    )
    if "dice" in options:  # a pool of dice, so the difficulty is a few successes
        levels = [Choice(str(number), str(number)) for number in range(6)]
        fields.append(ChoiceField("difficulty", "Difficulty", levels, "The weapon's, or 1", required=False))
        dice = "Blank: 2d20. 3 buys a third die. Real dice: 4 19 / 5, 2 effects"
    elif "difficulty" in options:
        fields.append(TextField("difficulty", "Difficulty", "The goal. Default: the weapon's"))
    return Form(
        "Attack",
        press,
        [
            *fields,
            TextField("dice", "Dice", dice),
            TextField("bonus", "Bonus", "Added to the damage, such as 2 or 1d6"),
        ],
    )


def amount_form(press: custom_ids.AmountForm, targets: Sequence[Seen], chosen: int, campaign: Campaign) -> Form:
    fields: list[TextField | ChoiceField] = [_who("target", targets, f"use /{press.what}", chosen)]
    if press.what == "damage":
        fields.append(TextField("amount", "Amount", "Before soak: 7, 2d6+1 or 5cd", required=True))
        fields.append(TextField("effects", "Effects", "With real challenge dice: how many showed 5 or 6"))
        return Form("Damage", press, fields)
    kinds = [kind for kind in campaign.game.words.heal_kinds if kind not in campaign.game.special_cures]
    fields.append(TextField("amount", "Amount", "A number or dice, such as 3 or 1d6", required=True))
    if len(kinds) > 1:
        fields.append(
            ChoiceField("kind", "Kind", [Choice(kind.capitalize(), kind, chosen=kind == kinds[0]) for kind in kinds])
        )
    return Form("Heal", press, fields)


def done_form(press: custom_ids.DoneForm, waiting: Sequence[Seen]) -> Form:
    return Form(
        "Done for this round", press, [_who("who", waiting, "tick these off first", waiting[0].id, several=True)]
    )
