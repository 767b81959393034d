"""Short messages: refusals, apologies and confirmations."""

from collections.abc import Sequence

from bot.ui import markdown
from bot.ui.card import Card
from bot.ui.markdown import escape
from data.database import SyncFailed, WriteFailed
from rules.refusal import Advice, Refusal

NEEDS_TO_POST = "View Channel, Embed Links and Send Messages (in a thread, Send Messages in Threads)"
_BOARD_TROUBLES = {
    "gone": "Its message or channel was deleted. Post a new one with /campaign board.",
    "archived": "Its thread is archived or locked. Reopen the thread, or move the board with /campaign board.",
    "forbidden": f"The bot can no longer edit it. Give the bot {NEEDS_TO_POST} there, then use /campaign board.",
}


def done(title: str, *lines: str) -> Card:
    """Draw a confirmation from plain text."""
    return Card(markdown.embed(title, map(escape, filter(None, lines))))


def warning(title: str, *lines: str) -> Card:
    return Card(markdown.embed(title, map(escape, lines), markdown.AMBER))


def refusal(reason: Refusal) -> Card:
    lines = [escape(line) for line in str(reason).splitlines()]
    return Card(markdown.embed("", lines, markdown.BLUE if isinstance(reason, Advice) else markdown.AMBER))


def write_failed(error: WriteFailed) -> Card:
    if isinstance(error, SyncFailed):
        return warning(
            "Perhaps not saved",
            "The disk failed while this was being saved, so it may or may not be there. Tell whoever hosts the bot, "
            "and look at /history before you try again.",
        )
    cause = "Its disk may be full or failing." if error.disk_trouble else "The bot's log has the cause."
    return warning(
        "Not saved",
        f"The database could not be written, so nothing changed. {cause} Tell whoever hosts the bot, then try again.",
    )


def apology(saved: bool) -> Card:
    outcome = "Your change was saved, and /history shows it." if saved else "Nothing changed."
    return warning("Sorry, something went wrong", outcome, "The bot's log has the details for whoever hosts it.")


def waiting() -> Card:
    return done("Waiting for its turn", "The bot is doing another large job. This message changes when yours is done.")


def say_where(card: Card, channels: Sequence[int]) -> None:
    """Add to a GM's card the channels that the table's went to."""
    where = markdown.fit((f"<#{channel}>" for channel in dict.fromkeys(channels)), 400)
    card.embed.add_field(name="Told in", value=where or "No channel: only GMs know of this")


def no_table() -> Card:
    return warning(
        "The change was saved", "The bot has no channel to post its card in. Use /campaign link where you play."
    )


def board_trouble(trouble: str) -> Card:
    return warning("The live board has stopped", _BOARD_TROUBLES[trouble])
