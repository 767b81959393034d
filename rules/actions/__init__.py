"""The actions that games share. Each file holds some actions, their rights and their rules."""
