"""The `woundkeeper` command."""

import asyncio
import io
import logging
import sys

import discord

from bot.startup import config, first_run
from bot.startup.config import CannotStart
from bot.startup.serve import serve
from data.database import WriteFailed
from data.opening import CannotOpen
from rules.refusal import Refusal


def _without_traceback(record: logging.LogRecord) -> bool:
    """Drop the traceback that discord.py logs for a lost connection, since it reconnects by itself."""
    record.exc_info = None
    return True


def _bot() -> None:
    settings = config.load()
    logging.getLogger("bot").setLevel(logging.INFO)
    logging.getLogger("discord.shard").addFilter(_without_traceback)
    try:
        asyncio.run(serve(settings._replace(token=settings.token or first_run.ask_for_token())))
    except config.TokenRejected:
        if not settings.token:
            config.save_token("")  # so that the next start asks again
        raise


def _run() -> None:
    if sys.argv[1:]:
        from bot.startup import command_line  # a running bot has no use for the memory that it takes

        command_line.run()
    else:
        _bot()


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a console that is not UTF-8 may lack a name's letters
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # there is no voice to miss
    try:
        _run()
    except (CannotStart, CannotOpen, Refusal) as problem:
        sys.exit(str(problem))
    except WriteFailed as error:
        sys.exit(f"Cannot write to the database: {error}.")
    except OSError as error:
        sys.exit(f"Cannot use {error.filename or 'a file'}: {error.strerror}.")
    except (KeyboardInterrupt, EOFError):
        print()


if __name__ == "__main__":
    main()
