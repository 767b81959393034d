"""The commands of particular games. No other code outside `rules` imports a game's insides."""
