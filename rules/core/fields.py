"""The fields that a change altered, which is all that history keeps of a character or scene."""

from typing import Any, TypeVar, cast

import msgspec

from rules.core.character import Character, Scene, Subject
from rules.refusal import Refusal

# A sheet's fields stand beside its character's, since no game may give them the same names.
Fields = dict[str, Any]
T = TypeVar("T", bound=Subject)

# Only some mixes of these are valid, so they are kept together.
_WHO_RUNS_IT = ("owner", "npc", "hidden", "pattern")


def changed_fields(before: Subject, after: Subject) -> tuple[Fields, Fields]:
    old, new = _flat(before), _flat(after)
    names = [name for name, value in new.items() if value != old[name]]
    if any(name in _WHO_RUNS_IT for name in names):
        names = list(dict.fromkeys([*names, *_WHO_RUNS_IT]))
    return _as_json({name: old[name] for name in names}), _as_json({name: new[name] for name in names})


def _flat(subject: Subject) -> Fields:
    fields = msgspec.structs.asdict(subject)
    if isinstance(subject, Character):
        del fields["sheet"]
        fields |= msgspec.structs.asdict(subject.sheet)
    return fields


def _as_json(fields: Fields) -> Fields:
    return cast(Fields, msgspec.json.decode(msgspec.json.encode(fields)))


def with_fields(subject: T, fields: Fields) -> T:
    if not fields:
        return subject
    whole = msgspec.to_builtins(subject)
    for name, value in fields.items():
        if name in subject.__struct_fields__ or isinstance(subject, Scene):
            whole[name] = value
        else:
            whole["sheet"][name] = value
    kind: Any = Scene
    if isinstance(subject, Character):
        kind = cast(Any, Character)[type(subject.sheet)]
    try:
        return cast(T, msgspec.convert(whole, kind))
    except msgspec.ValidationError:
        raise Refusal("That part of the history does not fit its characters, so it cannot be taken back.") from None
