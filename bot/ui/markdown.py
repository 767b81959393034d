"""Turning plain text into Markdown that stays text and fits Discord's limits."""

import re
from collections.abc import Iterable

import discord

from rules.text.typed import tidy

TITLE = 256
DESCRIPTION = 4096
FIELD = 1024
# Clients cut a description off after some 100 to 200 emoji, bold spans and the like.
ELEMENTS = 95

# A blank line that no client folds away.
GAP = "\u200b"

BLUE, GREY, AMBER = 0x5865F2, 0x80848E, 0xF0B232

# Styling, links, <markup>, and the colon that would make a URL or an :emoji:.
_MARKUP = re.compile(r"[\\*_~|`\[\]<>]|:(?=//|\w+:)")
# What makes a heading, small print or a list of a line.
_LINE_START = re.compile(r"^(\d*)([#-]|(?<=\d)[.)](?= )|\+(?= ))")
_SUSPECT = re.compile(r"[\\*_~|`\[\]<>@]|:\S|^\s|^\d*[#.)+-]")
_ELEMENT = re.compile(r"\*\*.*?\*\*|~~.*?~~|`.*?`|(?<!\\)[*<]|[\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]")


def escape(text: str) -> str:
    """Escape plain text. Every string from the rules passes through whole, so no name or note is missed."""
    if text.isprintable() and not _SUSPECT.search(text):
        return text
    escaped = _MARKUP.sub(r"\\\g<0>", tidy(text))
    return _LINE_START.sub(r"\1\\\2", escaped).replace("@", "@\u200b")


def clip(markdown: str, limit: int) -> str:
    """Shorten to the limit, but never between a backslash and the character that it escapes."""
    return markdown if len(markdown) <= limit else markdown[: limit - 1].rstrip("\\") + "…"


def elements(markdown: str) -> int:
    return len(_ELEMENT.findall(markdown))


def fits(markdown: str, limit: int = DESCRIPTION, most_elements: int = ELEMENTS) -> bool:
    return len(markdown) <= limit and elements(markdown) <= most_elements


def fit(lines: Iterable[str], limit: int, rest: str = "…and {} more") -> str:
    """Join as many whole lines as fit, and count the rest. A smaller limit allows fewer elements too."""
    lines, elements_left = list(lines), max(10, ELEMENTS * limit // DESCRIPTION)
    if fits(whole := "\n".join(lines), limit, elements_left):
        return whole
    room = limit - len(rest) - 8
    kept: list[str] = []
    for line in lines:
        elements_left -= elements(line)
        if len(line) >= room or elements_left < 0:
            kept = kept or [clip(line, room)]
            break
        kept.append(line)
        room -= len(line) + 1
    return "\n".join([*kept, rest.format(len(lines) - len(kept))] if len(kept) < len(lines) else kept)


def paragraphs(*blocks: list[str]) -> list[str]:
    return [line for block in blocks if any(block) for line in (GAP, *filter(None, block))][1:]


def embed(title: str, lines: Iterable[str] = (), colour: int = BLUE) -> discord.Embed:
    """Build an embed from a plain `title` and Markdown `lines`."""
    return discord.Embed(title=clip(escape(title), TITLE), description=fit(lines, DESCRIPTION), colour=colour)
