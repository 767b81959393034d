"""The operator's two settings, from the environment or else from `.env` in the working folder."""

import os
import re
from pathlib import Path
from typing import NamedTuple

import dotenv
import platformdirs

ENV_FILE = Path(".env")


class CannotStart(Exception):
    """One line for the operator. It never holds the token."""


class TokenRejected(CannotStart):
    def __init__(self) -> None:
        super().__init__(
            "Discord did not accept DISCORD_TOKEN. Reset the token on your application's Bot page at "
            "https://discord.com/developers/applications, and start again with the new one."
        )


class Config(NamedTuple):
    token: str
    database: Path


def _saved() -> dict[str, str | None]:
    try:
        saved = dotenv.dotenv_values(ENV_FILE)
    except OSError as error:
        raise CannotStart(f"Cannot read {ENV_FILE.resolve()}: {error.strerror}.") from None
    except UnicodeDecodeError:
        saved = None
    if saved is None or "\0" in "".join(saved):
        raise CannotStart(f"{ENV_FILE.resolve()} is not UTF-8 text. Save it again with the encoding UTF-8.")
    return saved


def load() -> Config:
    saved = {} if all(map(os.environ.get, ("DISCORD_TOKEN", "DATABASE_PATH"))) else _saved()

    def setting(name: str) -> str:
        return (os.environ.get(name) or saved.get(name) or "").strip()

    path = setting("DATABASE_PATH")
    if not path.isprintable():
        raise CannotStart("DATABASE_PATH holds a control character. Write a Windows path without double quotes.")
    default = platformdirs.user_data_path("woundkeeper", appauthor=False) / "woundkeeper.db"
    try:
        database = (Path(path).expanduser() if path else default).resolve()
    except (OSError, RuntimeError, ValueError) as error:
        raise CannotStart(f"DATABASE_PATH is not a path that this system can use: {error}") from None
    return Config(clean_token(setting("DISCORD_TOKEN")), database)


def clean_token(text: str) -> str:
    token = text.strip().strip("\"'").removeprefix("Bot ").strip()
    if not re.fullmatch(r"[A-Za-z0-9._-]*", token):
        raise CannotStart("DISCORD_TOKEN holds a space or sign that no token has. Copy it again from the Bot page.")
    return token


def save_token(token: str) -> None:
    """Readable by its owner only, before the token goes in."""
    try:
        ENV_FILE.touch(mode=0o600)
        ENV_FILE.chmod(0o600)
        dotenv.set_key(ENV_FILE, "DISCORD_TOKEN", token, quote_mode="never")
    except OSError as error:
        raise CannotStart(f"Cannot save the token in {ENV_FILE.resolve()}: {error.strerror}.") from None
