"""A card's buttons and list are sent just as discord.py's own items would be."""

import discord
import pytest

from bot.ui.card import LAST_ROW, Button, Card, Picker, primary
from bot.ui.custom_ids import Pick, Undo

LOOSE = [Button(f"Undo {number}", Undo(1, number)) for number in range(1, 8)]
PLACED = [
    Button("Later row", Undo(1, 8), row=2),
    primary("First", Undo(1, 9))._replace(row=0, disabled=True),
    Button("Invite", "https://example.com/"),
]
PICKER = Picker("Something else", Pick(), [discord.SelectOption(label="Heal", value="heal")])


def as_the_library_sends_them(buttons, picker):
    view = discord.ui.View()
    if picker:
        options = {"placeholder": picker.hint, "options": list(picker.choices), "row": LAST_ROW}
        view.add_item(discord.ui.Select(custom_id=picker.press.custom_id, **options))
    for label, press, style, disabled, row in buttons:
        action = {"url": press} if isinstance(press, str) else {"custom_id": press.custom_id}
        view.add_item(discord.ui.Button(label=label, style=style, disabled=disabled, row=row, **action))
    return view.to_components()


@pytest.mark.parametrize("picker", [None, PICKER])
@pytest.mark.parametrize("buttons", [LOOSE, PLACED, PLACED + LOOSE])
async def test_they_are_laid_out_as_the_library_would(buttons, picker):
    view = Card(discord.Embed(), buttons, picker=picker).as_message()["view"]
    assert view.to_components() == as_the_library_sends_them(buttons, picker)
    assert view.is_finished()
