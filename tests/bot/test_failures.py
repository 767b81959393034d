"""When the disk, Discord or the bot itself fails, and when one server reaches for another."""

import logging

import pytest
import simcord

from data import erasure
from tests.cogs.test_play import VERA
from tests.game import Game

DAY = 24 * 60 * 60


async def test_a_full_disk_changes_nothing_says_so_and_passes(game):
    await game.start("2d20", ana=VERA)
    [(pages,)] = await game.db.read("PRAGMA page_count")
    await game.db.read(f"PRAGMA max_page_count = {pages}")
    await game.gm.is_refused("/character create 2d20 name:Thug tier:minion count:50", "nothing changed")
    await game.db.read("PRAGMA max_page_count = 1000000")
    assert (await game.gm("/character create 2d20 name:Thug tier:minion count:50")).public


async def test_a_write_that_fails_halfway_leaves_no_half(game):
    await game.start("2d20", ana=VERA)
    await game.db.read(
        "CREATE TEMP TRIGGER broken BEFORE INSERT ON entries BEGIN SELECT RAISE(ABORT, 'I/O error'); END"
    )
    await game.gm.is_refused("/damage target:Vera amount:5", "nothing changed")


async def test_if_only_the_reply_fails_the_change_stands_and_nobody_is_told_that_it_failed(game):
    await game.start("2d20", ana=VERA)
    await game.gm("/character create 2d20 name:Thug tier:minion")
    game.env.inject_error("POST", "/interactions/*/callback", status=404, code=10062)
    game.env.http_requests.clear()
    result = await game.gm.actor.slash(game.table, "damage", target="Vera, Thug", amount="5")
    assert (result.response, result.followups) == (None, [])
    assert not any("/webhooks/" in request.path for request in game.env.http_requests)
    assert "Vera takes 3 stress" in await game.gm("/history")


async def test_a_card_that_cannot_be_drawn_saves_nothing_and_is_apologised_for(game, monkeypatch, caplog):
    await game.start("2d20", ana=VERA)
    monkeypatch.setattr("bot.cards.tracks.boxes", lambda *_: 1 / 0)
    await game.gm.is_refused("/damage target:Vera amount:5", "Nothing changed")
    assert [record.exc_info[0] for record in caplog.records if record.levelno == logging.ERROR] == [ZeroDivisionError]
    caplog.clear()


async def card_with_button(game, custom_id):
    await game.gm("/roll dice:1")
    stored = game.env.backend.get_message(game.table.id, game.table.last_message.id)
    stored.components = [
        {"type": 1, "components": [{"type": 2, "style": 2, "label": "Button", "custom_id": custom_id}]}
    ]
    return game.table.last_message


async def test_a_button_that_this_release_does_not_know_is_refused(game):
    await game.gm.cannot_click(await card_with_button(game, "retired:1"), "Button", "moment has passed")


async def test_one_server_never_reaches_anothers_campaign(game):
    await game.start("2d20", ana="name:Vera stress:1 health:1")
    card = await game.gm("/damage target:Vera amount:1")
    other = Game(game.env, game.db)
    await other.gm.is_refused("/status target:Vera", "no campaign")
    await other.gm.is_refused("/campaign link name:Saga", "no campaign")
    await other.start("2d20", ana=VERA)
    for forged in ("undo:1:2", "own:1:1:2:fortune", "party:1:1", "history:1:0:9:older", "erase:1"):
        await other.gm.cannot_click(await card_with_button(other, forged), "Button", "no longer here")
    assert (await game.gm.click(card, "Undo")).public


async def servers(db):
    return dict(await db.read("SELECT id, removed_at IS NOT NULL FROM servers"))


async def test_a_kick_starts_the_count_and_an_invite_calls_it_off(game):
    await game.start("2d20", ana=VERA)
    server = game.bot.get_guild(game.server.id)
    game.env.backend.emit("GUILD_DELETE", {"id": str(server.id)})
    await game.env.settle()
    assert await servers(game.db) == {server.id: True}
    await game.restart()
    assert await servers(game.db) == {server.id: False}
    assert "Vera" in await game.ana("/status")


async def test_an_outage_erases_nothing(game):
    await game.start("2d20", ana=VERA)
    game.env.backend.emit("GUILD_DELETE", {"id": str(game.server.id), "unavailable": True})
    await game.env.advance_time(2 * 60 * 60)
    assert await servers(game.db) == {game.server.id: False}


@pytest.mark.parametrize(("days", "kept"), [(erasure.GRACE_DAYS - 1, True), (erasure.GRACE_DAYS, False)])
async def test_a_kick_while_the_bot_was_down_is_noticed_and_erased_after_30_days(db, days, kept):
    async with simcord.run(Game.new_bot(db), shard_count=1) as env:
        await Game(env, db).start("2d20", ana=VERA)
    async with simcord.run(Game.new_bot(db), shard_count=1) as env:
        assert list((await servers(db)).values()) == [True]
        await db.execute("UPDATE servers SET removed_at = removed_at - ?", (days * DAY,))
        await env.advance_time(60 * 60)
    for table in ("servers", "campaigns", "characters", "changes", "entries", "links"):
        assert bool(await db.read(f"SELECT 1 FROM {table}")) is kept


async def test_the_bot_backs_up_once_a_day(game, tmp_path):
    await game.env.advance_time(DAY + 60 * 60)
    assert len(list((tmp_path / "bot-backups").iterdir())) == 2
