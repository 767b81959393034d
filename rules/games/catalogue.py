"""The games that the bot plays, by the key that a campaign stores."""

from rules.core.game import AnyGame
from rules.games.souls.game import SOULS
from rules.games.two_d20.game import TWO_D20
from rules.games.vim.game import VIM

_SHIPPED: list[AnyGame] = [TWO_D20, VIM, SOULS]
GAMES: dict[str, AnyGame] = {game.key: game for game in _SHIPPED}
