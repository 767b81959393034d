"""Cards about a campaign itself: its welcome, its settings and /help."""

from collections.abc import Iterable, Mapping, Sequence

from bot.answer import Card
from bot.cards import text
from bot.cards.text import escape
from data.campaigns import Campaign, Gm
from rules.games import RULE_SETS
from rules.settings import Settings, choices
from rules.sheet import Tip

_EVERY_GAME = (
    Tip("/status", "one character's tracks and outlook"),
    Tip("/party", "everyone, worst off first"),
    Tip("/undo", "takes back a mistake"),
    Tip("/history", "who changed what"),
    Tip("/odds", "the exact chances of a hit"),
    Tip("/campaign board", "posts a board that keeps itself current", gm_only=True),
    Tip("/campaign link", "adds a channel; from a backstage one, cards land at the table", gm_only=True),
    Tip("/character set", "corrects any number or state", gm_only=True),
    Tip("/campaign info", "settings, GMs and channels", gm_only=True),
)


def _mention(gm: Gm) -> str:
    return f"<@&{gm.id}>" if gm.is_role else f"<@{gm.id}>"


def _tips(tips: Iterable[Tip]) -> str:
    return "\n".join(f"`{tip.command}` {tip.does}" for tip in tips)


def welcome(title: str, rules: str, gm: str) -> Card:
    join = f"Join with `/character create {rules}`. `/help` has the rest."
    return Card(text.embed(title, [escape(f"{RULE_SETS[rules].TITLE}, run by {gm}."), join]))


def _setting(settings: Settings, setting: str) -> str:
    others = [choice for choice in choices(setting) if choice != settings.value(setting)]
    return (
        f"**{setting}: {settings.value(setting)}**{f' (or {others[0]})' if others else ''}\n{settings.meaning(setting)}"
    )


def info(campaign: Campaign, links: Mapping[int, bool], others: Sequence[Campaign]) -> Card:
    settings = [_setting(campaign.settings, setting) for setting in campaign.rule_set.settings()]
    embed = text.embed(f"{campaign.name} · {campaign.rule_set.TITLE}", settings)
    fields = {
        "GMs": [*map(_mention, campaign.gms), "Anyone with Manage Server"],
        "Channels": [f"<#{channel}>{' (backstage)' * backstage}" for channel, backstage in links.items()],
        "Other campaigns here": [escape(f"{other.name} ({other.rule_set.TITLE})") for other in others],
    }
    for name, lines in fields.items():
        if lines:
            embed.add_field(name=name, value=text.fit(lines, text.FIELD), inline=False)
    return Card(embed)


def help_without_campaign(why: str) -> Card:
    steps = [
        "1. `/campaign create` starts a game of 2d20, Vim and Vigor or Souls of the Chaos in this channel.",
        "2. Each player joins with `/character create`.",
        "3. `/damage` and `/heal` do the arithmetic, and Undo takes back any mistake.",
    ]
    return Card(text.embed("Woundkeeper keeps health, stress and wounds", [escape(why), text.GAP, *steps]))


def help_at_table(campaign: Campaign, gm: bool, playing: str | None) -> Card:
    create = f"`/character create {campaign.rules}`"
    if gm:
        start = f"You are a GM here. {create} with `npc` or `count` makes the opposition."
    else:
        start = f"You play **{escape(playing)}**." if playing else f"Join with {create}."
    embed = text.embed(f"{campaign.name} · {campaign.rule_set.TITLE}", [start])
    tips = [*campaign.rule_set.TIPS, *_EVERY_GAME]
    embed.add_field(name="In play", value=_tips(tip for tip in tips if not tip.gm_only), inline=False)
    if gm:
        embed.add_field(name="For the GM", value=_tips(tip for tip in tips if tip.gm_only), inline=False)
    targets = "A name or its first letters, `me`, `party`, `Thug*` for every copy, or several with commas."
    return Card(embed.add_field(name="Targets", value=targets, inline=False))
