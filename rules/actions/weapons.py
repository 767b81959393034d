"""Saving weapons on a sheet."""

from collections.abc import Collection
from typing import Self

from rules import limits
from rules.core.action import LastingEdit, Relabel
from rules.core.character import Character
from rules.core.context import RuleContext
from rules.core.outcome import AnyOutcome
from rules.core.sheet import Weapon
from rules.refusal import Needless, Refusal
from rules.text import typed
from rules.text.words import listed
from rules.values import replace


class AddWeapon(LastingEdit, frozen=True):
    weapon: Weapon

    KIND, COMMAND = "edit", "/weapon"
    PHRASE = "edit a character's weapons"

    def labels(self) -> list[str]:
        return [self.weapon.name, *self.weapon.damage.labels]

    def relabelled(self, character: int, erased: Collection[int], relabel: Relabel) -> Self:
        if not self.is_only_for(erased):
            return self
        return replace(self, weapon=replace(self.weapon, name=relabel(self.weapon.name)))

    def without_damage_labels(self, erased: Collection[int], kept_keys: Collection[str] = ()) -> Self:
        if not self.is_only_for(erased):
            return self
        return replace(self, weapon=self.weapon.without_labels(kept_keys))


class RemoveWeapon(LastingEdit, frozen=True):
    name: limits.Formula

    KIND = "edit"
    LABEL_FIELDS = ("name",)
    PHRASE = "edit a character's weapons"


def how_it_was_read(weapon: Weapon) -> list[str]:
    """Return the lines that show a saved weapon, and which of its words the bot does not compute."""
    always_hits = ["It has no score, so it always hits"] if weapon.score is None else []
    return [str(weapon.without_labels()), *weapon.damage.named_labels(), *always_hits]


def add_weapon(outcome: AnyOutcome, action: AddWeapon) -> None:
    """Add a weapon, replacing any of the same name."""
    weapon = action.weapon

    def add(character: Character, ctx: RuleContext) -> Character:
        held = {typed.key(other.name): other for other in character.sheet.weapons}
        if old := held.get(typed.key(weapon.name)):
            if old == weapon:
                raise Needless(f"{ctx.name} has that weapon already.")
            ctx.say(f"Was {old}")
        elif len(held) == limits.WEAPONS:
            raise Refusal(f"{ctx.name} has {limits.WEAPONS} weapons, which is the limit. See /weapon remove.")
        ctx.headline, ctx.public = f"has a weapon: {weapon.name}", "is armed"
        for line in how_it_was_read(weapon):
            ctx.say(line)
        weapons = tuple((held | {typed.key(weapon.name): weapon}).values())
        return replace(character, sheet=replace(character.sheet, weapons=weapons))

    outcome.update_characters(action.targets, add)
    _keep_secret_if_only_npcs(outcome)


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
    _keep_secret_if_only_npcs(outcome)


def _keep_secret_if_only_npcs(outcome: AnyOutcome) -> None:
    """An NPC's weapons are among its numbers."""
    armed = outcome.present(outcome.after)
    outcome.secret = outcome.settings.npc_numbers != "shown" and all(who.npc for who in armed)
