"""A campaign's settings."""

from typing import Literal, Self, get_args, get_type_hints

import msgspec

from rules import limits, typed
from rules.refusal import Refusal

# Settings that every rule set has. A sheet class names its own.
COMMON = ("rolls", "sheets", "npc numbers", "tracks")
_MEANINGS = {
    "ask": "A roll for a character's life waits for its player.",
    "auto": "The bot makes every owed roll at once.",
    "open": "Players keep their own sheets, as on paper.",
    "locked": "Only GMs heal by amount, edit, enter rolls and undo.",
    "hidden": "Players see only an NPC's name and state.",
    "shown": "Players see NPCs' tracks and arithmetic.",
    "emoji": "Boxes are coloured squares.",
    "text": "Boxes are plain characters.",
    "aggravated days": "How long an aggravated injury takes to heal.",
    "10+wounds": "Dying rolls use the knock-out goal, and are nearly always fatal.",
    "wounds": "Dying rolls use a gentler goal.",
    "checks": "The penalty applies to checks and condition rolls.",
    "all": "The penalty also applies to the zero-health and tending dice.",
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

    def meaning(self, setting: str) -> str:
        return _MEANINGS[self.value(setting) if choices(setting) else setting]

    def require_open_sheets(self, gm: bool, to: str, instead: str = "Ask one to do it.") -> None:
        if self.sheets == "locked" and not gm:
            raise Refusal(f"Sheets are locked in this campaign, so only a GM can {to}. {instead}")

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
