"""The Vim and Vigor sheet: what it holds, what it shows, and where each verb lives."""

from fractions import Fraction
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta

from rules import limits
from rules.readout import Figure, State, Track
from rules.refusal import Refusal
from rules.sheet import Sheet, Tip
from rules.vim import checks, corrections, harm, recovery
from rules.vim.rolls import MOST_PENALTY, ResistRoll, Result, dice_of
from rules.words import counted

PENALTY_BELOW = 10
# The largest roll, landing on someone already at the edge of death.
LEAST_VIM = -(limits.DICE * limits.SIDES + 2 * limits.NUMBER)

Care = Literal["strenuous", "low", "bed rest", "competent", "hospital"]


class Vim(Sheet, frozen=True, kw_only=True, tag="vim"):
    max_vim: limits.Positive
    vim: Annotated[int, Meta(ge=LEAST_VIM, le=limits.NUMBER)]
    max_vigor: limits.Number
    vigor: limits.Number
    resist_score: limits.Number
    fortitude: limits.Number = 0
    recovery_score: limits.Number = 0
    care: Care = "low"
    rounds_out: limits.Number = 0
    stable: bool = False
    owed: tuple[ResistRoll, ...] = ()
    scars: limits.Labels = ()

    TITLE = "Vim and Vigor"
    STATS = tuple(corrections.STATS)
    STATES = ("up", "unconscious", "dying", "stable", "dead")
    SETTINGS = ("dying goal",)
    DAMAGE_KINDS = ("direct", "exertion")
    HEAL_KINDS = ("vigor", "vim", "stabilise")
    STAT_ALIASES: ClassVar = {"vigour": "vigor", "maxvigour": "max vigor"}
    TIPS = (
        Tip("/damage", "a hit: Vigor goes first, then Vim"),
        Tip("/resist", "makes an owed knock-out or dying roll"),
        Tip("/heal", "the Recovery action, or an amount of Vigor or Vim"),
        Tip("/check", "rolls a score, less the wound penalty"),
        Tip("/care", "sets how well someone is looked after"),
        Tip("/lastingwound", "records a scar"),
        Tip("/time round", "bleeding and knock-out timers tick", gm_only=True),
        Tip("/time night", "a day ends, and Vim heals", gm_only=True),
    )

    damage = harm.damage
    resist = harm.resist
    next_round = harm.next_round
    lasting_wound = harm.scar
    heal = recovery.heal
    treat = recovery.treat
    set_care = recovery.set_care
    pass_time = recovery.pass_time
    forecast = recovery.forecast
    come_back = recovery.advise_on_ways_back
    check = checks.roll_score
    stress_check = checks.advise_on_resisting
    stats = corrections.stats
    correct = corrections.correct
    set_state = corrections.set_state

    @classmethod
    def create(cls, vim: int, vigor: int, resist: int, fortitude: int, recovery: int, soak: int) -> Self:
        return cls(
            max_vim=vim,
            vim=vim,
            max_vigor=vigor,
            vigor=vigor,
            resist_score=resist,
            fortitude=fortitude,
            recovery_score=recovery,
            soak=soak,
        )

    def validate(self) -> None:
        super().validate()
        limits.within("vigor", self.vigor, 0, self.max_vigor)
        limits.within("vim", self.vim, LEAST_VIM if self.dead else -self.max_vim, self.max_vim)
        if self != self.settled():
            raise Refusal("The state and the owed rolls do not fit the Vim.")

    def settled(self) -> Self:
        """Let the state follow the Vim."""
        if self.dead or self.vim < -self.max_vim:
            return self.but(dead=True, rounds_out=0, stable=False, owed=())
        if self.vim > 0:
            return self.but(stable=False, owed=tuple(roll for roll in self.owed if roll.rounds))
        return self.but(rounds_out=0, owed=tuple(roll for roll in self.owed if not (roll.rounds or self.stable)))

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
        return State.WOUNDED if self.wounds else State.UNHURT

    def tracks(self) -> list[Track]:
        return [Track("Vigor", self.vigor, self.max_vigor, "energy"), Track("Vim", self.vim, self.max_vim, "life")]

    def figures(self) -> list[Figure]:
        return [Figure("Penalty", self.penalty, f"Vim under {PENALTY_BELOW}")] if self.penalty else []

    def afflictions(self) -> dict[str, list[str]]:
        return {
            "Knocked out": [f"{counted(self.rounds_out, 'round')} to go"] * bool(self.rounds_out),
            "Scars": list(self.scars),
            "Conditions": self.held_conditions(),
        }

    def cures(self) -> list[str]:
        return list(self.scars)

    def summary(self) -> str:
        return (
            f"Resist {self.resist_score} ({dice_of(self.resist_score)}) · Fortitude {self.fortitude} · "
            f"Recovery {self.recovery_score} · Soak {self.soak} · Care: {self.care}"
        )

    def owed_marks(self) -> list[int]:
        return [roll.mark for roll in self.owed]

    def describe_owed(self, mark: int) -> list[str]:
        return self.owed[self.owed_marks().index(mark)].describe()

    def perils(self, before: Self) -> dict[str, Fraction]:
        wounded = self.vim < before.vim
        knock_out = self.owed[-1].odds() if wounded and self.vim > 0 else {}
        return {
            "Wounds": Fraction(wounded),
            "Knocks out, after the resist roll": knock_out.get(Result.KNOCKED_OUT, Fraction()),
            "Leaves Dying": Fraction(self.state is State.DYING and (wounded or before.stable)),
            "Kills outright": Fraction(self.dead),
        }
