"""The things that the demo asks a visitor to try. A step is done by its result, so a refusal never counts."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from bot.cards import fight
from bot.startup.demo_fights import GM
from bot.startup.demo_table import Table
from bot.ui import custom_ids
from bot.ui.card import Button, primary
from bot.visibility import Viewer
from data.campaigns import Campaign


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
        cast = await table.cast(campaign)
        if not (scene := cast.scene_in(table.channel.id)):
            return None
        strikes = fight.strikes(scene.id, Viewer(campaign.settings).visible(cast.members(scene)), campaign)[:1]
        if not strikes:
            return None
        text = f"Press **{strikes[0].label}**. The bot rolls the test and the damage."
        is_above = any(it.press == strikes[0].press for it in table.newest_buttons())
        return Prompt("Attack with one tap", text, [] if is_above else strikes)

    async def is_done(self, table: Table, campaign: Campaign) -> bool:
        hero = await table.hero(campaign)
        return bool(hero and hero.acted) and await table.newest_kind_of_change(campaign) == "attack"


class AnswerTheRoll(Step):
    async def begin(self, table: Table, campaign: Campaign) -> Prompt | None:
        offered = {it.press.kind for it in table.newest_buttons() if isinstance(it.press, custom_ids.AnswerRoll)}
        if "momentum" in offered:
            text = "A hit! To hit harder, press **Momentum** above, set **Bonus damage** to **2** and **Submit**."
        elif "reroll" in offered:
            text = "A miss! To spend Fortune on the failed dice, press **Reroll** above and **Submit**."
        else:
            return None
        return Prompt("Answer the roll", text)

    async def is_done(self, table: Table, campaign: Campaign) -> bool:
        return await table.newest_kind_of_change(campaign) == "answer"


class EnemiesStrikeBack(Step):
    async def begin(self, table: Table, campaign: Campaign) -> Prompt | None:
        scene = (await table.cast(campaign)).scene_in(table.channel.id)
        if not (scene and await table.enemies_yet_to_act(campaign)):
            return None
        button = primary("Enemies attack", custom_ids.EnemiesAttack(campaign.id, scene.id))
        return Prompt("Take a hit", "Now play the other side. Press **Enemies attack** and **Submit**.", [button])

    async def is_done(self, table: Table, campaign: Campaign) -> bool:
        return any(who.npc and who.acted for who in (await table.cast(campaign)).in_play())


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
