import gzip
import json
from pathlib import Path

import pytest
from data.export_file import pack, unpack

from data import export_file
from rules.refusal import Refusal

FILE = (Path(__file__).parents[1] / "fixtures" / "format-1-souls.json").read_bytes()


def edited(path, value):
    document = place = json.loads(FILE)
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in steps:
        place = place[step]
    place[last] = value
    return json.dumps(document).encode()


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbf" + FILE.replace(b"\n", b"\r\n"),
        json.dumps(json.loads(FILE), sort_keys=True, indent="\t").encode(),
        json.dumps(json.loads(FILE), separators=(",", ":"), ensure_ascii=False).encode(),
        gzip.compress(FILE),
        FILE.replace("Zoë ".encode(), "Zoe\u0308\xa0".encode()),
    ],
    ids=["bom and crlf", "sorted and escaped", "compact", "compressed", "decomposed accents"],
)
def test_a_file_saved_again_imports_the_same(saved):
    assert unpack(saved) == unpack(FILE)


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("version", 2, "newer Woundkeeper"),
        ("format", "other", r"\$.format"),
        ("rules", "vim", r"another rule set - at \$.characters\[0\]"),
        ("rules", "chess", r"\$.rules"),
        ("gms", ["1"], "unknown field gms"),
        ("settings.sheets", "shut", r"\$.settings.sheets"),
        ("picks", {"1": 99}, r"\$.picks"),
        ("characters.0.sheet.health", 9999, r"Health must be from 0 to .* - at \$.characters\[0\]"),
        ("characters.0.sheet.soak", -1, r"\$.characters\[0\].sheet.soak"),
        ("characters.0.owner", "9" * 19, r"\$.characters\[0\].owner"),
        ("characters.0.hidden", True, "Only an NPC"),
        ("characters.0.name", " Party", r"already means something.* - at \$.characters\[0\]"),
        ("characters.0.name", "MARA", r"taken.* - at \$.characters"),
        ("characters.0.id", 2, "share an id"),
        ("history.1.number", 1, r"upwards - at \$.history\[1\]"),
        ("history.0.entries.0.after.id", 99, r"\$.history\[0\]"),
        ("history.0.entries", [], r"\$.history\[0\]"),
        ("history.0.note", "\ud800", "malformed"),
    ],
)
def test_a_faulty_file_is_refused_saying_where_and_why(path, value, cause):
    with pytest.raises(Refusal, match=cause):
        unpack(edited(path, value))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "truncated"),
        (FILE[:900], "truncated"),
        (FILE.replace(b":", b";", 1), r"byte \d+"),
        (FILE.decode().encode("utf-16"), "UTF-8"),
        (gzip.compress(FILE)[:500], "cannot be imported"),
        (b'{"x":' + b"[" * 100_000, "too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_is_refused(data, cause):
    with pytest.raises(Refusal, match=cause):
        unpack(data)


def test_a_file_too_large_in_any_way_is_refused():
    with pytest.raises(Refusal, match="25 MB"):
        unpack(bytes(export_file.LARGEST_FILE + 1))
    for bomb in (bytes(export_file.LARGEST_UNPACKED + 1), b"," * (export_file.MOST_VALUES + 1)):
        with pytest.raises(Refusal, match="holds more than"):
            unpack(gzip.compress(bomb, 1))


def test_an_export_too_large_for_discord_is_compressed_and_only_then_cut():
    export = unpack(FILE)
    whole = pack(export, len(FILE) - 1)
    assert (whole.extension, whole.changes_left_out, unpack(whole.data)) == ("json.gz", 0, export)
    cut = pack(export, len(whole.data) - 1)
    assert cut.changes_left_out > 0
    assert unpack(cut.data).history == export.history[cut.changes_left_out :]
    assert unpack(cut.data).characters == export.characters
