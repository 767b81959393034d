"""Each private name of a library that we use is listed here, works as we expect, and is under a tight bound.

Before you raise one of these bounds, read what the new version does with its names.
"""

import ast
import sqlite3
import tomllib
from importlib.metadata import version
from pathlib import Path
from unittest.mock import Mock

import discord
import pytest
from packaging.requirements import Requirement
from packaging.version import Version
from simcord.preview import _markdown

ROOT = Path(__file__).parents[1]
# By library, and by the one file that uses them. tests/process/test_first_response.py plays `_locks` through.
PRIVATE_NAMES = {
    "aiosqlite": {"data/database.py": {"_conn", "_execute", "_tx"}},
    "discord.py": {
        "bot/interactions/request.py": {"_roles"},
        "bot/interactions/first_response.py": {"_locks"},
        "bot/interactions/responder.py": {"_cs_response"},
    },
    "simcord": {"bot/startup/demo.py": {"_FIELD_POLICIES", "_initial_target", "_pages", "_settle_internal", "_static"}},
}
OF_A_NAMED_TUPLE = {"_asdict", "_field_defaults", "_fields", "_make", "_replace"}
OF_OUR_BASE_CLASSES = {"_random"}


def borrowed_private_names(file):
    """Return the private attributes that the file uses and does not define."""
    used, defined = set(), set()
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        match node:
            case ast.Attribute(value=ast.Name("self"), attr=name, ctx=ast.Store()):
                defined.add(name)
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) | ast.Name(id=name, ctx=ast.Store()):
                defined.add(name)
            case ast.Attribute(attr=name) if name.startswith("_") and not name.endswith("__"):
                used.add(name)
    return used - defined - OF_A_NAMED_TUPLE - OF_OUR_BASE_CLASSES


def test_every_private_name_is_listed():
    files = [file for package in ("bot", "cogs", "data", "rules") for file in (ROOT / package).rglob("*.py")]
    found = {file.relative_to(ROOT).as_posix(): names for file in files if (names := borrowed_private_names(file))}
    assert found == {file: names for by_file in PRIVATE_NAMES.values() for file, names in by_file.items()}


@pytest.mark.parametrize("library", PRIVATE_NAMES)
def test_the_bound_lets_in_no_other_minor_version(library):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    requirements = map(Requirement, project["dependencies"] + project["optional-dependencies"]["demo"])
    [bound] = [it.specifier for it in requirements if it.name == library]
    tested = Version(version(library))
    assert tested in bound
    assert f"{tested.major}.{tested.minor + 1}" not in bound
    assert f"{tested.major}.{tested.minor - 1}.99" not in bound


def test_discord_py_keeps_the_ids_of_roles_that_its_cache_does_not_know():
    """A GM's rights rest on this. tests/process/test_bad_network.py plays it through."""
    server = Mock(get_role=lambda id_: None, default_role=None)
    member = discord.Member(data={"user": {}, "roles": ["78", "77"], "flags": 0}, guild=server, state=Mock())
    assert member.roles == []
    assert set(member._roles) == {77, 78}


def test_discord_py_keeps_an_interactions_response_where_we_let_go_of_it():
    interaction = object.__new__(discord.Interaction)
    assert interaction.response is interaction._cs_response


async def test_aiosqlite_runs_our_function_on_the_thread_of_its_connection(db):
    assert await db._execute(lambda: db._conn.execute("SELECT 7").fetchall()) == [(7,)]
    with pytest.raises(sqlite3.ProgrammingError, match="same thread"):
        db._conn.execute("SELECT 7")


def test_simcord_has_a_switch_for_mentions_in_embeds():
    """tests/process/test_demo.py shows in a browser that this and SimCord's other names have their effect."""
    for part in ("embed_description", "embed_field_value"):
        assert "mentions" in _markdown._FIELD_POLICIES[part]
