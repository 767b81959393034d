"""The guided start, for someone who has no token yet."""

import getpass
import sys

from bot.startup import config
from bot.startup.config import CannotStart

CTRL_V = "\x16"  # what some Windows consoles hand a hidden prompt in place of the clipboard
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
        pasted = getpass.getpass("Paste the token and press Enter (it stays invisible): ")
        if CTRL_V in pasted:
            pasted = getpass.getpass("Ctrl+V does not paste at this prompt. Right-click to paste, then press Enter: ")
        token = config.clean_token(pasted)
    except EOFError:
        token = ""
    if not token:
        raise CannotStart("No token was given. Run woundkeeper again when you have one.")
    config.save_token(token)
    who = "Keep that folder to yourself" if sys.platform == "win32" else "Only you can read it"
    print(f"Saved in {config.ENV_FILE.resolve()}. {who}.")
    return token
