"""The operator's two settings, from the environment or else from `.env` in the working folder."""

import io
import os
import re
from pathlib import Path
from typing import NamedTuple

import dotenv
import dotenv.parser

ENV_FILE = Path(".env")
NAMES = ("DISCORD_TOKEN", "DATABASE_PATH")


class CannotStart(Exception):
    """A failure to start, as one line for the operator. It never holds the token."""


class TokenRejected(CannotStart):
    def __init__(self) -> None:
        super().__init__(
            "Discord did not accept DISCORD_TOKEN. Reset the token on your application's Bot page at "
            "https://discord.com/developers/applications, and start again with the new one."
        )


class Config(NamedTuple):
    token: str
    database: Path


def _env_text() -> str:
    try:
        text = ENV_FILE.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise CannotStart(f"Cannot read {ENV_FILE.resolve()}: {error.strerror}.") from None
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise CannotStart(f"{ENV_FILE.resolve()} is not UTF-8 text. Save it again with the encoding UTF-8.")
    return text


def _saved(name: str, text: str) -> str:
    """Return a setting's value in `.env`, in any letter case. Stop the start if its line is unreadable."""
    spelling = name.replace("_", r"[\W_]?")
    begins_a_line = re.compile(rf"^[^\w#]*(?:(?:export|setx?|env)\W+)?{spelling}\b", re.IGNORECASE | re.MULTILINE)
    values, readable = set(), []
    for line in dotenv.parser.parse_stream(io.StringIO(text)):
        is_ours = line.value is not None and re.fullmatch(spelling, line.key or "", re.IGNORECASE)
        if len(begins_a_line.findall(line.original.string)) > (1 if is_ours else 0):
            raise CannotStart(
                f"{ENV_FILE.resolve()} has a line for {name} that cannot be read. "
                f"Write it as {name}=value, and close any quotes."
            )
        if not line.error:
            readable.append(line.original.string)
        if is_ours:  # with the lines above it, for any ${VARIABLE} in it
            values.add((dotenv.dotenv_values(stream=io.StringIO("".join(readable)))[line.key or ""] or "").strip())
    if len(values - {""}) > 1:
        raise CannotStart(f"{ENV_FILE.resolve()} gives {name} two different values. Remove one.")
    return max(values, default="")


def _default_database() -> Path:
    import platformdirs  # only now, for the memory that it takes

    return platformdirs.user_data_path("woundkeeper", appauthor=False) / "woundkeeper.db"


def load() -> Config:
    text = "" if all(map(os.environ.get, NAMES)) else _env_text()

    def setting(name: str) -> str:
        return (os.environ.get(name) or "").strip() or _saved(name, text)

    path = setting("DATABASE_PATH")
    if not path.isprintable():
        raise CannotStart("DATABASE_PATH holds a control character. Write a Windows path without double quotes.")
    try:
        database = (Path(path).expanduser() if path else _default_database()).resolve()
    except (OSError, RuntimeError, ValueError) as error:
        raise CannotStart(f"DATABASE_PATH is not a path that this system can use: {error}") from None
    return Config(clean_token(setting("DISCORD_TOKEN")), database)


def clean_token(text: str) -> str:
    token = text.strip().strip("\"'").removeprefix("Bot ").strip()
    if not re.fullmatch(r"[A-Za-z0-9._-]*", token):
        raise CannotStart("DISCORD_TOKEN holds a space or sign that no token has. Copy it again from the Bot page.")
    return token


def save_token(token: str) -> None:
    """Write the token to `.env`, which is first made readable by its owner only."""
    try:
        ENV_FILE.touch(mode=0o600)
        ENV_FILE.chmod(0o600)
        dotenv.set_key(ENV_FILE, "DISCORD_TOKEN", token, quote_mode="never")
    except OSError as error:
        raise CannotStart(f"Cannot save the token in {ENV_FILE.resolve()}: {error.strerror}.") from None
