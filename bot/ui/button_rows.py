"""Laying buttons out in rows that a phone shows whole."""

from collections.abc import Sequence

import discord

from bot.ui.card import IN_A_ROW, MOST_BUTTONS, Button, Card, Picker
from bot.ui.custom_ids import CustomId, Pick

ROWS_ON_A_CARD = 3
# In pixels, in the demo at a width of 390: a row and one gap, a button's padding and gap, and a letter.
# The last two err on the wide side, since a row that wraps adds a line to its card.
ROW_WIDTH, AROUND_A_LABEL, LETTER = 310, 36, 8


def _width(button: Button) -> float:
    return AROUND_A_LABEL + LETTER * len(button.label)


def _rows_of(buttons: Sequence[Button]) -> list[list[Button]]:
    rows: list[list[Button]] = []
    for button in buttons:
        if not rows or len(rows[-1]) == IN_A_ROW or sum(map(_width, [*rows[-1], button])) > ROW_WIDTH:
            rows.append([])
        rows[-1].append(button)
    return rows


def in_rows(buttons: Sequence[Button]) -> list[Button]:
    """Return the buttons in order, each with the row that it falls in."""
    return [button._replace(row=number) for number, row in enumerate(_rows_of(buttons)) for button in row]


def fitting(
    shown_order: Sequence[Button], by_need: Sequence[Button], rows: int = ROWS_ON_A_CARD, most: int = MOST_BUTTONS
) -> list[Button]:
    """Return the most needed buttons that fit a card, laid out in the order given."""
    kept: list[Button] = []
    for button in by_need:
        wider = [it for it in shown_order if it in kept or it == button]
        if len(wider) <= most and len(_rows_of(wider)) <= rows:
            kept = wider
    return in_rows(kept)


def with_a_list(card: Card, common: Sequence[Button], rare: Sequence[Button], most: int) -> Card:
    """Return the card with at most that many buttons. The rare ones, and any that do not fit, go in one list."""
    if len(every := [*common, *rare]) <= IN_A_ROW:
        return card._replace(buttons=in_rows(every))
    shown = fitting(common, common, most=most)
    presses = {button.press for button in shown}
    choices = [
        discord.SelectOption(label=it.label[:100], value=it.press.custom_id)
        for it in every
        if it.press not in presses and isinstance(it.press, CustomId)
    ]
    return card._replace(buttons=shown, picker=Picker("Something else", Pick(), choices) if choices else None)
