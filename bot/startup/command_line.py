"""What `woundkeeper` does when it is given arguments: the demo, the operator's tools and the version."""

import argparse
import asyncio
import logging
from importlib.metadata import version
from pathlib import Path

from bot.startup import config, tools
from bot.startup.config import CannotStart
from rules.games.catalogue import GAMES


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="woundkeeper",
        description="A Discord bot that keeps the health, stress and wounds of tabletop characters.",
        epilog="With no command it runs the bot, taking DISCORD_TOKEN and DATABASE_PATH from the environment or .env.",
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    command = parser.add_subparsers(dest="command", title="commands").add_parser

    demo = command("demo", help="play in the browser against a simulated Discord, with no token")
    demo.add_argument("--rules", type=str.lower, choices=GAMES, default="2d20", help="the game (default: 2d20)")
    demo.add_argument("--no-browser", action="store_true", help="print the address without opening it")

    restore = command("restore", help="list the backups, and put one in place")
    restore.add_argument("number", type=int, nargs="?", help="which one, 1 being the newest")

    export = command("export", help="list the campaigns, or write one to a file of any size")
    export.add_argument("number", type=int, nargs="?", help="the campaign")
    export.add_argument("file", type=Path, nargs="?", help="compressed if it ends in .gz")

    import_ = command("import", help="start a campaign from an export of any size, while the bot is stopped")
    import_.add_argument("file", type=Path)
    for name, whose in (("server", "the server"), ("channel", "the channel to play in"), ("gm", "its GM")):
        import_.add_argument(f"--{name}", type=discord_id, required=True, help=f"the id of {whose}")
    import_.add_argument("--name", help="a new name for it")
    return parser.parse_args()


def discord_id(text: str) -> int:
    if not 0 < int(text) < 2**63:
        raise ValueError(text)
    return int(text)


def _demo(rules: str, open_browser: bool) -> None:
    logging.getLogger("discord.state").setLevel(logging.ERROR)  # SimCord's self-test warns of a client that is not ours
    try:
        from bot.startup import demo
    except ModuleNotFoundError as error:
        raise CannotStart(
            f"The demo needs {error.name}. Install Woundkeeper with its extra: pip install '.[demo]'"
        ) from None
    asyncio.run(demo.run(rules, open_browser))


def run() -> None:
    arguments = _arguments()
    if arguments.version:
        print(f"woundkeeper {version('woundkeeper')}")
    elif arguments.command == "demo":
        _demo(arguments.rules, not arguments.no_browser)
    elif arguments.command == "restore":
        asyncio.run(tools.restore(config.load().database, arguments.number))
    elif arguments.command == "export":
        asyncio.run(tools.export(config.load().database, arguments.number, arguments.file))
    elif arguments.command == "import":
        place = (arguments.server, arguments.channel, arguments.gm)
        asyncio.run(tools.import_(config.load().database, arguments.file, *place, arguments.name))
