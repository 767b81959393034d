"""Scenes, and the fights that are played in them."""

from collections.abc import Sequence
from typing import ClassVar

from rules import limits
from rules.actions.characters import Renumbering, bring_into_campaign, renumber
from rules.actions.pools import add_threat_for
from rules.actions.time import end_the_fighting
from rules.core.action import GmAction, Kind, OwnerAction
from rules.core.cast import Cast
from rules.core.character import Character
from rules.core.context import RuleContext
from rules.core.lines import Deed
from rules.core.outcome import AnyOutcome, living
from rules.core.readout import Side, WayOut
from rules.core.rights import Owns, Right
from rules.refusal import Needless, Refusal
from rules.values import replace


class _InScene(GmAction, Renumbering, frozen=True):
    scene: limits.Serial

    KIND: ClassVar[Kind] = "scene"
    PHRASE = "run a scene or a fight"

    def subjects(self) -> tuple[int, ...]:
        return (*super().subjects(), self.scene)


class _Arrival(_InScene, frozen=True):
    moved: limits.Ids = ()  # those who come from another scene
    copies: limits.Ids = ()  # those who are made for it
    allies: limits.Ids = ()  # those who are named for the party's side
    enemies: limits.Ids = ()  # and for the other


class StartScene(_Arrival, frozen=True):
    leaving: limits.Ids = ()  # of the channel's earlier scene

    def subjects(self) -> tuple[int, ...]:
        return (*super().subjects(), *self.leaving)


class JoinScene(_Arrival, frozen=True):
    pass


class LeaveScene(_InScene, frozen=True):
    pass


class EndScene(_InScene, frozen=True):
    pass


class StartFight(_Arrival, frozen=True):
    KIND, COMMAND = "fight", "/fight"


class AddEnemies(_Arrival, frozen=True):
    hidden: bool = False

    KIND = "fight"


class JoinFight(_Arrival, frozen=True):
    KIND = "fight"

    def rights(self) -> Sequence[Right]:
        return [Owns(self.targets)]


class EndFight(_InScene, frozen=True):
    KIND = "fight"


class Done(OwnerAction, frozen=True):
    KIND = "offer"


class TakeOut(OwnerAction, frozen=True):
    how: WayOut

    KIND = "offer"


class SetSide(GmAction, frozen=True):
    side: Side

    KIND = "edit"
    PHRASE = "change someone's side"


def ending(cast: Cast, scene: int) -> EndFight:
    """Return the end of the scene's fight, for those who are in it and the copies that were removed from it."""
    fighters = (who for who in cast.in_play() if scene == who.scene or (who.fight_copy and scene == who.left_scene))
    return EndFight(tuple(who.id for who in fighters), scene)


def _require_open(outcome: AnyOutcome, action: _InScene, fight: bool | None = None) -> None:
    scene = outcome.scene(action.scene)
    if scene.deleted:
        raise Refusal("That scene is over.")
    if fight and not scene.round:
        raise Refusal("There is no fight here. /fight start begins one.")
    if fight is False and scene.round:
        raise Refusal(
            "A fight is under way in this scene. Use /fight end first. /fight add and /scene add bring more into it."
        )
    outcome.keep(scene)


def _arrive(outcome: AnyOutcome, action: _Arrival) -> None:
    for id_ in action.copies:
        if id_ in outcome.before:
            bring_into_campaign(outcome, id_)
    renumber(outcome, action)
    add_threat_for(outcome, action.scene, (who for who in outcome.present(action.targets) if who.scene != action.scene))
    for character in outcome.present(action.targets):
        if character.retired:
            raise Refusal(f"{character.name} has retired. Bring them back with /character set stat: state value: up.")
        if character.id in action.moved:
            outcome.context(character).did(Deed.MOVES_HERE)
        if character.scene != action.scene:
            character = replace(character, scene=action.scene, left_scene=0, acted=False, out=None)
        if outcome.scene(action.scene).round:
            character = placed_by(action, character)
        outcome.keep(character)


def placed_by(action: _Arrival, character: Character) -> Character:
    """Return the character on their side of the fight. Someone who is named for a side is back in the fighting."""
    if character.id in action.enemies:
        return replace(character, placed="enemies", out=None)
    if character.id in action.allies:
        return replace(character, placed="party", out=None)
    return replace(character, placed=character.side)


def _after_fighting(character: Character) -> Character:
    """Return the character outside any fight. An ally stays one."""
    is_ally = character.npc and character.side == "party"
    return replace(character, acted=False, placed="party" if is_ally else None)


def start_scene(outcome: AnyOutcome, action: StartScene) -> None:
    outcome.keep(replace(outcome.scene(action.scene), deleted=False))
    _require_open(outcome, action, fight=False)
    outcome.title = "A scene begins"
    _arrive(outcome, action)
    for character in outcome.present(action.leaving):
        outcome.keep(_leave(character, outcome.context(character)))


