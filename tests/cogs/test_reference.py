"""The command tree keeps to Discord's limits, and the docs keep to the command tree."""

import re
from pathlib import Path

from discord import AppCommandOptionType, app_commands

from rules import settings
from rules.games import RULE_SETS

ROOT = Path(__file__).parents[2]
REFERENCE = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
PAGES = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]


def commands(game):
    return [command for command in game.bot.tree.walk_commands() if isinstance(command, app_commands.Command)]


def size(definition):
    own = sum(len(str(definition.get(key, ""))) for key in ("name", "description", "value"))
    return own + sum(map(size, [*definition.get("options", []), *definition.get("choices", [])]))


async def test_the_reference_lists_exactly_the_commands_and_their_options(game):
    def signature(command):
        options = (option.name if option.required else f"[{option.name}]" for option in command.parameters)
        return " ".join([f"/{command.qualified_name}", *options])

    assert sorted(re.findall(r"^\| `(/.+?)` \|", REFERENCE, re.MULTILINE)) == sorted(map(signature, commands(game)))


def test_the_reference_lists_each_setting_with_its_default_first():
    for setting in {setting for rule_set in RULE_SETS.values() for setting in rule_set.settings()}:
        values = dict.fromkeys([settings.Settings().value(setting), *settings.choices(setting)])
        assert f"| `{setting}` | {', '.join(f'`{value}`' for value in values)} |" in REFERENCE


async def test_every_command_that_the_docs_or_help_name_exists(game):
    known = {command.qualified_name for command in game.bot.tree.walk_commands()}
    tips = [tip.command for rule_set in RULE_SETS.values() for tip in rule_set.TIPS]
    in_docs = [
        found for page in PAGES for found in re.findall(r"`(/[a-z]+[ `][^`]*)", page.read_text(encoding="utf-8"))
    ]
    assert {name for text in tips + in_docs if (name := re.match(r"/(\w+)", text)[1]) not in known} == set()


async def test_definitions_are_described_bounded_and_for_servers_only(game):
    for command in game.bot.tree.get_commands():
        definition = command.to_dict(game.bot.tree)
        assert (definition["contexts"], definition["integration_types"]) == ([0], [0])
        assert size(definition) <= 8000
    for command in commands(game):
        for described in (command, *command.parameters):
            assert 5 < len(described.description) <= 100
            assert not described.description.endswith("…"), "discord.py cut it short"
        texts = [option for option in command.parameters if option.type is AppCommandOptionType.string]
        assert all(option.choices or option.max_value for option in texts)
