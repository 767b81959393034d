"""Changing a character outside play: its sheet, name and place, or whether it exists."""

from rules import typed
from rules.character import MENTION, Character, character_name
from rules.move import Move
from rules.refusal import Needless, Refusal
from rules.sheet import Sheet

GM_STATS = ("owner", "hidden", "state")
NOBODY = ("npc", "none", "nobody")


def stats_of(rule_set: type[Sheet], gm: bool = True) -> list[str]:
    return [*rule_set.STATS, "name", *(GM_STATS if gm else ())]


def edit(character: Character, stat: str, text: str, move: Move) -> Character:
    move.require_open_sheet("edit a character")
    sheet = character.sheet
    stat = typed.choose(stat, stats_of(type(sheet)), f"a stat in {sheet.TITLE}", sheet.STAT_ALIASES)
    if stat in GM_STATS:
        move.require_gm(f"set {stat}")
    match stat:
        case "name":
            after = character.but(name=character_name(text))
            move.headline = "has a new name"
            move.say(f"Was {character.name}")
        case "owner":
            after = _hand_over(character, text)
            move.headline = "is now an NPC" if after.npc else "has a new player"
        case "hidden":
            after = _hide(character, typed.yes_or_no(text, stat))
            move.headline = "is hidden from the players" if after.hidden else "appears"
        case "state":
            state = typed.choose(text, sheet.STATES, f"a state in {sheet.TITLE}", {"alive": "up"})
            after = character.but(sheet=sheet.set_state(state, move))
            move.headline = "has a new state"
        case _:
            after = character.but(sheet=sheet.correct(stat, text, move))
            move.headline = f"has {stat} set to {after.sheet.stats()[stat]}"
            move.say(f"Was {sheet.stats()[stat]}")
    if after == character:
        raise Needless(f"That changes nothing: {character.name}'s {stat} is that already.")
    return after


def delete(character: Character, move: Move) -> Character:
    move.require_open_sheet("delete a character")
    move.headline = "is deleted"
    return character.but(deleted=True)


def _hand_over(character: Character, text: str) -> Character:
    if typed.key(text) in NOBODY:
        return character.but(owner=None, npc=True)
    if not (mention := MENTION.fullmatch(typed.key(text))):
        raise Refusal("The owner is a mention of a member (type @ and pick them), or npc for nobody.")
    return character.but(owner=mention[1], npc=False, hidden=False)


def _hide(character: Character, hidden: bool) -> Character:
    if hidden and not character.npc:
        raise Refusal(f"Only an NPC can be hidden. To make {character.name} one, set owner to npc.")
    return character.but(hidden=hidden)
