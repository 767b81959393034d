"""Souls of the Chaos: little health, no healing by time, and stress that takes hold."""
