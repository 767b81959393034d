"""New enemy, the button of /bestiary, and its form."""

from bot.cards import bestiary, notices
from bot.changes.perform import dice_for, perform
from bot.features.scenes import newcomers
from bot.interactions.answer import Answer
from bot.interactions.context import Context
from bot.interactions.dispatch import on_button, on_form
from bot.ui import custom_ids
from bot.ui.form import Filled
from rules.actions.characters import Create
from rules.actions.weapons import how_it_was_read
from rules.rosters.planning import Planner
from rules.rosters.stat_blocks import pattern_from


@on_button(custom_ids.NewEnemy)
async def ask_for_enemy(context: Context, press: custom_ids.NewEnemy) -> Answer:
    context.require_gm("add to the bestiary")
    return Answer(form=bestiary.enemy_form(context.campaign))


@on_form(custom_ids.EnemyForm)
async def add_enemy(context: Context, press: custom_ids.EnemyForm, form: Filled) -> Answer:
    context.require_gm("add to the bestiary")
    game, made = context.game, newcomers(context, dice := dice_for(context))
    planner = Planner(game, context.settings, context.cast, made, context.backstage)
    name, stats, weapons = (form.text(key) or "" for key in ("name", "stats", "weapons"))
    pattern = pattern_from(game, planner, name, stats, weapons)
    action, another = Create((pattern.id,), tuple(made.lines)), bestiary.new_enemy_button(context.campaign)
    answer = await perform(context, action, dice=dice, new=[pattern], buttons=[another])
    if lines := [line for weapon in pattern.sheet.weapons for line in how_it_was_read(weapon)]:
        answer.private_afterwards = notices.done(f"The weapons of {pattern.name}", *lines)
    return answer
