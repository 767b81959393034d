"""What mobs are called. Two of one kind in a scene are numbered, and keep their numbers as their members fall."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from rules.core.readout import Side
from rules.text.words import mob_name


class MobKey(NamedTuple):
    """What all of a mob share. A member leaves it by going to a player, another scene or side, or into hiding."""

    first_member: int
    scene: int
    side: Side
    hidden: bool


class MobName(NamedTuple):
    name: str
    number: int  # 0 for the only one of its kind


def names_of_mobs(members: Iterable[tuple[MobKey, str]]) -> dict[MobKey, MobName]:
    """Name each mob, given the key and name of all their members. The hidden are counted apart."""
    last_members = dict(members)
    alike = defaultdict(list)
    for key in sorted(last_members):
        alike[key.scene, key.hidden, mob_name(last_members[key])].append(key)
    numbers = {key: at if len(keys) > 1 else 0 for keys in alike.values() for at, key in enumerate(keys, 1)}
    return {key: MobName(mob_name(last_members[key], number), number) for key, number in numbers.items()}
