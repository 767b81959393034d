"""What an operator sees on starting the bot."""

import os
import pty
import select
import subprocess
import sys
from contextlib import asynccontextmanager
from importlib.metadata import version

import pytest

from tests.support.stand_in import TOKEN, eventually, running


@pytest.fixture
async def unstarted(tmp_path):
    async with running(tmp_path, start=False) as (_, bot):
        yield bot


async def one_line_of_failure(bot):
    await bot.spawn()
    assert await bot.ended() == 1
    [line] = bot.log.splitlines()
    return line


async def test_the_installed_bot_connects_says_where_it_is_and_plays(tmp_path):
    """CI runs this again with INSTALLED_PYTHON, the Python of an installation outside the checkout."""
    async with running(tmp_path, python=os.environ.get("INSTALLED_PYTHON", sys.executable)) as (discord, bot):
        await discord.command("campaign create", name="Docks", rules="2d20")
        await discord.command("character create 2d20", name="Vera", stress=10)
        assert "Vera takes 3 stress" in (await discord.command("damage", target="Vera", amount="3")).public
        assert await bot.stop() == 0
    assert "client_id=900&scope=bot+applications.commands&permissions=274877959168" in bot.log
    assert str(tmp_path / "bot.db") in bot.log
    assert ("WARNING" in bot.log, TOKEN in bot.log, discord.intents) == (False, False, 1)


async def test_with_no_token_and_no_terminal_it_names_the_setting_and_the_demo(unstarted):
    del unstarted.env["DISCORD_TOKEN"]
    line = await one_line_of_failure(unstarted)
    assert ("DISCORD_TOKEN" in line, "woundkeeper demo" in line) == (True, True)


@asynccontextmanager
async def typing_at_the_prompt(bot, text):
    del bot.env["DISCORD_TOKEN"]
    keyboard, terminal = pty.openpty()
    await bot.spawn(stdin=terminal)
    await eventually(lambda: "Paste the token" in bot.log)
    os.write(keyboard, f"{text}\n".encode())
    yield
    echoed, _, _ = select.select([keyboard], [], [], 0)
    os.close(keyboard)
    os.close(terminal)
    assert not echoed
    assert text.strip() not in bot.log


async def test_at_a_terminal_it_asks_for_the_token_unseen_and_saves_it_for_the_owner_only(unstarted):
    env_file = unstarted.folder / ".env"
    env_file.write_text("# mine\nDISCORD_TOKEN=\n")
    async with typing_at_the_prompt(unstarted, f" {TOKEN}"):
        await unstarted.connected()
    assert (env_file.read_text(), env_file.stat().st_mode & 0o777) == (f"# mine\nDISCORD_TOKEN={TOKEN}\n", 0o600)


async def test_a_mistyped_token_is_not_kept_so_the_next_start_asks_again(unstarted):
    async with typing_at_the_prompt(unstarted, "mis.typed"):
        assert await unstarted.ended() == 1
    assert (unstarted.folder / ".env").read_text() == "DISCORD_TOKEN=\n"


async def test_a_wrong_token_gets_one_line_that_does_not_hold_it(unstarted):
    unstarted.env["DISCORD_TOKEN"] = "wrong.secret"
    line = await one_line_of_failure(unstarted)
    assert ("did not accept" in line, "secret" in line) == (True, False)


async def test_an_unreachable_discord_gets_one_line(unstarted):
    await unstarted.stand_in.__aexit__()
    assert "Cannot reach Discord" in await one_line_of_failure(unstarted)


async def test_a_damaged_database_gets_one_line(unstarted):
    (unstarted.folder / "bot.db").write_text("not a database, " * 100)
    assert "is damaged" in await one_line_of_failure(unstarted)


@pytest.mark.parametrize(("flag", "shown"), [("--help", "DISCORD_TOKEN"), ("--version", version("woundkeeper"))])
def test_help_and_version(flag, shown):
    assert shown in subprocess.check_output([sys.executable, "-m", "bot", flag], text=True)


async def test_a_running_bot_has_not_loaded_the_libraries_of_rare_jobs(unstarted):
    unstarted.launcher += "open('loaded', 'w').write(' '.join(sys.modules))"
    await unstarted.start()
    await unstarted.stop()
    loaded = set((unstarted.folder / "loaded").read_text().split())
    assert "bot.changes.commit" in loaded
    assert not loaded & {"PIL", "argparse", "openpyxl", "platformdirs", "simcord"}
