"""What every game stands on: characters, actions, rights, changes and their replay."""
