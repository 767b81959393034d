"""The actions that every game has, with their rules."""

from typing import Any

from rules.actions import (
    asked_rolls,
    attack,
    characters,
    conditions,
    damage,
    fights,
    retiring,
    rolls,
    rosters,
    scenes,
    set_stats,
    time,
    weapons,
)
from rules.core.game import Rule, outcome_rule

SHARED_RULES: tuple[Rule[Any, Any], ...] = (
    outcome_rule(damage.Damage, damage.deal_damage),
    outcome_rule(attack.Attack, attack.attack),
    outcome_rule(rolls.Check, rolls.check),
    outcome_rule(asked_rolls.AskForRoll, asked_rolls.ask_for_roll),
    outcome_rule(conditions.AddCondition, conditions.add_condition),
    outcome_rule(conditions.RemoveCondition, conditions.remove_condition),
    outcome_rule(weapons.AddWeapon, weapons.add_weapon),
    outcome_rule(weapons.RemoveWeapon, weapons.remove_weapon),
    outcome_rule(time.PassRounds, time.pass_rounds),
    outcome_rule(time.PassStep, time.pass_step),
    outcome_rule(time.PassSpan, time.pass_span),
    outcome_rule(time.PassUntil, time.pass_until),
    outcome_rule(characters.Create, characters.create),
    outcome_rule(characters.Delete, characters.delete),
    outcome_rule(characters.Rename, characters.rename),
    outcome_rule(characters.Give, characters.give),
    outcome_rule(characters.Claim, characters.claim),
    outcome_rule(characters.Hide, characters.hide),
    outcome_rule(retiring.Retire, retiring.retire),
    outcome_rule(retiring.MoveAway, retiring.move_away),
    outcome_rule(retiring.Arrive, retiring.arrive),
    outcome_rule(set_stats.SetStats, set_stats.set_stats),
    outcome_rule(set_stats.SetState, set_stats.set_state),
    outcome_rule(rosters.ImportRoster, rosters.import_roster),
    outcome_rule(scenes.StartScene, scenes.start_scene),
    outcome_rule(scenes.JoinScene, scenes.join_scene),
    outcome_rule(scenes.LeaveScene, scenes.leave_scene),
    outcome_rule(scenes.EndScene, scenes.end_scene),
    outcome_rule(fights.StartFight, fights.start_fight),
    outcome_rule(fights.AddEnemies, fights.add_enemies),
    outcome_rule(fights.JoinFight, fights.join_fight),
    outcome_rule(fights.EndFight, fights.end_fight),
    outcome_rule(fights.Done, fights.done),
    outcome_rule(fights.TakeOut, fights.take_out),
    outcome_rule(fights.SetSide, fights.set_side),
)
# For a game that has `owed_rolls`.
RESIST: Rule[Any, Any] = outcome_rule(rolls.Resist, rolls.resist)
