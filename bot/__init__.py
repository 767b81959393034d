"""What the cogs share: start-up, the client, rights, cards, buttons and the board."""
