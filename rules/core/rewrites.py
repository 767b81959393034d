"""A change before and after a replay, and whether it plays differently. Only facts decide that, never its words."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec

from rules.core.change import Change, Entry
from rules.core.pools import Transfer
from rules.core.readout import State
from rules.refusal import Refusal


class PassedOver(NamedTuple):
    refusal: Refusal
    state: State  # that the character was in at the time


class Rewrite(NamedTuple):
    old: Change
    new: Change  # with the old one's transfers, until `due` is settled
    due: Sequence[Transfer] = ()
    passed_over: Mapping[int, PassedOver] = {}  # by character
    refusal: Refusal | None = None  # of the whole

    def entries(self) -> list[tuple[Entry | None, Entry | None]]:
        """Return each character's part before and after, with None where they had none."""
        old, new = _parts(self.old), _parts(self.new)
        return [(old.get(id_), new.get(id_)) for id_ in old | new]

    def rolled_anew(self) -> Collection[int]:
        """Return the characters for whom this replay threw dice that no earlier one had."""
        earlier = {entry.id: entry.new_dice for entry in self.old.entries}
        return {id_ for id_, entry in _parts(self.new).items() if entry.new_dice > earlier.get(id_, 0)}

    @property
    def plays_differently(self) -> bool:
        if self.old.status != self.new.status or self.rolled_anew():
            return True
        return not self.new.answer and not all(is_same_part(*pair) for pair in self.entries())


def _parts(change: Change) -> dict[int, Entry]:
    return {entry.id: entry for entry in change.entries if entry.is_told and change.status == "live"}


def is_same_part(old: Entry | None, new: Entry | None) -> bool:
    """Return whether a character did the same and fared alike, though they may have begun with other numbers."""
    if not (old and new):
        return old is new
    if (old.deed, old.passed, old.weapon) != (new.deed, new.passed, new.weapon):
        return False
    if old.weapon:  # an attacker's fields change only by what they did first, such as a roll that was owed
        return True
    names = _news_in(old)
    return names == _news_in(new) and all(_has_same_effect(old, new, name) for name in names)


def _news_in(entry: Entry) -> set[str]:
    """Return the fields that it changed, apart from turns and those that only remember what a form should suggest."""
    return {name for name in entry.after if name != "acted" and not name.startswith("last_")}


def _has_same_effect(old: Entry, new: Entry, field: str) -> bool:
    """Return whether the field ends at the same value, or moves by the same step."""
    return bool(old.after[field] == new.after[field] or _step(old, field) == _step(new, field))


def _step(entry: Entry, field: str) -> Any:
    before, after = entry.before.get(field), entry.after[field]
    if isinstance(before, int) and isinstance(after, int):
        return after - before
    if isinstance(before, list) and isinstance(after, list):
        had, has = (Counter(msgspec.json.encode(it, order="sorted") for it in items) for items in (before, after))
        return has - had, had - has
    return after
