"""The connections to Discord's API: kept open between commands, and replaced when they go stale."""

import ssl
import sys
from typing import Any
from weakref import WeakSet

import aiohttp
from aiohttp.connector import Connection

# Seconds between the requests that keep one connection open, which spares an answer the TCP and TLS handshakes.
WARM_EVERY = 30
# Seconds that an idle connection is kept. Routers forget idle ones after some minutes, and tell neither end.
LONGEST_IDLE = 45
# Seconds of rate limit that discord.py waits out by itself, and the least that it allows. Beyond, it raises.
LONGEST_LIMIT = 30

Certificates = ssl.SSLContext | bool


def load_certificates() -> Certificates:
    """Return the system's certificates. True stands for those that aiohttp read, once, when it was imported."""
    if sys.platform == "darwin" or sys.platform == "win32":
        import truststore  # not on Linux, where it would read them all again for each connection

        return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    return True


class _Pool(aiohttp.TCPConnector):
    """A pool that reuses no connection from before a failed request, since they tend to go stale together."""

    def __init__(self, certificates: Certificates) -> None:
        super().__init__(limit=0, ssl=certificates, keepalive_timeout=LONGEST_IDLE)
        self._opened: WeakSet[object] = WeakSet()
        self._suspect: WeakSet[object] = WeakSet()

    async def connect(self, *args: Any, **options: Any) -> Connection:
        while (connection := await super().connect(*args, **options)).protocol in self._suspect:
            connection.close()
        self._opened.add(connection.protocol)
        return connection

    async def suspect_all(self, *_: object) -> None:
        self._suspect |= self._opened


def client_options(certificates: Certificates) -> dict[str, Any]:
    """Return the network options for one discord.py client, which closes the pool when it closes."""
    pool, trace = _Pool(certificates), aiohttp.TraceConfig()
    trace.on_request_exception.append(pool.suspect_all)
    return {"connector": pool, "http_trace": trace, "max_ratelimit_timeout": LONGEST_LIMIT}
