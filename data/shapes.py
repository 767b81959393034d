"""The stored types of one game. A row is checked against the same shape when it is written and when it is read."""

from functools import cache
from typing import Any, Union

import msgspec

from data.database import to_json
from rules.core.change import Change, Entry, Inputs
from rules.core.character import Character, Scene
from rules.core.game import AnyGame
from rules.games.catalogue import GAMES
from rules.refusal import Refusal

# Subscripted at run time, with types that only the game knows.
_Character: Any = Character
_Change: Any = Change
_Inputs: Any = Inputs
_Union: Any = Union
_List: Any = list

read_entry = msgspec.json.Decoder(Entry).decode


class Shapes:
    def __init__(self, game: AnyGame) -> None:
        self.action = _Union[tuple(game.rule_for)]
        self.character = _Character[game.sheet]
        self.change = _Change[self.action, game.house_rules]
        self.read_character = msgspec.json.Decoder(self.character).decode
        self.read_characters = msgspec.json.Decoder(_List[self.character]).decode
        self.read_inputs = msgspec.json.Decoder(_Inputs[self.action, game.house_rules]).decode
        self.read_settings = msgspec.json.Decoder(game.house_rules).decode
        # Any of a character's or scene's fields, for the before and after of an entry.
        self.character_fields = _all_optional(Character, game.sheet)
        self.scene_fields = _all_optional(Scene)


def checked(value: object, read: Any) -> str:
    """Return the value as JSON, or refuse if `read` could not decode it again."""
    body = to_json(value)
    try:
        read(body)
    except msgspec.ValidationError as error:
        where = str(error).rpartition(".")[2].strip("`").replace("_", " ")
        raise Refusal(f"That would take {where} past its limit, so nothing changed.") from None
    return body


def _all_optional(*structs: Any) -> Any:
    fields = [field for struct in structs for field in msgspec.structs.fields(struct)]
    optional = [(field.name, field.type, None) for field in fields if field.name not in ("id", "sheet")]
    return msgspec.defstruct("Fields", optional, forbid_unknown_fields=True)


@cache
def shapes_of(rules: str) -> Shapes:
    return Shapes(GAMES[rules])
