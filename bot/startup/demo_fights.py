"""The demo's three campaigns, as the commands that lead up to their fights."""

from typing import Any, NamedTuple

GM, FIRST, SECOND = "GM", "Player 1", "Player 2"

# Who types it, the command, and its options.
Command = tuple[str, str, dict[str, Any]]


class Fight(NamedTuple):
    campaign: str
    story: list[Command]
    fallen: str  # who is in trouble as the demo opens
    standing: str  # whom the first attack is for
    second_step: str


FIGHTS = {
    "2d20": Fight(
        "Trouble at the Docks",
        [
            (FIRST, "character create 2d20", {"name": "Vera", "stress": 10, "soak": 2}),
            (SECOND, "character create 2d20", {"name": "Ash", "stress": 9, "soak": 1}),
            (FIRST, "weapon add", {"name": "Cutlass", "damage": "4cd vicious 1", "score": 13, "focus": 2}),
            (SECOND, "weapon add", {"name": "Pistol", "damage": "5cd piercing 1", "score": 12}),
            (GM, "character create 2d20", {"name": "Thug", "tier": "minion", "bestiary": True}),
            (GM, "weapon add", {"name": "Club", "damage": "3cd+2", "target": "Thug"}),
            (GM, "damage", {"target": "Vera", "amount": "8", "note": "a boat hook"}),
            (FIRST, "lastingwound", {"name": "Cracked ribs"}),
            (GM, "time pass", {"duration": "5 days"}),
            (GM, "damage", {"target": "Vera", "amount": "7", "note": "a fall from the rigging"}),
            (GM, "time night", {}),
            (GM, "fight start", {"enemies": "3 Thugs"}),
            (GM, "damage", {"target": "Vera", "amount": "12", "note": "a swinging crane"}),
            (GM, "time round", {}),
        ],
        "Vera",
        "Ash",
        "Vera spends Fortune to get up",
    ),
    "vim": Fight(
        "The Torn Veil",
        [
            (FIRST, "character create vim", {"name": "Iris", "vim": 15, "vigor": "30", "resist": 30, "recovery": 12}),
            (SECOND, "character create vim", {"name": "Bram", "vim": 20, "vigor": "45", "resist": 42, "recovery": 9}),
            (FIRST, "weapon add", {"name": "Spear", "damage": "2d8+4", "score": 34, "difficulty": 14}),
            (SECOND, "weapon add", {"name": "Maul", "damage": "3d8", "score": 40, "difficulty": 16}),
            (GM, "character create vim", {"name": "Ghoul", "vim": 8, "vigor": "6", "resist": 20, "bestiary": True}),
            (GM, "weapon add", {"name": "Claws", "damage": "2d6+3", "target": "Ghoul"}),
            (GM, "damage", {"target": "Iris", "amount": "37", "note": "the bridge gave way"}),
            (FIRST, "resist", {"roll": "9"}),
            (GM, "time scene", {}),
            (FIRST, "lastingwound", {"name": "A crooked collarbone"}),
            (GM, "time pass", {"duration": "3 days"}),
            (GM, "time pass", {"duration": "4 days"}),
            (GM, "damage", {"target": "Iris", "amount": "35", "note": "an ambush"}),
            (GM, "fight start", {"enemies": "3 Ghouls"}),
        ],
        "Iris",
        "Bram",
        "Iris rolls to stay up",
    ),
    "souls": Fight(
        "Under the Ash Moon",
        [
            (FIRST, "character create souls", {"name": "Odo", "health": 9}),
            (SECOND, "character create souls", {"name": "Mara", "health": 8, "instinct": 12}),
            (FIRST, "weapon add", {"name": "Hatchet", "damage": "d6+1", "score": 12}),
            (SECOND, "weapon add", {"name": "Sling", "damage": "d6", "score": 11}),
            (GM, "character create souls", {"name": "Husk", "health": 4, "bestiary": True}),
            (GM, "weapon add", {"name": "Cleaver", "damage": "d4", "target": "Husk"}),
            (GM, "damage", {"target": "Odo", "amount": "9", "note": "the bell tower"}),
            (FIRST, "resist", {"roll": "3"}),
            (FIRST, "lastingwound", {"roll": "2"}),
            (SECOND, "heal", {"target": "Odo", "roll": "8"}),
            (GM, "time pass", {"duration": "4 days"}),
            (GM, "damage", {"target": "Odo", "amount": "5", "note": "a rusted cleaver"}),
            (GM, "damage", {"target": "Odo", "amount": "4", "note": "a second blow"}),
            (GM, "fight start", {"enemies": "3 Husks"}),
        ],
        "Odo",
        "Mara",
        "Odo rolls for his life",
    ),
}
