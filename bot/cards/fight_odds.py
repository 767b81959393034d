"""The card of a fight's odds."""

from collections.abc import Sequence

from bot.ui import markdown
from bot.ui.card import Card
from bot.ui.markdown import escape
from bot.visibility import Seen
from rules.actions.fight_odds import MOST_ROUNDS, FightOdds
from rules.text.words import counted, listed

NAMES_LISTED = 8
ASSUMPTIONS = (
    "Assumes that the party acts first. Everyone uses their usual weapon on a random standing opponent. "
    "Nobody heals, flees or spends anything."
)


def card(odds: FightOdds, party: Sequence[Seen], enemies: Sequence[Seen]) -> Card:
    lines = [_length(odds), *_weapon_notes([*party, *enemies])]
    deadly = any(odds.died[who.id] for who in party)
    fates = [_fate(who, odds, deadly) for who in party] + (
        [] if deadly else ["None of them dies in any of the fights."]
    )
    embed = markdown.embed(
        f"Chance that the party wins: {_share(odds.won, odds)}",
        markdown.paragraphs(list(map(escape, lines)), fates),
    )
    sureness = (
        f"The bot played {counted(odds.fights, 'fight')}. "
        f"Each chance may be off by about {round(100 * odds.margin)} percentage points."
    )
    embed.set_footer(text=f"{ASSUMPTIONS}\n{sureness}")
    return Card(embed)


def _share(fights: int, odds: FightOdds) -> str:
    """Write a share in whole points, as a sample is no finer. Only none of the fights is 0%, and only all 100%."""
    points = 100 * fights / odds.fights
    if 0 < points < 1:
        return "under 1%"
    return "over 99%" if 99 < points < 100 else f"{points:.0f}%"


def _length(odds: FightOdds) -> str:
    rounds = odds.usual_rounds
    usual = f"It usually takes {counted(rounds, 'round') if rounds else f'over {MOST_ROUNDS} rounds'}."
    if not odds.undecided:
        return usual
    undecided, lost = _share(odds.undecided, odds), _share(odds.lost, odds)
    return f"{usual} Undecided after {MOST_ROUNDS} rounds: {undecided}. Lost: {lost}."


def _weapon_notes(fighters: Sequence[Seen]) -> list[str]:
    sheets = {who.name: who.sheet for who in fighters if who.sheet}
    unarmed = [name for name, sheet in sheets.items() if not sheet.weapons]
    unsettled = [
        f"{name} ({weapon.name})"
        for name, sheet in sheets.items()
        if (weapon := sheet.weapon_at_hand()) and not sheet.usual_weapon()
    ]
    notes = {"No weapon, so no attacks": unarmed, "No usual weapon yet, so they use their first one": unsettled}
    return [f"{note}: {listed(names, most=NAMES_LISTED)}" for note, names in notes.items() if names]


def _fate(who: Seen, odds: FightOdds, with_death: bool) -> str:
    falls = f"{who.state} already" if who.state.down else f"falls {_share(odds.fell[who.id], odds)}"
    chances = [falls, f"lasting wound {_share(odds.wounded[who.id], odds)}"]
    if with_death:
        chances.append(f"dies {_share(odds.died[who.id], odds)}")
    return f"**{escape(who.name)}** {escape(' · '.join(chances))}"
