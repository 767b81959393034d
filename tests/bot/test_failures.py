"""When the disk, Discord or the bot itself fails, and when one server reaches for another."""

import logging

from tests.cogs.test_play import VERA
from tests.game import Game


async def test_a_full_disk_changes_nothing_says_so_and_passes(game):
    await game.start("2d20", ana=VERA)
    await game.db.read("VACUUM")
    [(pages,)] = await game.db.read("PRAGMA page_count")
    await game.db.read(f"PRAGMA max_page_count = {pages}")
    await game.gm.is_refused("/character create 2d20 name:Thug tier:minion count:50", "disk may be full")
    await game.db.read("PRAGMA max_page_count = 1000000")
    assert (await game.gm("/character create 2d20 name:Thug tier:minion count:50")).public


async def test_a_write_that_fails_halfway_leaves_no_half(game):
    await game.start("2d20", ana=VERA)
    await game.db.read(
        "CREATE TEMP TRIGGER broken BEFORE INSERT ON entries BEGIN SELECT RAISE(ABORT, 'I/O error'); END"
    )
    await game.gm.is_refused("/damage target:Vera amount:5", "nothing changed. The bot's log has the cause")


async def test_if_only_the_reply_fails_the_change_stands_and_the_table_is_told(game):
    await game.start("2d20", ana=VERA)
    await game.gm("/character create 2d20 name:Thug tier:minion")
    game.env.inject_error("POST", "/interactions/*/callback", status=404, code=10062)
    game.env.http_requests.clear()
    result = await game.gm.actor.slash(game.table, "damage", target="Vera, Thug", amount="5")
    assert (result.response, result.followups) == (None, [])
    assert not any("/webhooks/" in request.path for request in game.env.http_requests)
    assert "Vera takes 3 stress" in await game.gm("/history")
    told = [message for message in game.table.history() if not message.flags.ephemeral][-1].embeds[0]
    assert (told.title, told.author.name, "Injuries 1/1" in told.description) == ("Vera and Thug are hit", "gm", False)


async def test_a_card_that_cannot_be_drawn_saves_nothing_and_is_apologised_for(game, monkeypatch, caplog):
    await game.start("2d20", ana=VERA)
    monkeypatch.setattr("bot.cards.tracks.boxes", lambda *_: 1 / 0)
    await game.gm.is_refused("/damage target:Vera amount:5", "Nothing changed")
    assert [record.exc_info[0] for record in caplog.records if record.levelno == logging.ERROR] == [ZeroDivisionError]
    caplog.clear()


async def test_a_button_that_this_release_does_not_know_is_refused(game):
    await game.gm.cannot_click(await game.card_with_button("retired:1"), "Button", "moment has passed")


async def test_one_server_never_reaches_anothers_campaign(game):
    await game.start("2d20", ana="name:Vera stress:1 health:1")
    card = await game.gm("/damage target:Vera amount:1")
    other = Game(game.env, game.db)
    await other.gm.is_refused("/status target:Vera", "no campaign")
    await other.gm.is_refused("/campaign link name:Saga", "no campaign")
    await other.start("2d20", ana=VERA)
    for forged in ("undo:1:2", "own:1:1:2:fortune", "party:1:1", "history:1:0:9:older", "erase:1"):
        await other.gm.cannot_click(await other.card_with_button(forged), "Button", "no longer here")
    assert (await game.gm.click(card, "Undo")).public
