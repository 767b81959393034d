"""Dice: reading them, rolling them, and their exact odds."""
