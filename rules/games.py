"""The table of rule sets."""

from rules.sheet import Sheet
from rules.souls.sheet import Souls
from rules.two_d20.sheet import TwoD20
from rules.vim.sheet import Vim

AnySheet = TwoD20 | Vim | Souls
RULE_SETS: dict[str, type[Sheet]] = {"2d20": TwoD20, "vim": Vim, "souls": Souls}
