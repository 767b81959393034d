"""What the import contracts cannot see."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SQL = re.compile(r"\s*(SELECT|INSERT|UPDATE|DELETE|REPLACE|CREATE|PRAGMA) ")


def holds_sql(file):
    texts = (node.value for node in ast.walk(ast.parse(file.read_text("utf-8"))) if isinstance(node, ast.Constant))
    return any(isinstance(text, str) and SQL.match(text) for text in texts)


@pytest.mark.parametrize("package", ["bot", "cogs", "rules", "data"])
def test_only_data_holds_sql(package):
    assert any(map(holds_sql, (ROOT / package).rglob("*.py"))) == (package == "data")
