"""The things that the demo asks a visitor to try. A step is done by its result, so a refusal never counts."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from bot.startup.demo_fights import GM
from bot.startup.demo_table import Table
from bot.ui import custom_ids
from bot.ui.card import Button, primary
from data.campaigns import Campaign
from rules.core.roll_answers import AnswerKind


class Prompt(NamedTuple):
    title: str
    text: str  # what to press and type is in bold, in order
    buttons: Sequence[Button] = ()


class Step(ABC):
    @abstractmethod
    async def begin(self, table: Table, campaign: Campaign) -> Prompt | None:
        """Set the step up and say what to do. Return None if the visitor's own play has ruled it out."""

    @abstractmethod
    async def is_done(self, table: Table, campaign: Campaign) -> bool: ...


class WeighTheFight(Step):
    def __init__(self, enemies: str) -> None:
        self._enemies = enemies

    async def begin(self, table: Table, campaign: Campaign) -> Prompt:
        await table.play((GM, "fight odds", {"enemies": self._enemies}))
        played = f"`/fight odds` has just played out a fight with {self._enemies}, for the GM's eyes only."
        return Prompt("The odds of the next fight", f"{played} Press **Start** above to risk it.")

    async def is_done(self, table: Table, campaign: Campaign) -> bool:
        return any(scene.round for scene in (await table.cast(campaign)).scenes.values())


class Strike(Step):
    async def begin(self, table: Table, campaign: Campaign) -> Prompt | None:
        strikes = [it.label for it in table.newest_buttons() if isinstance(it.press, custom_ids.Strike)]
        if not strikes:
            return None
        return Prompt("Attack with one tap", f"Press **{strikes[0]}** above. The bot rolls the test and the damage.")

    async def is_done(self, table: Table, campaign: Campaign) -> bool:
        hero = await table.hero(campaign)
        return bool(hero and hero.acted) and await table.newest_kind_of_change(campaign) == "attack"


class AnswerTheRoll(Step):
    async def begin(self, table: Table, campaign: Campaign) -> Prompt | None:
        offered = {it.press.kind for it in table.newest_buttons() if isinstance(it.press, custom_ids.AnswerRoll)}
        if AnswerKind.MOMENTUM in offered:
            text = "A hit! To hit harder, press **Momentum** above, set **Bonus damage** to **2** and **Submit**."
        elif AnswerKind.REROLL in offered:
            text = "A miss! To spend Fortune on the failed dice, press **Reroll** above and **Submit**."
        else:
            return None
        return Prompt("Answer the roll", text)

    async def is_done(self, table: Table, campaign: Campaign) -> bool:
        return await table.newest_kind_of_change(campaign) == "answer"


class RollWhenAsked(Step):
    def __init__(self, how: str, **options: str | int) -> None:
        self._how, self._options = how, options

    async def begin(self, table: Table, campaign: Campaign) -> Prompt:
        await table.play((GM, "ask", self._options))
        return Prompt("Roll when the GM asks", f"`/ask` made the card above. {self._how}")

    async def is_done(self, table: Table, campaign: Campaign) -> bool:
        hero = await table.hero(campaign)
        return not (hero and hero.sheet.asked)


class ReadTheChronicle(Step):
    async def begin(self, table: Table, campaign: Campaign) -> Prompt | None:
        if not (veteran := (await table.cast(campaign)).named(table.fight.veteran)):
            return None
        return Prompt(
            "Look back",
            f"{table.fight.veteran} has had a hard week. Press **Chronicle** for the story.",
            [primary("Chronicle", custom_ids.ShowChronicle(campaign.id, veteran.id))],
        )

    async def is_done(self, table: Table, campaign: Campaign) -> bool:
        return any(embed.image.url for message in table.newest_messages() for embed in message.embeds)
