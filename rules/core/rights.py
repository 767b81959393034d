"""What an action can ask of the one who takes it. A GM meets every one of these."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from rules.core.character import Character
from rules.core.settings import Settings
from rules.refusal import NotAllowed
from rules.text.words import listed


class Actor(NamedTuple):
    id: str
    gm: bool
    other_scenes: frozenset[int] = frozenset()  # under way in other channels


class Player(NamedTuple):
    """An actor who is no GM, and what their rights are judged on."""

    actor: Actor
    characters: Mapping[int, Character]
    settings: Settings

    def among(self, ids: Sequence[int]) -> list[Character]:
        return [self.characters[id_] for id_ in ids if id_ in self.characters]


class Right(Protocol):
    def require(self, player: Player) -> None: ...


class Anyone(NamedTuple):
    def require(self, player: Player) -> None:
        pass


class GmOnly(NamedTuple):
    to: str

    def require(self, player: Player) -> None:
        raise NotAllowed(f"Only a GM can {self.to}. Ask one to do it.")


class OpenSheets(NamedTuple):
    to: str
    instead: str = "Ask one to do it."

    def require(self, player: Player) -> None:
        if player.settings.sheets == "locked":
            raise NotAllowed(f"Sheets are locked in this campaign, so only a GM can {self.to}. {self.instead}")


ENTER_A_ROLL = OpenSheets("enter a roll", "Let the bot roll it.")


class OpenSheetsForNpcs(NamedTuple):
    ids: Sequence[int]
    to: str

    def require(self, player: Player) -> None:
        if any(character.npc for character in player.among(self.ids)):
            OpenSheets(self.to).require(player)


class Owns(NamedTuple):
    ids: Sequence[int]
    otherwise: str = ""

    def require(self, player: Player) -> None:
        if others := [character.name for character in player.among(self.ids) if character.owner != player.actor.id]:
            raise NotAllowed(
                self.otherwise or f"You do not play {listed(others, 'or', 5)}. Ask their player or a GM to do that.",
                "had another player",
            )


class NotLent(NamedTuple):
    ids: Sequence[int]
    to: str

    def require(self, player: Player) -> None:
        for character in player.among(self.ids):
            if character.lent:
                raise NotAllowed(f"{character.name} is only lent to you, so only a GM can {self.to}.", "was only lent")


class InReach(NamedTuple):
    """The requirement that no NPC among them is in another channel's scene."""

    ids: Sequence[int]

    def require(self, player: Player) -> None:
        for character in player.among(self.ids):
            if character.npc and character.scene in player.actor.other_scenes:
                raise NotAllowed(f"{character.name} is in another channel's scene, out of your reach from here.")


class OwnsOrNpc(NamedTuple):
    ids: Sequence[int]

    def require(self, player: Player) -> None:
        Owns([character.id for character in player.among(self.ids) if not character.npc]).require(player)


class NoFriends(NamedTuple):
    """The requirement that no target is another player's character on an attacker's side."""

    attackers: Sequence[int]
    targets: Sequence[int]

    def require(self, player: Player) -> None:
        if friends := friends_among(player.among(self.targets), player.among(self.attackers), player.actor.id):
            raise NotAllowed(
                f"An attack on {listed((who.name for who in friends), 'or', 5)} needs their player's consent. "
                "Make one of them the only target, and the bot asks that player."
            )


def friends_among(targets: Sequence[Character], attackers: Sequence[Character], player: str) -> list[Character]:
    sides = {attacker.side for attacker in attackers}
    return [who for who in targets if not who.npc and who.owner != player and who.side in sides]
