"""A campaign's settings."""

from typing import Literal, Self, get_args, get_type_hints

import msgspec

from rules import limits, typed

# Settings that every rule set has. A sheet class names its own.
COMMON = ("rolls", "sheets", "npc numbers", "tracks")
MEANINGS = {
    "rolls": "ask waits for a player's roll for life; auto rolls at once",
    "sheets": "open lets players keep their own sheets; locked leaves that to GMs",
    "npc numbers": "whether players see an NPC's tracks and arithmetic",
    "tracks": "boxes drawn as emoji or as plain text",
    "aggravated days": "the days an aggravated injury takes to heal",
    "dying goal": "the goal of a dying roll; wounds alone is gentler",
    "modifiers": "all extends the penalty to the zero-health and tending dice",
}


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    rolls: Literal["ask", "auto"] = "ask"
    sheets: Literal["open", "locked"] = "open"
    npc_numbers: Literal["hidden", "shown"] = "hidden"
    tracks: Literal["emoji", "text"] = "emoji"
    aggravated_days: limits.Positive = 8
    dying_goal: Literal["10+wounds", "wounds"] = "10+wounds"
    modifiers: Literal["checks", "all"] = "checks"

    def value(self, setting: str) -> str:
        return str(getattr(self, _field(setting)))

    def changed(self, setting: str, text: str) -> Self:
        value: str | int
        if options := choices(setting):
            value = typed.choose(text, options, f"a value of {setting}")
        else:
            value = limits.within(setting, typed.whole_number(text, setting), 1)
        return msgspec.structs.replace(self, **{_field(setting): value})


def choices(setting: str) -> tuple[str, ...]:
    """A setting's values, or none if it takes a number."""
    return get_args(get_type_hints(Settings)[_field(setting)])


def _field(setting: str) -> str:
    return setting.replace(" ", "_")
