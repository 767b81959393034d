"""Embeds and their buttons. Cards about characters are drawn from `bot.sight` values alone."""
