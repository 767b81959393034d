"""What users stored with a release must open whole in every later one. The fixtures never change."""

import shutil
from pathlib import Path

import pytest

from data import boards, campaigns, export_file, migrations, transfer
from data.characters import Cast
from data.opening import open_database
from tests.game import Game

FIXTURES = Path(__file__).parents[1] / "fixtures"
SERVER = 1000
CARDS = {
    "2d20": (
        "Vera",
        ["Defeated", "Stress 7/7", "Injuries 3/3", "Aggravated 1", "Fortune 2", "Cracked ribs", "[Undefeated]"],
    ),
    "vim": ("Iris", ["Unconscious", "Vigor 0/10", "Vim 8/15", "against 17", "Claw marks", "Care: hospital", "[Roll]"]),
    "souls": (
        "Odo",
        ["Unconscious", "Health 0/7", "Stress 6/6", "Burns, Burns", "On Edge", "poisoned", "[Reroll wound]"],
    ),
}


def test_the_current_formats_have_their_fixtures():
    assert (FIXTURES / f"format-{len(migrations.MIGRATIONS)}.db").exists()
    assert len(list(FIXTURES.glob(f"format-{export_file.VERSION}-*.json"))) >= len(CARDS)


async def test_the_database_of_format_1_opens_whole(tmp_path):
    async with open_database(Path(shutil.copy(FIXTURES / "format-1.db", tmp_path))) as db:
        stored = await campaigns.in_server(db, SERVER)
        assert [campaign.rules for campaign in stored] == list(CARDS)
        for campaign in stored:
            exported = export_file.unpack((FIXTURES / f"format-1-{campaign.rules}.json").read_bytes())
            assert await transfer.gather(db, campaign) == exported
            (table, _), (_, backstage) = (await campaigns.links(db, campaign.id)).items()
            assert (backstage, [gm.is_role for gm in campaign.gms]) == (True, [False, True])
            assert (await boards.of(db, campaign.id)).channel == table
            assert len(await Cast(db, campaign.id, with_hidden=True).scene(table)) == 2


@pytest.mark.parametrize("rules", CARDS)
async def test_an_export_of_format_1_plays_on_and_undoes_to_its_beginning(db, rules):
    async with Game.running(db) as game:
        await game.gm("/campaign import", file=("old.json", (FIXTURES / f"format-1-{rules}.json").read_bytes()))
        name, shown = CARDS[rules]
        card = await game.status(name)
        assert [part for part in shown if part not in card] == []
        [campaign] = await campaigns.in_server(db, game.server.id)
        for change in reversed((await transfer.gather(db, campaign)).history):
            if not change.undone:
                assert "Undone" in await game.gm(f"/undo target:{change.entries[0].after.name}")
        assert await game.characters() == []
