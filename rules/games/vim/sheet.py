"""The Vim and Vigor sheet and house rules."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from rules import limits
from rules.core.context import RuleContext
from rules.core.readout import Figure, Harm, State, Track
from rules.core.settings import Settings
from rules.core.sheet import Sheet
from rules.games.vim.rolls import MOST_PENALTY, ResistRoll, dice_of
from rules.refusal import Refusal
from rules.values import replace

PENALTY_BELOW = 10
# Far under any sheet's death, and where the count stops.
LEAST_VIM = -(limits.LARGEST_TOTAL + limits.NUMBER)

Care = Literal["strenuous", "low", "bed rest", "competent", "hospital"]


class VimRules(Settings, frozen=True):
    knock_out_goal: limits.Number = 10
    dying_goal: Literal["10+wounds", "wounds"] = "10+wounds"

    MEANINGS: ClassVar = {
        **Settings.MEANINGS,
        "knock-out goal": "The goal of a knock-out roll, before wounds are added.",
        "dying goal": {
            "10+wounds": "Dying rolls are against 10 + wounds, and nearly always fatal.",
            "wounds": "Dying rolls use a gentler goal.",
        },
    }


Context = RuleContext[VimRules]


class Vim(Sheet, frozen=True, kw_only=True, tag="vim"):
    max_vim: limits.Positive
    vim: Annotated[int, Meta(ge=LEAST_VIM, le=limits.NUMBER)]
    max_vigor: limits.Number
    vigor: limits.Number
    resist_score: limits.Number
    fortitude: limits.Number = 0
    recovery_score: limits.Number = 0
    defence: limits.Number = 0  # 0 for none
    care: Care = "low"
    rounds_out: limits.Number = 0
    stable: bool = False
    owed: tuple[ResistRoll, ...] = ()
    scars: limits.Labels = ()

    TOLD_TRACK = "Vim"
    LABEL_FIELDS = Sheet.LABEL_FIELDS | {"scars"}

    def check_shape(self) -> None:
        limits.within("vigor", self.vigor, 0, self.max_vigor)
        limits.within("vim", self.vim, LEAST_VIM if self.dead else -self.max_vim, self.max_vim)
        if self != self.settled():
            raise Refusal("The state and the owed rolls do not fit the Vim.")

    def settled(self) -> "Vim":
        """Return the sheet with its state and owed rolls fitted to its Vim."""
        if self.dead or self.vim < -self.max_vim:
            return replace(self, dead=True, rounds_out=0, stable=False, owed=())
        if self.vim > 0:
            return replace(self, stable=False, owed=tuple(roll for roll in self.owed if roll.rounds))
        return replace(self, rounds_out=0, owed=tuple(roll for roll in self.owed if not (roll.rounds or self.stable)))

    @property
    def wounds(self) -> int:
        return self.max_vim - self.vim

    @property
    def penalty(self) -> int:
        return min(MOST_PENALTY, 2 * max(0, PENALTY_BELOW - self.vim)) if self.wounds else 0

    @property
    def state(self) -> State:
        if self.dead:
            return State.DEAD
        if self.vim <= 0:
            return State.STABLE if self.stable else State.DYING
        if self.rounds_out:
            return State.UNCONSCIOUS
        if self.wounds:
            return State.WOUNDED
        return State.STRAINED if self.vigor < self.max_vigor else State.UNHURT

    def tracks(self) -> list[Track]:
        return [Track("Vigor", self.vigor, self.max_vigor, "energy"), Track("Vim", self.vim, self.max_vim, "life")]

    def figures(self) -> list[Figure]:
        return [Figure("Penalty", self.penalty, f"Vim under {PENALTY_BELOW}")] if self.penalty else []

    def details(self) -> list[str]:
        return [
            f"Resist {self.resist_score} ({dice_of(self.resist_score)})",
            f"Fortitude {self.fortitude}",
            f"Recovery {self.recovery_score}",
            *([f"Defence {self.defence}"] if self.defence else []),
            f"Care: {self.care}",
        ]

    def harms(self) -> list[Harm]:
        return [Harm("scar", scar, heading="Scars") for scar in self.scars]

    def owed_change_numbers(self) -> list[int]:
        return [roll.change_number for roll in self.owed]
