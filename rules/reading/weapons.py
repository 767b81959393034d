"""Reading a weapon from a command's options, or several from one text."""

import re

from rules import limits
from rules.actions.damage import PLAIN
from rules.core.context import Test
from rules.core.mechanics import AnyMechanics
from rules.core.sheet import Weapon
from rules.core.stats import Given
from rules.dice.choices import refuse_choice
from rules.dice.damage_words import TARGET_NUMBER
from rules.reading.damage import read_hit
from rules.refusal import Refusal
from rules.text import typed
from rules.text.words import quoted

_TARGET_NUMBER = re.compile(rf"[(\[]?\b{TARGET_NUMBER}[ =]*(\d+)\b[)\]]?", re.IGNORECASE)
_HOLDS_DAMAGE = re.compile(r":(?:.*,)? ?d?\d", re.IGNORECASE)


def read_weapon(
    game: AnyMechanics,
    name: str,
    damage: str,
    score: int | None = None,
    focus: int | None = None,
    difficulty: int | None = None,
    kind: str | None = None,
) -> Weapon:
    """Read a weapon, and refuse one that would not do what it says."""
    refuse_choice(damage, of_weapon=True)
    if score is None and (found := re.search(rf"\b{TARGET_NUMBER}[ :=]*\d+", name, re.IGNORECASE)):
        raise Refusal(f"{quoted(found[0])} in a name would not be counted. Give that number as the weapon's score.")
    name = typed.name(name, "A weapon's name")
    if ";" in name:
        raise Refusal("A weapon's name cannot hold a semicolon, which separates the weapons in a roster.")
    game.require_known_options(Test(score or 0, difficulty, None, focus))
    if score is None and (focus is not None or difficulty is not None):
        raise Refusal("Focus and difficulty belong to a test. Give the weapon a score too, or leave them out.")
    roll, meant = read_hit(game, damage, kind)
    return Weapon(name, roll, score, focus, difficulty, None if meant == PLAIN else meant)


def read_weapons(game: AnyMechanics, text: str) -> tuple[Weapon, ...]:
    """Read `Sword: 4; Axe: 4cd vicious 1, score 12, focus 2`, or the same with a weapon to a line."""
    weapons: dict[str, Weapon] = {}
    for piece in filter(str.strip, re.split(r"[;\r\n]", text)):
        weapon = _written_weapon(game, piece)
        if weapons.setdefault(typed.key(weapon.name), weapon) is not weapon:
            raise Refusal(f"Two weapons are named {quoted(weapon.name)}. Give each a name of its own.")
        if len(weapons) > limits.WEAPONS:
            raise Refusal(f"A character can have {limits.WEAPONS} weapons at most.")
    return tuple(weapons.values())


def _written_weapon(game: AnyMechanics, text: str) -> Weapon:
    name, colon, rest = text.rpartition(":")
    if not colon:
        raise Refusal("Write each weapon as a name, a colon and its damage: Sword: 4; Axe: 4cd, score 12.")
    damage, options = _damage_and_options(rest)
    named = [option for option, _ in options]
    if twice := next((option for option in named if named.count(option) > 1), None):
        raise Refusal(f"{quoted(typed.tidy(name))} has its {twice} twice. Give one.")
    given = Given(dict(options))
    score, focus, difficulty = map(given.number, ("score", "focus", "difficulty"))
    weapon = read_weapon(game, name, damage, score, focus, difficulty, given.texts.get("kind"))
    if _HOLDS_DAMAGE.search(weapon.name):  # `Sword: 4, Knife: 2` would be one weapon with a long name
        raise Refusal("Put a semicolon or a new line between two weapons, and one colon in each.")
    return weapon


def _damage_and_options(text: str) -> tuple[str, list[tuple[str, str]]]:
    """Split `4cd, score 12, Spread` into its damage, with every label, and options such as the score, or TN."""
    text = _TARGET_NUMBER.sub(r", score \1, ", text)
    damage, *extras = re.split(r"[ ,]+(score|focus|difficulty|kind)\b ?", text.strip(), flags=re.IGNORECASE)
    options = []
    for what, rest in zip(extras[::2], extras[1::2], strict=True):
        value, comma, labels = rest.strip(" ,").partition(", ")
        options.append((what.lower(), value))
        damage += comma + labels.lstrip(" ,")
    return damage, options
