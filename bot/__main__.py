"""The `woundkeeper` command."""

import argparse
import asyncio
import logging
import sys
from importlib.metadata import version

import discord

from bot.startup import config, first_run
from bot.startup.config import CannotStart
from bot.startup.serve import serve
from data.database import WriteFailed
from data.opening import CannotOpen
from rules.games import RULE_SETS


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="woundkeeper",
        description="A Discord bot that keeps the health, stress and wounds of tabletop characters.",
        epilog="With no command it runs the bot, taking DISCORD_TOKEN and DATABASE_PATH from the environment or .env.",
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    demo = parser.add_subparsers(dest="command", title="commands").add_parser(
        "demo", help="play in the browser against a simulated Discord, with no token"
    )
    demo.add_argument("--rules", type=str.lower, choices=RULE_SETS, default="2d20", help="the rule set (default: 2d20)")
    demo.add_argument("--no-browser", action="store_true", help="print the address without opening it")
    return parser.parse_args()


def _demo(rules: str, open_browser: bool) -> None:
    logging.getLogger("discord.state").setLevel(logging.ERROR)  # SimCord's self-test warns of a client that is not ours
    try:
        from bot.startup import demo
    except ModuleNotFoundError as error:
        raise CannotStart(
            f"The demo needs {error.name}. Install Woundkeeper with its extra: pip install '.[demo]'"
        ) from None
    asyncio.run(demo.run(rules, open_browser))


def _without_traceback(record: logging.LogRecord) -> bool:
    """discord.py logs each lost connection with a traceback, and then reconnects by itself."""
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


def main() -> None:
    arguments = _arguments()
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # there is no voice to miss
    try:
        if arguments.version:
            print(f"woundkeeper {version('woundkeeper')}")
        elif arguments.command == "demo":
            _demo(arguments.rules, not arguments.no_browser)
        else:
            _bot()
    except (CannotStart, CannotOpen) as problem:
        sys.exit(str(problem))
    except WriteFailed as error:
        sys.exit(f"Cannot write to the database: {error}.")
    except KeyboardInterrupt:
        print()


if __name__ == "__main__":
    main()
