"""Playing the rules directly, with dice that the test chooses."""

from random import Random

from rules.dice import Dice
from rules.move import Hit, Move
from rules.settings import Settings
from rules.souls.sheet import Souls
from rules.two_d20.sheet import TwoD20
from rules.vim.sheet import Vim


class Loaded(Random):
    """Shows the queued faces first, then seeded ones."""

    def __init__(self):
        super().__init__(1)
        self.faces = []

    def choices(self, population, *, k):
        return [self.faces.pop(0) if self.faces else self.choice(population) for _ in range(k)]


def move(*entered, mark=1, gm=True, npc=False, **settings):
    return Move("Vera", Dice(Random(1), entered), Settings(**settings), mark, npc, gm)


def hit(sheet, amount, kind=None, soak=None, by=None):
    after = sheet.damage(Hit(amount, kind, soak), by or move())
    after.validate()
    return after


def two_d20(stress=7, **stats):
    return TwoD20(max_stress=stress, **stats)


def vim(vim=15, vigor=10, resist=30, fortitude=0, recovery=0, soak=0):
    return Vim.create(vim, vigor, resist, fortitude, recovery, soak)


def souls(health=9, **stats):
    return Souls(max_health=health, health=health, **stats)
