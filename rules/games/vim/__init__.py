"""Vim and Vigor: Vigor takes the scrapes, Vim the wounds."""
