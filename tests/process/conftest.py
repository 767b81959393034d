import pytest

from tests.process.hits import FULL
from tests.stand_in import running


@pytest.fixture
async def fight(tmp_path):
    async with running(tmp_path, servers=(1000, 2000)) as (discord, bot):
        await discord.command("campaign create", name="Siege", rules="vim")
        await discord.command("character create vim", name="Iris", vim=9, vigor=str(FULL), resist=9)
        await discord.command("character create vim", name="Bram", vim=9, vigor=str(FULL), resist=9)
        yield discord, bot
        assert "Traceback" not in bot.log
