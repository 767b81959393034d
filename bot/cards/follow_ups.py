"""The buttons for a character's owed roll, follow-ups and answers."""

from collections.abc import Sequence

from bot.cards import tracks
from bot.ui import custom_ids, markdown
from bot.ui.card import MOST_BUTTONS, Button, Card, primary
from bot.visibility import Seen, SeenChange
from data.campaigns import Campaign
from rules.core.action import Action
from rules.core.way_to_answer import AnyWay
from rules.values import replace


def buttons(
    campaign: Campaign, character: Seen, change_number: int = 0, after: Action | None = None, named: bool = False
) -> list[Button]:
    """Return the character's owed roll and open follow-ups, or those that go with the action that it is `after`.

    There are none where the numbers are kept from the viewer, since what is open gives them away.
    """
    if not (sheet := character.sheet) or character.deleted or character.retired:
        return []
    whose, found = f": {character.name}" if named else "", []
    if (owed := tracks.roll_for_button(sheet, change_number)) is not None:
        found.append(primary(f"Roll{whose}", custom_ids.RollOwed(campaign.id, character.id, owed)))
        if not named:
            found.append(Button("Enter dice", custom_ids.EnterOwed(campaign.id, character.id, owed)))
    for_action = [it for it in campaign.game.follow_ups if it.after is type(after)]
    opened = [(it, (it.opened_by and it.opened_by(sheet)) or change_number) for it in for_action]
    for follow_up, number in opened or campaign.game.open_follow_ups(sheet):
        press = custom_ids.FollowUp(campaign.id, character.id, number, follow_up.key)
        found.append(primary(follow_up.label + whose, press))
    return found


def aid(campaign: Campaign, character: Seen, named: bool = False) -> list[Button]:
    """Return the standing moves that a player character or an ally is in need of."""
    if character.deleted or (character.npc and character.side == "enemies"):
        return []
    sheet, whose = character.sheet, f": {character.name}" if named else ""
    return [
        Button(move.label + whose, custom_ids.FollowUp(campaign.id, character.id, 0, move.key))
        for move in campaign.game.follow_ups
        if move.needed_in is character.state or (sheet and move.needed and move.needed(sheet))
        if not (move.takes_turn and character.acted)
    ]


def is_owed_roll(button: Button) -> bool:
    return isinstance(button.press, custom_ids.RollOwed)


def answer_button(campaign: Campaign, roll: int, way: AnyWay) -> Button:
    draw = primary if way.by_target else Button
    return draw(way.label, custom_ids.AnswerRoll(campaign.id, roll, way.key))


def answers(campaign: Campaign, change: SeenChange, roll: int) -> list[Button]:
    """Return a button for each way in which someone in the change can answer the roll of change number `roll`."""
    open_now = {kind for entry in change.entries for kind in entry.answers}
    return [answer_button(campaign, roll, way) for way in campaign.game.answers if way.key in open_now]


def choose_ally(press: custom_ids.FollowUp, label: str, allies: Sequence[Seen]) -> Card:
    choices = [Button(ally.name, replace(press, ally=ally.id)) for ally in allies]
    beyond = [f"These are the first {MOST_BUTTONS}."] if len(allies) > MOST_BUTTONS else []
    return Card(markdown.embed("Which ally?", [f"{label}.", *beyond]), choices)
