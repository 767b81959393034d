import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
import simcord
from playwright.sync_api import expect, sync_playwright

from bot.startup import demo
from tests.game import Game, Person, read

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@contextmanager
def demo_address():
    command = [sys.executable, "-m", "bot", "demo", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            yield re.fullmatch(r"The demo is at (http://127\.0\.0\.1:\S+)\n", process.stdout.readline())[1]
        finally:
            process.terminate()
        assert process.stdout.read() == "Stop it with Ctrl-C.\n"
    assert process.returncode == 0


@pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="needs Chromium on PATH")
def test_typing_damage_in_the_browser_shows_the_card():
    with demo_address() as address, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE).new_page()
        page.goto(address)
        channel = page.get_by_role("log")
        expect(channel).to_contain_text("a fight is under way", timeout=30_000)
        page.get_by_placeholder("Message #table").press_sequentially("/damage")
        page.get_by_role("option", name="/damage").first.click()
        page.get_by_label("target, required").press_sequentially("ve")
        page.get_by_role("option", name="Vera").click()
        page.get_by_label("amount, required").fill("7")
        page.get_by_role("button", name="Send", exact=True).click()
        expect(channel).to_contain_text("Vera takes 4 stress and 2 injuries · Defeated", timeout=30_000)
        expect(channel.get_by_role("button", name="Undefeated")).to_be_visible()


@pytest.mark.parametrize("rules", demo.FIGHTS)
async def test_each_demo_has_a_board_and_its_suggestions_work(db, rules):
    async with simcord.run(Game.new_bot(db), shard_count=1) as env:
        channel, people = await demo.set_the_scene(env, rules)
        assert "Live board" in read(channel.history())
        gm = Person(Game(env, db), people[0])
        for suggestion in demo.FIGHTS[rules].suggestions:
            command = re.match(r"`(.+?)`", suggestion)[1]
            options = "".join(f" {name}:{value}" for name, value in re.findall(r" (\w+) `(.+?)`", suggestion))
            said = await gm(command + options, channel)
            assert said.public
            if "press Roll" in suggestion:
                assert (await gm.click(said, "Roll")).public
