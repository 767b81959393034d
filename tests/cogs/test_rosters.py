"""Characters to and from spreadsheets."""

import csv
import io

import openpyxl
import pytest

from tests.cogs.test_play import VERA

ROWS = [
    ["name", "stress", "soak", "npc", "weapons"],
    ["Zoë", "9", "2", "", "Sword: 4; Axe: 4cd vicious 1, score 12, focus 2"],
    ["Smith, Jr.", "7", "", "yes", ""],
]


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode()


def as_xlsx(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append([int(cell) if cell.isdigit() else cell or None for cell in row])
    book.save(file)
    return file.getvalue()


async def imported(game, data, channel=None):
    return await game.gm.click(await game.gm("/character import", channel, file=("cast.csv", data)), "Apply")


@pytest.mark.parametrize(
    "saved",
    [
        as_csv(ROWS),
        b"\xef\xbb\xbf" + as_csv(ROWS, delimiter=";"),
        as_csv(ROWS, delimiter="\t", quoting=csv.QUOTE_ALL, lineterminator="\n"),
        as_csv([["Our cast"], [], [" Name", "MAX_STRESS", "Soak ", "NPC", "Weapons"], ROWS[1], [""] * 5, ROWS[2], []]),
        as_xlsx([["Our cast"], [], *ROWS]),
    ],
    ids=["plain", "bom and semicolons", "tabs", "title and headings", "xlsx"],
)
async def test_a_roster_is_read_as_people_save_it(game, saved):
    await game.start("2d20")
    await imported(game, saved)
    found = [(who.name, who.npc, who.sheet.max_stress, who.sheet.soak) for who in await game.characters()]
    assert found == [("Zoë", False, 9, 2), ("Smith, Jr.", True, 7, 0)]
    assert "; ".join(map(str, (await game.sheet("Zoë")).weapons)) == ROWS[1][-1]


async def test_a_preview_changes_nothing_and_its_apply_is_one_change(game):
    await game.start("2d20", ana=VERA)
    await game.gm("/damage target:Vera amount:5")
    before = await game.characters()
    preview = await game.gm("/character import", file=("a.csv", b"name,stress,mood\nvera,12,grim\nAsh,9,"))
    assert ("Unknown columns, left out: mood" in preview.private, await game.characters()) == (True, before)
    await game.restart()
    await game.gm.click(preview, "Apply")
    assert "Stress 3/12" in await game.status("Vera")
    await game.gm("/undo")
    assert await game.characters() == before


async def test_beside_its_max_a_column_is_the_current_value_and_blank_is_unhurt(game):
    await game.start("souls")
    await imported(game, b"name,health,max health\nOdo,3,9\nMara,,8")
    assert [(who.sheet.health, who.sheet.max_health) for who in await game.characters()] == [(3, 9), (8, 8)]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"name,stress\nAsh,9\n\nBo,lots", "Row 4, column stress, is “lots”"),
        (b"name,stress\nAsh,9\nash,1", "Row 2 has that name too"),
        (b"name,stress,owner\nAsh,9,1.2E+17", "column owner"),
        (b"name,stress,weapons\nAsh,9,Sword", "column weapons"),
        (b"name,stress\nSmith, Jr.,9", "more cells than the header"),
        (b"name,stress\nAsh,9\nBo,3\nTotal,12", "Row 4 looks like the totals"),
        (b"who,what\nAsh,9", "no header row"),
        ("name,stress\nZoë,9".encode("cp1252"), "CSV UTF-8"),
        (b"PK\x03\x04 not really", "no xlsx workbook"),
        (as_csv([["name", "stress"], *([f"N {number}", "1"] for number in range(1001))]), "1,000 rows"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_bad_file_is_refused_with_its_place_and_nothing_is_written(game, data, cause):
    await game.start("2d20")
    await game.gm.is_refused("/character import", cause, file=("cast.csv", data))


async def test_an_unclaimed_character_is_taken_or_given(game):
    await game.start("2d20")
    await imported(game, b"name,stress\nAsh,9\nWren,9")
    assert "Ash · Unhurt · unclaimed" in await game.ana("/party")
    await game.ana("/character switch target:Ash")
    await game.bo.is_refused("/character switch target:Ash", "You do not play")
    await game.gm("/character give target:Wren", to=game.bo.actor)
    assert [who.owner for who in await game.characters()] == [str(game.ana.id), str(game.bo.id)]


@pytest.mark.parametrize(
    ("rules", "stats"),
    [("2d20", "stress:6 soak:1"), ("vim", "vim:5 vigor:2 resist:0 fortitude:12"), ("souls", "health:9 instinct:11")],
)
async def test_an_export_imports_again_unchanged_and_holds_no_formula(game, rules, stats):
    await game.start(rules, ana=f"name:=1+1 {stats}", bo=f"name:'-x {stats}")
    await game.play(
        f"/character create {rules} name:@Rat {stats} bestiary:true",
        "/weapon add name:+Axe damage:d6+1 score:12 target:all",
        "/damage target:=1+1 amount:8",
    )
    file = await (await game.gm("/character export")).file.read()
    cells = [cell for row in csv.reader(io.StringIO(file.decode("utf-8-sig"))) for cell in row]
    assert [cell for cell in cells if cell.startswith(("=", "+", "@"))] == []
    await game.gm(f"/campaign create name:Copy rules:{rules}", copy := game.channel("copy"))
    await imported(game, file, copy)
    assert await (await game.gm("/character export", copy)).file.read() == file
    assert [who.name for who in await game.characters(1)] == ["=1+1", "'-x", "@Rat"]
    assert len((await (await game.ana("/character export")).file.read()).splitlines()) == 2
