"""Short messages: refusals, apologies and confirmations."""

from bot.answer import Card
from bot.cards import text
from bot.cards.text import escape
from rules.refusal import Advice, Refusal

_BOARD_TROUBLES = {
    "gone": "Its message or channel was deleted. Post a new one with /campaign board.",
    "archived": "Its thread is archived or locked. Reopen the thread, or move the board with /campaign board.",
    "forbidden": (
        "The bot can no longer edit it. Give the bot View Channel, Send Messages and Embed Links there, "
        "then use /campaign board."
    ),
}


def done(title: str, *lines: str) -> Card:
    """The title and lines are plain text."""
    return Card(text.embed(title, map(escape, lines)))


def warning(title: str, *lines: str) -> Card:
    return Card(text.embed(title, map(escape, lines), text.AMBER))


def refusal(reason: Refusal) -> Card:
    lines = str(reason).splitlines()
    return done("", *lines) if isinstance(reason, Advice) else warning("", *lines)


def not_saved() -> Card:
    return warning(
        "Not saved",
        "The database could not be written, so nothing changed. Its disk may be full. "
        "Tell whoever hosts the bot, then try again.",
    )


def apology(saved: bool) -> Card:
    outcome = "Your change was saved, and /history shows it." if saved else "Nothing changed."
    return warning("Sorry, something went wrong", outcome, "The bot's log has the details for whoever hosts it.")


def not_posted(channel: int) -> Card:
    line = f"Its card could not go to <#{channel}>. The bot needs View Channel, Send Messages and Embed Links there."
    return Card(text.embed("The change stands", [line], text.AMBER))


def no_table() -> Card:
    return warning("The change stands", "There is no channel to post its card in. Use /campaign link where you play.")


def board_trouble(trouble: str) -> Card:
    return warning("The live board has stopped", _BOARD_TROUBLES[trouble])
