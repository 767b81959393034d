"""Each game's demo in a browser at phone width, doing only what its screen says."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
ANSWERS = {
    "2d20": ["Thug 1 hits Ash with Club", "Vera is Undefeated", "The chronicle of Vera"],
    "vim": ["Ghoul 1 hits Bram with Claws", "Iris (passes|fails) the knock-out roll", "The chronicle of Iris"],
    "souls": [
        "Husk 1 hits Mara with Cleaver",
        "Odo (is shaken|takes a lasting|loses the roll)",
        "The chronicle of Odo",
    ],
}

pytestmark = pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="needs Chromium on PATH")
expect.set_options(timeout=30_000)


@contextmanager
def demo_page(rules):
    command = [sys.executable, "-m", "bot", "demo", "--no-browser", "--rules", rules]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            address = re.fullmatch(r"The demo is at (http://127\.0\.0\.1:\S+)\n", process.stdout.readline())[1]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
                page = browser.new_page(viewport={"width": 390, "height": 844})
                page.goto(address)
                yield page
        finally:
            process.terminate()
        assert process.stdout.read() == "Stop it with Ctrl-C.\n"
    assert process.returncode == 0


def in_view(locator):
    """The newest one, found without scrolling."""
    expect(locator.last).to_be_in_viewport()
    return locator.last


def follow(page, step):
    label, *in_the_form = step
    in_view(page.get_by_role("log").get_by_role("button", name=label, exact=True)).click()
    if in_the_form:
        choice, submit = in_the_form
        page.get_by_role("combobox", name="Target").click()
        page.get_by_role("option", name=choice).click()
        page.get_by_role("button", name=submit).click()


@pytest.mark.parametrize("rules", ANSWERS)
def test_following_the_welcome_word_for_word_brings_each_card_into_view(rules):
    with demo_page(rules) as page:
        channel = page.get_by_role("log")
        in_view(channel.get_by_text("You are the GM"))
        in_view(channel.get_by_role("button", name="Next round"))
        steps = [item.locator("strong").all_inner_texts() for item in channel.get_by_role("listitem").all()[-3:]]
        for step, answer in zip(steps, ANSWERS[rules], strict=True):
            follow(page, step)
            card = channel.get_by_role("article").filter(has_text=re.compile(answer))
            expect(card.last).to_be_in_viewport(ratio=0.6)
        chart = channel.locator("img.embed-image")
        expect(chart).to_be_in_viewport(ratio=0.9)
        in_view(channel.get_by_text("Now play on"))

        page.get_by_placeholder("Message #table").press_sequentially("/help")
        page.get_by_role("option", name="/help").click()
        page.get_by_role("button", name="Send", exact=True).click()
        in_view(channel.get_by_text("You are a GM here"))
