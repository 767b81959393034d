"""The demo's three campaigns, as the commands that lead up to their fights."""

from typing import Any, NamedTuple

GM, PLAYER, NEWCOMER = "GM", "Player", "Newcomer"

# Who types it, the command, and its options.
Command = tuple[str, str, dict[str, Any]]


class Fight(NamedTuple):
    campaign: str
    story: list[Command]
    veteran: str  # the player's character, who has a story to tell
    hero: str  # the GM's own, whom the visitor plays


FIGHTS = {
    "2d20": Fight(
        "Trouble at the Docks",
        [
            (PLAYER, "character create 2d20", {"name": "Vera", "stress": 10, "soak": 2}),
            (GM, "character create 2d20", {"name": "Ash", "stress": 9, "soak": 1, "npc": False}),
            (PLAYER, "weapon add", {"name": "Cutlass", "damage": "4cd vicious 1", "score": 13, "focus": 2}),
            (GM, "weapon add", {"name": "Pistol", "damage": "5cd piercing 1", "score": 12}),
            (GM, "character create 2d20", {"name": "Thug", "stress": 9, "health": 2, "bestiary": True}),
            (GM, "weapon add", {"name": "Club", "damage": "1cd+3", "target": "Thug"}),
            (GM, "damage", {"target": "Vera", "amount": "8", "note": "a boat hook"}),
            (PLAYER, "lastingwound", {"name": "Cracked ribs"}),
            (GM, "time pass", {"duration": "5 days"}),
            (GM, "damage", {"target": "Vera", "amount": "7", "note": "a fall from the rigging"}),
            (GM, "time night", {}),
            (GM, "damage", {"target": "Vera", "amount": "5", "note": "a brawl at breakfast"}),
        ],
        "Vera",
        "Ash",
    ),
    "vim": Fight(
        "The Torn Veil",
        [
            (PLAYER, "character create vim", {"name": "Iris", "vim": 15, "vigor": "30", "resist": 30, "recovery": 12}),
            (
                GM,
                "character create vim",
                {"name": "Bram", "vim": 20, "vigor": "45", "resist": 42, "recovery": 9, "npc": False},
            ),
            (PLAYER, "weapon add", {"name": "Spear", "damage": "2d8+4", "score": 34, "difficulty": 14}),
            (GM, "weapon add", {"name": "Maul", "damage": "3d8", "score": 40, "difficulty": 16}),
            (GM, "character create vim", {"name": "Ghoul", "vim": 8, "vigor": "6", "resist": 20, "bestiary": True}),
            (GM, "weapon add", {"name": "Claws", "damage": "2d6+3", "target": "Ghoul"}),
            (GM, "damage", {"target": "Iris", "amount": "37", "note": "the bridge gave way"}),
            (PLAYER, "resist", {"roll": "9"}),
            (GM, "time scene", {}),
            (PLAYER, "lastingwound", {"name": "A crooked collarbone"}),
            (GM, "time pass", {"duration": "3 days"}),
            (GM, "time pass", {"duration": "4 days"}),
            (GM, "damage", {"target": "Iris", "amount": "35", "note": "an ambush"}),
            (GM, "fight start", {"enemies": "3 Ghouls"}),
        ],
        "Iris",
        "Bram",
    ),
    "souls": Fight(
        "Under the Ash Moon",
        [
            (PLAYER, "character create souls", {"name": "Odo", "health": 9}),
            (GM, "character create souls", {"name": "Mara", "health": 8, "instinct": 12, "npc": False}),
            (PLAYER, "weapon add", {"name": "Hatchet", "damage": "d6+1", "score": 12}),
            (GM, "weapon add", {"name": "Sling", "damage": "d6", "score": 11}),
            (GM, "character create souls", {"name": "Husk", "health": 4, "bestiary": True}),
            (GM, "weapon add", {"name": "Cleaver", "damage": "d4", "target": "Husk"}),
            (GM, "damage", {"target": "Odo", "amount": "9", "note": "the bell tower"}),
            (PLAYER, "resist", {"roll": "3"}),
            (PLAYER, "lastingwound", {"roll": "2"}),
            (GM, "heal", {"target": "Odo", "roll": "8"}),
            (GM, "time pass", {"duration": "4 days"}),
            (GM, "damage", {"target": "Odo", "amount": "5", "note": "a rusted cleaver"}),
            (GM, "damage", {"target": "Odo", "amount": "4", "note": "a second blow"}),
            (GM, "fight start", {"enemies": "3 Husks"}),
        ],
        "Odo",
        "Mara",
    ),
}