def join_scene(outcome: AnyOutcome, action: JoinScene) -> None:
    _require_open(outcome, action)
    if all(character.scene == action.scene for character in outcome.present(action.targets)):
        raise Refusal("They are in this scene already.")
    outcome.title = "The scene grows"
    _arrive(outcome, action)


def _leave(character: Character, ctx: RuleContext) -> Character:
    ctx.did(Deed.LEAVES)
    return replace(_after_fighting(character), scene=0, left_scene=character.scene * character.fight_copy, out=None)


def leave_scene(outcome: AnyOutcome, action: LeaveScene) -> None:
    def leave(character: Character, ctx: RuleContext) -> Character:
        if character.scene != action.scene:
            raise Needless(f"{character.name} is not in this scene.")
        return _leave(character, ctx)

    _require_open(outcome, action)
    outcome.title = "The scene thins"
    outcome.update_characters(action.targets, leave)


def end_scene(outcome: AnyOutcome, action: EndScene) -> None:
    _require_open(outcome, action, fight=False)
    outcome.title = "The scene breaks up"
    outcome.tell_the_table("Here, /time and party mean everyone in no scene again.")
    outcome.keep(replace(outcome.scene(action.scene), deleted=True))


def start_fight(outcome: AnyOutcome, action: StartFight) -> None:
    scene = outcome.scene(action.scene)
    outcome.keep(replace(scene, deleted=False, begun_by_fight=scene.deleted))
    _require_open(outcome, action, fight=False)
    outcome.keep(replace(outcome.scene(action.scene), round=1))
    outcome.title = "A fight begins"
    if all(character.npc for character in outcome.present(action.targets)):
        outcome.tell_the_table("Players press Join fight on the panel to come in.")
    _arrive(outcome, action)
    for character in outcome.present(action.targets):
        if character.out:
            outcome.context(character).did(Deed(character.out))
        outcome.keep(replace(character, acted=False))


def add_enemies(outcome: AnyOutcome, action: AddEnemies) -> None:
    _require_open(outcome, action, fight=True)
    outcome.title = "More allies join the fight" if action.allies else "More enemies join the fight"
    _arrive(outcome, action)
    if action.hidden:
        for character in outcome.present(action.targets):
            outcome.keep(replace(character, hidden=character.npc))


def join_fight(outcome: AnyOutcome, action: JoinFight) -> None:
    _require_open(outcome, action, fight=True)
    outcome.title = "The party grows"
    _arrive(outcome, action)


def end_fight(outcome: AnyOutcome, action: EndFight) -> None:
    _require_open(outcome, action, fight=True)
    scene = outcome.scene(action.scene)
    outcome.title = f"The fight ends in round {scene.round}"
    outcome.keep(replace(scene, round=0, deleted=scene.begun_by_fight, begun_by_fight=False))
    for character in outcome.present(action.targets):
        sheet = end_the_fighting(outcome.game, character.sheet, outcome.context(character))
        is_prisoner = character.out in ("surrendered", "captured")
        if character.out:
            outcome.context(character).did(Deed(character.out))
        elif character.scene != action.scene:
            outcome.context(character).did(Deed.LEAVES)
        after = replace(_after_fighting(character), sheet=sheet, deleted=character.fight_copy and not is_prisoner)
        if is_prisoner:
            after = replace(after, fight_copy=False)
        elif character.out and character.npc:
            after = replace(after, scene=0)
        # A prisoner who stays in the scene is out of its next fight too, until a GM names them for it.
        stays_out = is_prisoner and character.npc and not scene.begun_by_fight
        outcome.keep(after if stays_out else replace(after, out=None))


def take_out(outcome: AnyOutcome, action: TakeOut) -> None:
    def set_out(character: Character, ctx: RuleContext) -> Character:
        living(character)
        if character.out == action.how:
            raise Needless(f"That changes nothing: {character.name} is out of the fight so already.")
        if character.sheet.state.down and action.how == "fled":
            raise Needless(f"{character.name} is {character.sheet.state}, and cannot flee.")
        ctx.did(Deed(action.how))
        return replace(character, out=action.how)

    outcome.update_characters(action.targets, set_out)


def set_side(outcome: AnyOutcome, action: SetSide) -> None:
    def place(character: Character, ctx: RuleContext) -> Character:
        if character.pattern:
            raise Refusal(f"{character.name} is a pattern, which is on no side. /fight add takes ally: True.")
        if character.side == action.side and not character.out:
            raise Needless(f"That changes nothing: {character.name} is with the {action.side} already.")
        ctx.tell_everyone(f"sides with the {action.side}")
        return replace(character, placed=action.side, out=None)

    outcome.update_characters(action.targets, place)


def done(outcome: AnyOutcome, action: Done) -> None:
    def set_acted(character: Character, ctx: RuleContext) -> Character:
        living(character)
        if character.acted:
            raise Needless(f"{character.name} has acted this round already.")
        ctx.did(Deed.DONE)
        return replace(character, acted=True)

    outcome.update_characters(action.targets, set_acted)
