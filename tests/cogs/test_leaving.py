"""Export, import, deletion and /forgetme."""

import json

import pytest

from tests.cogs.test_play import MARA, ODO


async def exported(game, channel=None):
    said = await game.gm("/campaign export", channel)
    assert not said.public
    return await said.file.read()


@pytest.fixture
async def saga(game):
    await game.start("souls", ana=ODO, bo=MARA)
    await game.gm("/campaign set setting:modifiers value:all")
    await game.ana("/character create souls name:Zoë health:3")
    await game.ana("/character switch target:Odo")
    await game.gm("/character create souls name:Husk count:2 hidden:true")
    await game.gm("/character delete target:Husk 1")
    await game.gm("/damage target:Odo, Mara amount:8 note:falling rocks")
    await game.ana("/stresscheck roll:1")
    await game.ana("/undo")
    return game


async def test_an_export_round_trips_exactly_and_play_goes_on(saga):
    file, copy = await exported(saga), saga.channel("copy")
    await saga.ana.is_refused("/campaign export", "Only a GM")
    await saga.ana.is_refused("/campaign import", "Manage Server", copy, file=("saga.json", file))
    await saga.gm.is_refused("/campaign import", "another name", copy, file=("saga.json", file))
    await saga.gm("/campaign import name:Sage", copy, file=("saga.json", file))
    assert await exported(saga, copy) == file.replace(b'"Saga"', b'"Sage"')
    assert "Odo" in await saga.ana("/status", copy)
    assert "[Roll]" in await saga.bo("/status", copy)
    assert "Health 9/9" in await saga.gm("/undo", copy)
    assert "Health 1/9" in await saga.status("Odo")


async def test_an_import_makes_only_the_importer_a_gm(saga):
    await saga.gm("/campaign gm", who=saga.cy.actor)
    await saga.cy("/time scene target:Odo")
    copy = saga.channel("copy")
    await saga.gm("/campaign import name:Copy", copy, file=("saga.json", await exported(saga)))
    await saga.cy.is_refused("/time scene", "Only a GM", copy)
    await saga.cy.is_refused("/undo", "Ask a GM", copy)


async def test_a_bad_file_is_refused_before_anything_is_written(saga):
    damaged = json.loads(await exported(saga))
    damaged["history"][-1]["entries"][0]["after"]["sheet"]["stress"] = 7
    file = ("saga.json", json.dumps(damaged).encode())
    await saga.gm.is_refused(
        "/campaign import name:Copy", "entries[0].after.sheet.stress", saga.channel("copy"), file=file
    )


async def test_deleting_hands_over_the_export_and_then_erases_everything(saga):
    old_card = await saga.gm("/time scene target:Odo")
    await saga.gm("/campaign board")
    await saga.ana.is_refused("/campaign delete", "Only a GM")
    asked = await saga.gm("/campaign delete")
    await saga.gm("/damage target:Odo amount:0 note:after the question")
    said = await saga.gm.click(asked, "Delete")
    assert b"after the question" in await said.file.read()
    assert {table for table, rows in (await saga.everything_stored()).items() if rows} == {
        "meta",
        "servers",
        "sqlite_sequence",
    }
    assert "Live board" not in saga.shown_in(saga.table)
    await saga.start("souls", ana=ODO)
    await saga.gm.cannot_click(old_card, "Undo", "no longer here")


async def test_nothing_is_deleted_if_the_export_does_not_arrive(saga):
    asked = await saga.gm("/campaign delete")
    saga.env.inject_error("POST", "/interactions/*/callback", status=500)
    await saga.gm.actor.click(asked.messages[0], label="Delete")
    assert len(await saga.characters()) == 4


async def test_a_delete_button_goes_stale(saga):
    asked = await saga.gm("/campaign delete")
    await saga.env.advance_time(16 * 60)
    await saga.gm.cannot_click(asked, "Delete", "15 minutes")


async def test_forgetme_leaves_no_trace_of_a_player_and_keeps_the_others_whole(saga):
    await saga.gm("/campaign gm", who=saga.ana.actor)
    await saga.ana("/damage target:Husk 2 amount:1 note:her own words")
    await saga.gm(f"/character set stat:owner value:{saga.cy.mention} target:Zoë")
    await saga.gm(f"/damage target:Zoë amount:1 note:for {saga.ana.mention}")
    asked = await saga.ana("/forgetme")
    assert len(await saga.characters()) == 4
    await saga.ana.click(asked, "Delete")
    stored = str(await saga.everything_stored())
    assert [trace for trace in (str(saga.ana.id), "'ana'", "Odo", "her own words") if trace in stored] == []
    assert [who.name for who in await saga.characters()] == ["Mara", "Zoë", "Husk 2"]
    assert "falling rocks" in await saga.bo("/history target:Mara")
    await saga.gm("/campaign import name:Copy", saga.channel("copy"), file=("saga.json", await exported(saga)))
    await saga.ana(f"/character create souls {ODO}")
    await saga.ana.cannot_click(asked, "Delete", "works once")


async def test_a_button_for_an_erased_change_never_finds_a_new_one(game):
    await game.start("souls", ana=ODO)
    card = await game.gm("/damage target:Odo amount:1")
    await game.ana.click(await game.ana("/forgetme"), "Delete")
    await game.bo(f"/character create souls {MARA}")
    await game.gm("/damage target:Mara amount:1")
    await game.gm.cannot_click(card, "Undo", "moment has passed")
