"""The three games, each a tree of files under its own `game.py`."""
