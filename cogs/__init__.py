"""The slash commands and buttons, one file to a family."""
