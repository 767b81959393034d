"""Time a hit as a table meets it, after a pause and over TLS from afar: `python -m benchmarks.distance`.

A plain discord.py bot, which saves one row and sends a fixed card, is timed in the same run. Needs Linux and openssl.
"""

import asyncio
import ssl
import statistics
import tempfile
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from tests.process.unreliable import not_started, use_tls

ROUND_TRIP, PAUSE, SAMPLES = 0.02, 20, 7
PLAIN_BOT = """
import os, aiosqlite

class Plain(discord.Client):
    async def setup_hook(self):
        self.db = await aiosqlite.connect(os.environ["DATABASE_PATH"], isolation_level=None)
        await self.db.executescript("PRAGMA journal_mode = WAL; CREATE TABLE hits (id)")

    async def on_interaction(self, interaction):
        await self.db.execute("INSERT INTO hits VALUES (?)", (interaction.id,))
        await interaction.response.send_message(embed=discord.Embed(title="Iris is hit"))

def main():
    Plain(intents=discord.Intents(guilds=True)).run(os.environ["DISCORD_TOKEN"])
"""


async def forward(reader, writer):
    """Pass bytes on, half a round trip late."""
    later = asyncio.get_running_loop().call_later
    with suppress(ConnectionError, asyncio.CancelledError):
        while data := await reader.read(65536):
            later(ROUND_TRIP / 2, writer.write, data)
        await asyncio.sleep(ROUND_TRIP)
    writer.close()


def trust_as_well(certificate):
    """Add the system's certificates to the file, so that loading it costs what theirs does."""
    system = ssl.get_default_verify_paths().cafile or "/etc/ssl/certs/ca-certificates.crt"
    certificate.write_text(certificate.read_text() + Path(system).read_text())


@asynccontextmanager
async def far_away(plain):
    with tempfile.TemporaryDirectory() as folder:
        async with not_started(Path(folder)) as (discord, bot):
            port, certificate = await discord.serve_tls(Path(folder))

            async def relay(from_bot, to_bot):
                await asyncio.sleep(ROUND_TRIP)  # for TCP's handshake, which loopback has already made
                from_discord, to_discord = await asyncio.open_connection("127.0.0.1", port)
                with suppress(asyncio.CancelledError):
                    await asyncio.gather(forward(from_bot, to_discord), forward(from_discord, to_bot))

            server = await asyncio.start_server(relay, "127.0.0.1")
            use_tls(bot, server.sockets[0].getsockname()[1])
            trust_as_well(certificate)
            bot.env["SSL_CERT_FILE"] = str(certificate)
            if plain:
                bot.launcher = bot.launcher.replace("from bot.__main__ import main", PLAIN_BOT)
            await bot.start()
            yield discord
            server.close()


async def main():
    async with far_away(plain=False) as ours, far_away(plain=True) as plain:
        await ours.command("campaign create", name="Siege", rules="vim")
        await ours.command("character create vim", name="Iris", vim=20, vigor="9000", resist=30)
        times = {ours: [], plain: []}
        for _ in range(SAMPLES):
            await asyncio.sleep(PAUSE)
            for discord, samples in times.items():
                samples.append(1000 * (await discord.command("damage", target="Iris", amount="1")).seconds)
    for name, samples in zip(("Woundkeeper", "A plain bot"), times.values(), strict=True):
        print(f"{name}: median {statistics.median(samples):.0f} ms, from {min(samples):.0f} to {max(samples):.0f}")
    print(f"Ratio: {statistics.median(times[ours]) / statistics.median(times[plain]):.2f}")


if __name__ == "__main__":
    asyncio.run(main())
