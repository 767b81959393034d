"""What a verb is given, and where it writes down what happened."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rules.dice import Dice
from rules.readout import Offer
from rules.refusal import Refusal
from rules.settings import Settings


class Hit(NamedTuple):
    amount: int
    kind: str | None = None
    soak: int | None = None


class Check(NamedTuple):
    score: int
    difficulty: int | None = None
    dice: int | None = None
    focus: int | None = None


@dataclass(slots=True)
class Move:
    """One character's part in a change.

    The headline and lines never name another character, who may be hidden from the reader or erased later.
    """

    name: str
    dice: Dice
    settings: Settings
    mark: int = 0  # the number of this change
    npc: bool = False
    gm: bool = True
    headline: str = ""  # follows the name: "takes 6 stress"
    towards: str = ""  # for someone who acts on the others in the change: "tends"
    lines: list[str] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)  # beside those that the sheet holds
    aside: bool = False  # told to the table, but no change: not kept in history

    @property
    def rolls_at_once(self) -> bool:
        return self.npc or self.settings.rolls == "auto"

    def say(self, line: str) -> None:
        self.lines.append(line)

    def require_gm(self, to: str) -> None:
        if not self.gm:
            raise Refusal(f"Only a GM can {to}. Ask one to do it.")

    def require_open_sheet(self, to: str) -> None:
        self.settings.require_open_sheets(self.gm, to)
