"""What a change can hold: characters and scenes. They draw their ids from one count."""

import re
from typing import Generic

from typing_extensions import TypeVar

from rules import limits
from rules.core.mob_names import MobKey
from rules.core.readout import Side, WayOut
from rules.core.sheet import Sheet
from rules.refusal import Refusal
from rules.text import typed
from rules.text.words import quoted
from rules.values import Value, replace

ME, PARTY, ALLIES, ENEMIES = "me", "party", "allies", "enemies"
ERASED_NAME = "Someone"
MENTION = re.compile(f"<@!?({limits.USER_ID})>")

AnySheet = TypeVar("AnySheet", bound=Sheet, default=Sheet, covariant=True)


class Character(Value, Generic[AnySheet], frozen=True, kw_only=True):
    """A character. It is `deleted` before its creation and after its deletion, so both undo like any change."""

    id: limits.Serial
    name: limits.Name
    owner: limits.UserId | None = None  # a player character with none is unclaimed
    npc: bool = False
    hidden: bool = False
    pattern: bool = False  # in the bestiary, and out of play
    numbered: bool = False  # the bot chose the number in its name, and may change it while it is hidden
    fight_copy: bool = False  # leaves when its fight ends
    lent: bool = False  # an enemy, to a player, until they are out of their fight
    mob: limits.Serial = 0  # the first of the copies that came as a mob with them
    retired: bool = False  # out of play, as they are
    deleted: bool = False
    erased: bool = False  # by /forgetme. No rule reads this, so that everyone else's past replays as it was.
    scene: limits.Serial = 0  # the last one joined, which may have ended since
    left_scene: limits.Serial = 0  # that a fight's copy was removed from, and goes with
    acted: bool = False  # in this round
    placed: Side | None = None  # the side that they were put on, which a change of player leaves as it is
    out: WayOut | None = None  # of the fighting
    sheet: AnySheet

    @property
    def secret(self) -> bool:
        return self.hidden or self.pattern

    @property
    def in_play(self) -> bool:
        return not (self.pattern or self.retired)

    @property
    def alive_in_play(self) -> bool:
        return self.in_play and not self.sheet.dead

    @property
    def side(self) -> Side:
        return self.placed or ("enemies" if self.npc else "party")

    @property
    def standing(self) -> bool:
        return not (self.out or self.sheet.state.down)

    @property
    def yet_to_act(self) -> bool:
        return self.standing and not self.acted

    @property
    def mob_key(self) -> MobKey | None:
        return MobKey(self.mob, self.scene, self.side, self.hidden) if self.mob and self.npc else None

    def can_make_asked_roll(self, request: int) -> bool:
        return self.sheet.asked_by(request) is not None and self.in_play and not (self.gone or self.sheet.state.down)

    @property
    def gone(self) -> bool:
        return self.deleted or self.erased

    @property
    def player(self) -> str | None:
        """The owner's user id, unless the owner has been forgotten."""
        return self.owner if self.owner and self.owner.isdecimal() else None

    @property
    def unclaimed(self) -> bool:
        return not (self.npc or self.player)

    def check_shape(self) -> None:
        self.sheet.check_shape()
        if (self.secret and not self.npc) or (self.npc and self.owner):
            raise Refusal("Only an NPC can be hidden or in the bestiary, and an NPC has no owner.")


class Scene(Value, frozen=True, kw_only=True):
    """A scene. Like a character, it is `deleted` before it begins and after it ends."""

    id: limits.Serial
    deleted: bool = False
    round: limits.Serial = 0  # 0 while there is no fight
    begun_by_fight: bool = False


Subject = Character | Scene


def back_from_loan(character: Character) -> Character:
    """Return the character as the GM's again, if they were lent."""
    return replace(character, lent=False, owner=None, npc=True) if character.lent else character


def by_number(copy: Character) -> tuple[int, str]:
    """Return a key that sorts Thug 9 before Thug 10."""
    return len(copy.name), copy.name


def character_name(text: str) -> str:
    name = typed.name(text)
    if typed.key(name) in (ME, PARTY) or MENTION.fullmatch(typed.key(name)):
        raise Refusal(f"{quoted(name)} already means something as a target. Choose another name.")
    return name
