"""Saving weapons on a sheet."""

import re
from collections.abc import Collection
from contextlib import suppress
from typing import Self

from rules import limits
from rules.actions.damage import kind_of_damage, read_damage, written_out
from rules.core.action import Relabel, SheetEdit
from rules.core.character import Character
from rules.core.context import RuleContext, Test
from rules.core.mechanics import Mechanics
from rules.core.outcome import AnyOutcome
from rules.core.sheet import Weapon
from rules.core.stats import H, S
from rules.dice.choices import refuse_choice
from rules.dice.damage_words import TARGET_NUMBER
from rules.dice.qualities import parse_damage
from rules.refusal import Needless, Refusal
from rules.text import typed
from rules.text.words import listed, quoted
from rules.values import replace


class AddWeapon(SheetEdit, frozen=True):
    weapon: Weapon

    KIND, COMMAND = "edit", "/weapon"
    PHRASE = "edit a character's weapons"

    def labels(self) -> list[str]:
        with suppress(Refusal):  # an imported file can hold anything
            return [self.weapon.name, *parse_damage(self.weapon.damage).labels]
        return [self.weapon.name]

    def relabelled(self, character: int, erased: Collection[int], relabel: Relabel) -> Self:
        if not self.is_only_for(erased):
            return self
        return replace(self, weapon=replace(self.weapon, name=relabel(self.weapon.name)))

    def with_damage_reworded(self, erased: Collection[int], reword: Relabel) -> Self:
        if not self.is_only_for(erased):
            return self
        return replace(self, weapon=replace(self.weapon, damage=reword(self.weapon.damage)))


class RemoveWeapon(SheetEdit, frozen=True):
    name: limits.Formula

    KIND = "edit"
    LABEL_FIELDS = ("name",)
    PHRASE = "edit a character's weapons"


def checked_weapon(game: Mechanics[S, H], weapon: Weapon) -> Weapon:
    """Return a typed weapon in the form that is stored, or refuse it."""
    name = typed.name(weapon.name, "A weapon's name")
    if ";" in name:
        raise Refusal("A weapon's name cannot hold a semicolon, which separates the weapons in a roster.")
    game.require_known_options(Test(weapon.score or 0, weapon.difficulty, None, weapon.focus))
    if weapon.score is None and (weapon.focus is not None or weapon.difficulty is not None):
        raise Refusal("Focus and difficulty belong to a test. Give the weapon a score too, or leave them out.")
    damage = read_damage(game, weapon.damage)
    kind = kind_of_damage(game, damage, weapon.kind)
    return replace(weapon, name=name, damage=written_out(damage._replace(kind=None)), kind=kind)


def refuse_misread_weapon(weapon: Weapon) -> None:
    """Refuse a newly typed weapon that would not do what it says. History can hold one, and must still replay."""
    refuse_choice(weapon.damage, of_weapon=True)
    if weapon.score is None and (found := re.search(rf"\b{TARGET_NUMBER}[ :=]*\d+", weapon.name, re.IGNORECASE)):
        raise Refusal(f"{quoted(found[0])} in a name would not be counted. Give that number as the weapon's score.")


def how_it_was_read(game: Mechanics[S, H], weapon: Weapon) -> list[str]:
    """Return the lines that show a saved weapon, and which of its words the bot does not compute."""
    damage = read_damage(game, weapon.damage)
    computed = replace(weapon, damage=str(damage._replace(labels=())))
    always_hits = ["It has no score, so it always hits"] if weapon.score is None else []
    return [str(computed), *damage.named_labels(), *always_hits]


def add_weapon(outcome: AnyOutcome, action: AddWeapon) -> None:
    """Add a weapon, replacing any of the same name."""
    if not outcome.replaying:
        refuse_misread_weapon(action.weapon)
    weapon = checked_weapon(outcome.game, action.weapon)

    def add(character: Character, ctx: RuleContext) -> Character:
        held = {typed.key(other.name): other for other in character.sheet.weapons}
        if old := held.get(typed.key(weapon.name)):
            if old == weapon:
                raise Needless(f"{ctx.name} has that weapon already.")
            ctx.say(f"Was {old}")
        elif len(held) == limits.WEAPONS:
            raise Refusal(f"{ctx.name} has {limits.WEAPONS} weapons, which is the limit. See /weapon remove.")
        ctx.headline, ctx.public = f"has a weapon: {weapon.name}", "is armed"
        for line in how_it_was_read(outcome.game, weapon):
            ctx.say(line)
        weapons = tuple((held | {typed.key(weapon.name): weapon}).values())
        return replace(character, sheet=replace(character.sheet, weapons=weapons))

    outcome.update_characters(action.targets, add)


def remove_weapon(outcome: AnyOutcome, action: RemoveWeapon) -> None:
    all_held = (weapon.name for who in outcome.present(action.targets) for weapon in who.sheet.weapons)
    name = typed.find(action.name, all_held)

    def remove(character: Character, ctx: RuleContext) -> Character:
        weapons = character.sheet.weapons
        kept = tuple(weapon for weapon in weapons if typed.key(weapon.name) != typed.key(name or ""))
        if kept == weapons:
            raise Needless(f"{ctx.name} has no such weapon. They have {listed(w.name for w in weapons) or 'none'}.")
        ctx.headline, ctx.public = f"loses a weapon: {name}", "loses a weapon"
        return replace(character, sheet=replace(character.sheet, weapons=kept))

    outcome.update_characters(action.targets, remove)
