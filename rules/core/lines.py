"""The lines of a card, each with who may read it, and the deeds that cards group and sort characters by."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from rules.values import Value

LINES_KEPT = 16

Text = Annotated[str, Meta(max_length=4000)]
# Everyone who sees the character; those who see its numbers, which for an NPC is by default the GM; or GMs alone.
Audience = Literal["table", "sheet", "gm"]


class Line(Value, frozen=True):
    text: Text
    audience: Audience = "sheet"
    typed: bool = False  # it holds words of whoever made the change, so it is erased as their note is
    working: bool = False  # dice or arithmetic, which the card of a hit has in small type
    to_judge: Text = ""  # what it leaves to the GM, in a few words


Lines = Annotated[tuple[Line, ...], Meta(max_length=LINES_KEPT)]


def shortened(lines: Iterable[Line]) -> tuple[Line, ...]:
    """Keep the beginning and the end of a long list, such as a hundred rounds of bleeding."""
    lines = tuple(lines)
    return lines if len(lines) <= LINES_KEPT else (*lines[:3], Line("…"), *lines[4 - LINES_KEPT :])


# How play moved on for a character: they took their turn, a round ended, more time passed, or they left.
MovedOn = Literal["turn", "round", "time", "left"]


class Struck(StrEnum):
    """What a blow did to its target, which the table may know even of an NPC."""

    MISSED = "missed"
    SOAKED = "soaked"
    HIT = "hit"
    INJURED = "injured"  # lastingly, as 2d20 calls it
    WOUNDED = "wounded"  # lastingly, as the other games call it

    @property
    def in_public(self) -> str:
        return {Struck.MISSED: "is not hit", Struck.SOAKED: "is hit, but not hurt"}.get(self, f"is {self}")


class Deed(StrEnum):
    JOINS = "joins"
    APPEARS = "appears"
    LIES_IN_WAIT = "lies in wait"
    ENTERS_BESTIARY = "enters bestiary"
    DELETED = "deleted"
    HIDDEN = "hidden"
    DONE = "done"
    UPDATED = "updated"
    MOVES_HERE = "moves here"
    LEAVES = "leaves"
    RENUMBERED = "renumbered"
    STATE_SET = "state set"
    MISSES = "misses"
    ASKED = "asked"
    HURT_BY_FAILING = "hurt by failing"
    RETIRES = "retires"
    RETURNS = "returns"
    ARRIVES = "arrives"
    FLED = "fled"
    SURRENDERED = "surrendered"
    CAPTURED = "captured"
    LEFT_BEHIND = "left behind"
    UNDONE = "undone"
    HELPS = "helps"  # with someone else's roll


class Wording(NamedTuple):
    of_one: str
    of_several: str


# For the deeds whose headline is always the same.
WORDING = {
    Deed.JOINS: Wording("joins", "join"),
    Deed.APPEARS: Wording("appears", "appear"),
    Deed.LIES_IN_WAIT: Wording("lies in wait", "lie in wait"),
    Deed.ENTERS_BESTIARY: Wording("enters the bestiary", "enter the bestiary"),
    Deed.DELETED: Wording("is deleted", "are deleted"),
    Deed.HIDDEN: Wording("is hidden from the players", "are hidden from the players"),
    Deed.DONE: Wording("is done for this round", "are done for this round"),
    Deed.ASKED: Wording("is asked to roll", "are asked to roll"),
    Deed.RETIRES: Wording("retires", "retire"),
    Deed.RETURNS: Wording("is back in play", "are back in play"),
    Deed.FLED: Wording("flees", "flee"),
    Deed.SURRENDERED: Wording("surrenders", "surrender"),
    Deed.CAPTURED: Wording("is captured", "are captured"),
    Deed.LEFT_BEHIND: Wording("is left behind", "are left behind"),
    Deed.UPDATED: Wording("is updated from the roster", "are updated from the roster"),
    Deed.MOVES_HERE: Wording("comes over from another scene", "come over from another scene"),
    Deed.LEAVES: Wording("leaves the scene", "leave the scene"),
    Deed.RENUMBERED: Wording("has a new number", "have new numbers"),
}


def undecided_headline(weapon: str) -> str:
    """Return the headline of an attacker, or with no weapon of a target, in an attack that has been undone."""
    return f"attacks with {weapon}" if weapon else "is attacked"
