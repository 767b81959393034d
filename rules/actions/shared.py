"""The actions that every game plays, with their rules."""

from typing import Any

from rules.actions import attack, characters, conditions, damage, rolls, rosters, scenes, set_stats, time, weapons
from rules.core.game import Rule, plays_together

SHARED_RULES: tuple[Rule[Any, Any], ...] = (
    plays_together(damage.Damage, damage.deal_damage),
    plays_together(attack.Attack, attack.attack),
    plays_together(rolls.Check, rolls.check),
    plays_together(conditions.AddCondition, conditions.add_condition),
    plays_together(conditions.RemoveCondition, conditions.remove_condition),
    plays_together(weapons.AddWeapon, weapons.add_weapon),
    plays_together(weapons.RemoveWeapon, weapons.remove_weapon),
    plays_together(time.PassRounds, time.pass_rounds),
    plays_together(time.PassStep, time.pass_step),
    plays_together(time.PassSpan, time.pass_span),
    plays_together(time.PassUntil, time.pass_until),
    plays_together(characters.Create, characters.create),
    plays_together(characters.Delete, characters.delete),
    plays_together(characters.Rename, characters.rename),
    plays_together(characters.Give, characters.give),
    plays_together(characters.Claim, characters.claim),
    plays_together(characters.Hide, characters.hide),
    plays_together(set_stats.SetStats, set_stats.set_stats),
    plays_together(set_stats.SetState, set_stats.set_state),
    plays_together(rosters.ImportRoster, rosters.import_roster),
    plays_together(scenes.StartScene, scenes.start_scene),
    plays_together(scenes.JoinScene, scenes.join_scene),
    plays_together(scenes.LeaveScene, scenes.leave_scene),
    plays_together(scenes.EndScene, scenes.end_scene),
    plays_together(scenes.StartFight, scenes.start_fight),
    plays_together(scenes.AddEnemies, scenes.add_enemies),
    plays_together(scenes.EndFight, scenes.end_fight),
    plays_together(scenes.Done, scenes.done),
)
# For a game that has `owed_rolls`.
RESIST: Rule[Any, Any] = plays_together(rolls.Resist, rolls.resist)
