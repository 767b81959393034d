"""The guided start, for someone who has no token yet."""

import getpass
import sys

from bot.startup import config
from bot.startup.config import CannotStart

STEPS = """\
Woundkeeper needs a bot token from Discord. It takes about two minutes:

  1. Open https://discord.com/developers/applications and choose New Application.
  2. Give it a name, then open its Bot page.
  3. Choose Reset Token and copy the token. No privileged intents are needed.

To look around first, press Ctrl-C and run: woundkeeper demo
"""


def ask_for_token() -> str:
    if not (sys.stdin and sys.stdin.isatty()):
        raise CannotStart(
            "No DISCORD_TOKEN in the environment or in .env. Set it, or try `woundkeeper demo` without one."
        )
    print(STEPS)
    try:
        token = config.clean_token(getpass.getpass("Paste the token and press Enter (it stays invisible): "))
    except EOFError:
        token = ""
    if not token:
        raise CannotStart("No token was given. Run woundkeeper again when you have one.")
    config.save_token(token)
    print(f"Saved in {config.ENV_FILE.resolve()}, which only you can read.")
    return token
