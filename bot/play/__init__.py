"""The write path: playing an action, taking a change back or amending it, and who is told."""
