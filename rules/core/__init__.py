"""What every game shares: characters, actions, rights, changes and their replay."""
