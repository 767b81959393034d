"""Making new characters for an action, from options or as copies."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rules import limits
from rules.actions.characters import Create
from rules.core.cast import Cast
from rules.core.character import Character
from rules.core.context import RuleContext
from rules.core.mechanics import AnyMechanics
from rules.core.numbering import Numbering
from rules.core.settings import Settings
from rules.core.sheet import Sheet
from rules.core.stats import Given
from rules.core.targets import Finder, NoSuchName, new_name, split_names
from rules.dice.rolling import Dice
from rules.refusal import Refusal
from rules.text import typed
from rules.text.words import family_of, quoted
from rules.values import replace

_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"))
_NUMBER_WORDS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_MOBS_OF = re.compile(
    rf"(?:(?P<count>\d{{1,9}}|{'|'.join(_NUMBER_WORDS)}) )?mob(?P<plural>s?) of (?P<rest>.+)", re.IGNORECASE
)


class Role(NamedTuple):
    """The options of /character create that every game shares."""

    owner: str | None = None
    npc: bool | None = None
    copies: int | None = None
    hidden: bool | None = None
    pattern: bool | None = None
    npc_stats: bool = False  # such as a tier

    def is_npc(self) -> bool:
        npc = bool(self.npc or self.hidden or self.pattern or self.npc_stats or self.copies is not None)
        if npc and (self.owner or self.npc is False):
            raise Refusal(
                "The npc, tier, count, hidden and bestiary options each make an NPC, and an NPC has no owner. "
                "For a player character, leave them out. For an NPC, do not give owner or npc: False."
            )
        if self.pattern and (self.hidden or self.copies is not None):
            raise Refusal(
                "A pattern in the bestiary is out of play, so leave out count and hidden. "
                "Say how many copies you want in /fight start or /fight add. /fight add can also hide them."
            )
        return npc

    def made_backstage(self) -> "Role":
        """Return the role as a hidden NPC, unless it says otherwise."""
        if self.owner or self.npc is False or self.pattern:
            return self
        return self._replace(npc=True, hidden=self.hidden is not False)


class Newcomers:
    """A maker of new characters, who stay `deleted` until the action that names them is applied."""

    def __init__(self, game: AnyMechanics, settings: Settings, cast: Cast, last_id: int, dice: Dice) -> None:
        self._game, self._settings, self._dice = game, settings, dice
        self._last_id, self._day = last_id, cast.latest_day()
        self._fights = {id_ for id_, scene in cast.scenes.items() if scene.round}
        self.numbering = Numbering(cast.characters.values())
        self.made: list[Character] = []
        self.lines: list[str] = []

    def next_id(self) -> int:
        if self._last_id >= limits.CHARACTERS_EVER:
            raise Refusal(
                f"A campaign can make {limits.CHARACTERS_EVER:,} characters at most, counting deleted ones. "
                "Start another campaign."
            )
        self._last_id += 1
        return self._last_id

    def add(self, character: Character) -> Character:
        if len(self.made) == limits.CHARACTERS:
            raise Refusal(f"A campaign can have {limits.CHARACTERS:,} characters at most. See /character delete.")
        self.made.append(replace(character, deleted=True, sheet=replace(character.sheet, day=self._day)))
        return self.made[-1]

    def from_options(self, name: str, role: Role, options: Mapping[str, str], scene: int = 0) -> Character:
        id_, npc, given = self.next_id(), role.is_npc(), Given(options)
        ctx = RuleContext(id_, name, npc, self._dice, self._settings, 0)
        sheet = replace(self._game.create(given, ctx), soak=given.number("soak") or 0)
        self.lines += [line.text for line in ctx.lines]
        return self.add(
            Character(
                id=id_,
                name=name,
                owner=role.owner,
                npc=npc,
                hidden=bool(role.hidden),
                pattern=bool(role.pattern),
                numbered=role.copies is not None,
                scene=scene if npc and not role.pattern else 0,
                placed="enemies" if npc and not role.pattern and scene in self._fights else None,
                sheet=sheet,
            )
        )

    def creation(self, name: str, role: Role, options: Mapping[str, str], caller: str, scene: int) -> Create:
        names = [new_name(name)]
        if role.copies is not None:
            names = self.numbering.names(names[0], role.copies, bool(role.hidden), lowest_free=False)
        if not role.is_npc():
            role = role._replace(owner=role.owner or caller)
        ids = tuple(self.from_options(name, role, options, scene).id for name in names)
        return Create(ids, tuple(self.lines), renames=self.numbering.renames)

    def copies(self, model: Character, count: int, hidden: bool, mob: int = 0) -> list[Character]:
        """Make fresh copies. Those of a hidden NPC are hidden too, or their name would give it away."""
        hidden = hidden or model.hidden
        family = model.name if model.pattern else family_of(model.name) or model.name
        sheet: Sheet = replace(self._game.fresh(model.sheet), soak=model.sheet.soak, weapons=model.sheet.weapons)
        copy = Character(id=0, name=family, npc=True, hidden=hidden, numbered=True, fight_copy=True, sheet=sheet)
        names = self.numbering.names(family, count, hidden, lowest_free=True)
        return [self.add(replace(copy, id=self.next_id(), name=name, mob=mob)) for name in names]

    def _require_mob_size(self, count: int | None, name: str) -> None:
        if not self._game.mobs:
            raise Refusal(f"{self._game.title} has no mobs. Leave out “mob of”, and each copy fights alone.")
        if count is None:
            raise Refusal(f"Say how many are in the mob, from 2 to {limits.MOB}, such as mob of 4 {name}.")
        limits.within("the size of a mob", count, 2, limits.MOB)

    def _mob(self, model: Character, count: int, hidden: bool) -> list[Character]:
        assert self._game.mobs
        self._game.mobs.require_fit(model.sheet, model.name)
        return self.copies(model, count, hidden, mob=self._last_id + 1)

    def enemies(self, text: str, finder: Finder, hidden: bool) -> list[Character]:
        """Return the enemies in `6 Troopers, Krull`: copies for a number or a pattern, or else the NPC named."""
        found: dict[int, Character] = {}
        for piece in _pieces(text, finder):
            is_a_name = bool(finder.exactly(piece))
            mobs, of_what = (0, piece) if is_a_name else mobs_and_rest(piece)
            count, name = (None, piece) if is_a_name else count_and_name(of_what)
            if mobs:
                self._require_mob_size(count, name)
            models = _characters_to_copy(name, finder, counted=count is not None)
            if players := [model.name for model in models if not model.npc]:
                raise Refusal(
                    f"{players[0]} is a player character, and enemies must be NPCs. "
                    "Put player characters in the target option."
                )
            for model in models:
                if mobs and count:
                    enemies = [member for _ in range(mobs) for member in self._mob(model, count, hidden)]
                elif count is not None or model.pattern:
                    enemies = self.copies(model, 1 if count is None else count, hidden)
                else:
                    enemies = [model]
                found |= {enemy.id: enemy for enemy in enemies}
        if not found:
            raise Refusal("Name the enemies, such as 6 Troopers, 2 Sergeant, Krull. /bestiary lists the patterns.")
        return list(found.values())


def _pieces(text: str, finder: Finder) -> Iterator[str]:
    """Split a list of enemies at its commas, and at each `and` that is no part of a name."""

    def is_known(piece: str) -> bool:
        return any(spelling in finder.known for spelling in _spellings(count_and_name(mobs_and_rest(piece)[1])[1]))

    for piece in split_names(text, lambda key: key in finder.known or key.lstrip("0123456789") in finder.known):
        parts = re.split(r"((?:^|\s+)(?:and|&|\+)\s+)", piece.strip(), flags=re.IGNORECASE)
        while parts:
            end = next((end for end in range(len(parts), 1, -2) if is_known("".join(parts[:end]))), 1)
            if name := "".join(parts[:end]):
                yield name
            del parts[: end + 1]


def _spellings(name: str) -> list[str]:
    key = typed.key(name)
    return [key, *(key.removesuffix(plural) + single for plural, single in _PLURALS if key.endswith(plural))]


def mobs_and_rest(text: str) -> tuple[int, str]:
    """Return how many mobs `2 mobs of four Thugs` asks for, and `4 Thugs`. For any other text, that is none."""
    if not (found := _MOBS_OF.fullmatch(typed.half_width(text))):
        return 0, text
    if found["plural"] and not found["count"]:
        raise Refusal(f"Say how many mobs there are, such as 2 {found[0]}.")
    first, space, others = found["rest"].partition(" ")
    mobs = _in_digits(found["count"] or "1")
    return limits.within("the number of mobs", int(mobs), 1, limits.COPIES), _in_digits(first) + space + others


def _in_digits(word: str) -> str:
    return str(_NUMBER_WORDS.get(word.lower(), word))


def count_and_name(text: str) -> tuple[int | None, str]:
    plain = typed.half_width(text)
    if before := re.fullmatch(r"(\d{1,9})(?: ?[x×*] | ?× ?| )(.+)", plain, re.IGNORECASE):
        return int(before[1]), before[2]
    if after := re.fullmatch(r"(.+?) [x×] ?(\d{1,9})", plain, re.IGNORECASE):
        return int(after[2]), after[1]
    return None, plain


def _characters_to_copy(name: str, finder: Finder, counted: bool) -> Sequence[Character]:
    key, *_ = spellings = _spellings(name)
    for spelling in spellings:
        if spelling in finder.known:
            if spelling != key and not counted:
                raise Refusal(f"Say how many {quoted(name)} there are, such as 3 {name}.")
            return [finder.known[spelling]]
    if not counted:
        return finder.resolve(name).characters
    for character in finder.known.values():  # `2 Thug`, where there are only Thug 1 and Thug 2 to copy
        if typed.key(family_of(character.name) or "") in spellings:
            return [character]
    begun = [who for known, who in finder.known.items() if who.pattern and typed.begins(typed.behind_emoji(known), key)]
    models = begun if len(begun) == 1 else finder.resolve(name).characters
    if len(models) > 1:
        raise NoSuchName(name, models)
    return models
