"""The connections to Discord's API: kept open between commands, and replaced when they go stale."""

import ssl
import sys
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

import aiohttp
import discord

from bot.connection_pool import Certificates, ConnectionPool
from bot.interactions.arrivals import Arrivals

# Seconds between the requests that keep one connection open, which spares an answer the TCP and TLS handshakes.
WARM_EVERY = 30
# Seconds that an idle connection is kept. Routers forget idle ones after some minutes, and tell neither end.
LONGEST_IDLE = 45
# Seconds of rate limit that discord.py waits out by itself, and the least that it allows. Beyond, it raises.
LONGEST_LIMIT = 30


def load_certificates() -> Certificates:
    """Return the system's certificates. True stands for those that aiohttp read, once, when it was imported."""
    if sys.platform == "darwin" or sys.platform == "win32":
        import truststore  # not on Linux, where it would read them all again for each connection

        return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    return True


def client_options(certificates: Certificates) -> dict[str, Any]:
    """Return the network options for one discord.py client, which closes the pool when it closes."""
    pool, trace = ConnectionPool(certificates, LONGEST_IDLE), aiohttp.TraceConfig()
    trace.on_request_exception.append(pool.suspect_all)
    return {"connector": pool, "http_trace": trace, "max_ratelimit_timeout": LONGEST_LIMIT}


def report_discords_time(client: discord.Client, arrivals: Arrivals) -> None:
    """Pass on the time that Discord's responses are dated, for as long as it is needed. Call it before logging in."""

    async def report(_: object, __: object, ended: aiohttp.TraceRequestEndParams) -> None:
        if arrivals.is_guessing:
            with suppress(ValueError):  # it has no date
                arrivals.correct_guess(parsedate_to_datetime(ended.response.headers.get("Date", "")))

    if trace := client.http.http_trace:
        trace.on_request_end.append(report)
