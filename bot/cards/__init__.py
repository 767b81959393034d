"""Embeds, buttons and forms. Those about characters are drawn from `bot.visibility` values alone."""
