"""The types of command options. Discord's client holds people to their bounds, and the rules check them again."""

from collections.abc import Awaitable, Callable
from typing import Annotated, Any

import discord
from discord import app_commands
from discord.app_commands import Range

from bot import suggestions
from bot.call import Caller
from rules import limits
from rules.refusal import Refusal

Suggest = Callable[[Caller, str], Awaitable[list[str]]]
# Room to list fifty of the longest names.
LONGEST_TARGET = 4000


class Suggested(app_commands.Transformer[Any]):
    """Text with autocomplete. A suggestion's label is its value, since clients sometimes submit the label."""

    def __init__(self, suggest: Suggest, longest: int = limits.FORMULA) -> None:
        self._suggest, self._longest = suggest, longest

    @property
    def max_value(self) -> int:
        return self._longest

    async def transform(self, interaction: discord.Interaction[Any], value: str, /) -> str:
        return value

    async def autocomplete(
        self, interaction: discord.Interaction[Any], value: int | float | str, /
    ) -> list[app_commands.Choice[int | float | str]]:
        try:
            found = await self._suggest(Caller(interaction), str(value))
        except Refusal:
            return []
        fitting = [text for text in found if text.strip() and len(text) <= suggestions.LONGEST]
        return [app_commands.Choice(name=text, value=text) for text in fitting[: suggestions.MOST]]


Targets = Annotated[str, Suggested(suggestions.targets, LONGEST_TARGET)]
Target = Annotated[str, Suggested(suggestions.one_target)]
OwnCharacter = Annotated[str, Suggested(suggestions.own_character)]
DamageKind = Annotated[str, Suggested(suggestions.damage_kind)]
HealKind = Annotated[str, Suggested(suggestions.heal_kind)]
WoundKind = Annotated[str, Suggested(suggestions.wound_kind)]
WoundName = Annotated[str, Suggested(suggestions.wound_name, limits.NAME)]
StressName = Annotated[str, Suggested(suggestions.stress_name)]
NewCondition = Annotated[str, Suggested(suggestions.new_condition, limits.NAME)]
HeldCondition = Annotated[str, Suggested(suggestions.held_condition)]
Stat = Annotated[str, Suggested(suggestions.stat)]
StatValue = Annotated[str, Suggested(suggestions.stat_value)]
Setting = Annotated[str, Suggested(suggestions.setting)]
SettingValue = Annotated[str, Suggested(suggestions.setting_value)]
CampaignName = Annotated[str, Suggested(suggestions.campaign_name)]

Name = Range[str, 1, limits.NAME]
Note = Range[str, 1, limits.NOTE]
Formula = Range[str, 1, limits.FORMULA]
Number = Range[int, 0, limits.NUMBER]
Positive = Range[int, 1, limits.NUMBER]
Signed = Range[int, -limits.NUMBER, limits.NUMBER]
Copies = Range[int, 1, limits.COPIES]
Rounds = Range[int, 1, limits.ROUNDS]

# Descriptions that several commands share.
WHO = "Who: a name, me, party, Thug* or a comma list"
WHO_OR_YOU = f"{WHO}. Default: your character"
ENTERED = "Rolled real dice? Type each roll's total before modifiers, such as 4 or 2 8"
