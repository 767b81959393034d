"""The panel's buttons and forms: Attack, Damage, Heal, Done, Remind and Numbers."""

from bot.cards import fight as cards
from bot.cards import notices
from bot.changes import audience
from bot.changes.perform import perform
from bot.features import offers, real_dice
from bot.features.scenes import fight_pressed, scene_of_roll, scene_pressed
from bot.interactions.answer import Answer
from bot.interactions.context import Context
from bot.interactions.dispatch import on_button, on_form
from bot.ui import custom_ids
from bot.ui.card import Button, Card
from bot.ui.form import Filled
from rules.actions.attack import Attack, Swing
from rules.actions.damage import Damage
from rules.actions.healing import Heal
from rules.actions.scenes import Done
from rules.core.character import Character
from rules.refusal import MomentPassed, Refusal


def _living_here(context: Context, press: custom_ids.InScene) -> list[Character]:
    return [who for who in context.here(scene_pressed(context, press)) if not who.sheet.dead]


def _own(context: Context, characters: list[Character]) -> list[Character]:
    """Return whom the caller acts for: a GM's NPCs first, then those yet to act, then the current one."""
    current = context.cast.character_of(context.request.user)
    own = [who for who in characters if context.gm or context.owns(who)]
    if not own:
        raise Refusal("You have no living character here. A GM brings one in with /scene add.")
    return sorted(own, key=lambda who: (who.npc != context.gm, who.acted, who != current))


def _chosen(context: Context, form: Filled, key: str) -> tuple[int, ...]:
    if not (ids := form.ids(key)):
        raise MomentPassed
    return tuple(context.character(id_).id for id_ in ids)


def _why_no_attack(context: Context, own: list[Character]) -> Answer:
    able = [who for who in own if who.sheet.can_attack]
    if not able and context.gm:
        raise Refusal("Nobody here can attack: each is down or owes a roll.")
    if not able:
        why = "owes a roll first" if own[0].sheet.owed_change_numbers() else f"is {own[0].sheet.state}"
        raise Refusal(f"{own[0].name} {why}, and cannot attack. /status shows what they can do.")
    card = notices.warning("", f"{able[0].name} has no weapon yet. Save one here or with /weapon add, or use Damage.")
    return Answer(
        private=card._replace(buttons=[Button("Add weapon", custom_ids.NewWeapon(context.campaign.id, able[0].id))])
    )


@on_button(custom_ids.Attack)
async def open_attack(context: Context, press: custom_ids.Attack) -> Answer:
    here = _living_here(context, press)
    own = _own(context, here)
    if not (attackers := [who for who in own if who.sheet.can_attack and who.sheet.weapons]):
        return _why_no_attack(context, own)
    targets = [who for who in here if (context.gm or who.npc) and [who] != attackers]
    if not targets:
        raise Refusal("There is nobody here to attack. A GM brings enemies in with /fight start or /fight add.")
    targets.sort(key=lambda who: (who.sheet.state.down, who.npc == attackers[0].npc, who.acted))
    form = custom_ids.AttackForm(press.campaign, press.scene)
    visible = context.viewer.visible
    return Answer(
        form=cards.attack_form(form, visible(attackers), visible(targets), context.campaign, several=context.gm)
    )


@on_form(custom_ids.AttackForm)
async def attack(context: Context, press: custom_ids.AttackForm, form: Filled) -> Answer:
    scene_pressed(context, press)
    weapons = (value.partition(":")[2] for value in form.all("attack"))
    swings = tuple(map(Swing, _chosen(context, form, "attack"), weapons))
    targets = _chosen(context, form, "target")
    tests = sum(
        weapon.name == swing.weapon and weapon.score is not None
        for swing in swings
        for weapon in context.character(swing.by).sheet.weapons
    )
    dice, d20s = real_dice.from_form(context, form.text("dice"), tests)
    scene = scene_of_roll(context, (swing.by for swing in swings), targets)
    action = Attack(targets, swings, form.number("difficulty"), d20s, form.text("bonus"), scene=scene)
    return await perform(context, action, dice=dice)


@on_button(custom_ids.Amount)
async def open_amount(context: Context, press: custom_ids.Amount) -> Answer:
    targets = _living_here(context, press)
    if press.character:
        character = context.character(press.character)
        targets = [character, *(who for who in targets if who != character)]
    if press.what == "heal":
        targets = sorted((who for who in targets if context.gm or not who.npc), key=lambda who: who.npc)
    else:
        targets = [who for who in targets if context.gm or who.npc or context.owns(who)]
        targets.sort(key=lambda who: who.sheet.state.down)
    if not targets:
        raise Refusal(f"There is nobody here for you to {press.what}.")
    form = custom_ids.AmountForm(press.campaign, press.scene, press.what)
    return Answer(form=cards.amount_form(form, context.viewer.visible(targets), press.character, context.campaign))


@on_form(custom_ids.AmountForm)
async def amount(context: Context, press: custom_ids.AmountForm, form: Filled) -> Answer:
    targets, amount = _chosen(context, form, "target"), form.text("amount") or ""
    if press.what == "heal":
        return await offers.heal_or_offer(context, Heal(targets, amount, form.text("kind")))
    return await perform(context, Damage(targets, amount, effects=form.number("effects")))


@on_button(custom_ids.Done)
async def open_done(context: Context, press: custom_ids.Done) -> Answer:
    fight_pressed(context, press)
    waiting = list(filter(cards.yet_to_act, context.viewer.visible(_own(context, _living_here(context, press)))))
    if not waiting:
        raise Refusal("None of your characters is waiting to act this round.")
    if len(waiting) == 1:
        return await perform(context, Done((waiting[0].id,)))
    return Answer(form=cards.done_form(custom_ids.DoneForm(press.campaign, press.scene), waiting))


@on_form(custom_ids.DoneForm)
async def done(context: Context, press: custom_ids.DoneForm, form: Filled) -> Answer:
    fight_pressed(context, press)
    return await perform(context, Done(_chosen(context, form, "who")))


@on_button(custom_ids.Remind)
async def remind(context: Context, press: custom_ids.Remind) -> Answer:
    context.require_gm("remind the table")
    players = [who for who in context.here(fight_pressed(context, press)) if not who.npc]
    waiting = list(filter(cards.yet_to_act, context.onlooker.visible(players)))
    owing = context.onlooker.visible(who for who in players if who.sheet.owed_change_numbers())
    if not (waiting or owing):
        raise Refusal("No player has yet to act or owes a roll.")
    pings = audience.owners(context.character(who.id) for who in [*waiting, *owing])
    return Answer(public=cards.reminder(waiting, owing, context.campaign, press.scene)._replace(pings=pings))


@on_button(custom_ids.Numbers)
async def numbers(context: Context, press: custom_ids.Numbers) -> Answer:
    context.require_gm("see the whole fight's numbers")
    scene = fight_pressed(context, press)
    members = context.viewer.visible(context.here(scene))
    return Answer(private=Card(cards.overview(context.viewer.scene(scene), members, context.campaign, in_full=True)))
