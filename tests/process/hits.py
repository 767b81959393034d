"""Sending hits to the real process, and counting those that landed."""

import re

FULL = 9000


async def taken(discord, name="Iris"):
    return FULL - int(re.search(r"Vigor (\d+)/", (await discord.command("status", target=name)).private)[1])


def hit(discord, target="Iris", **timing):
    return discord.send("damage", target=target, amount="1", **timing)
