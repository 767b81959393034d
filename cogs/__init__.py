"""The slash commands, and the handlers of buttons and forms. The client finds each file by itself."""
