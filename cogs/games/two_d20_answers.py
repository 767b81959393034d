"""Reroll, Momentum, Defend and /pool, in 2d20."""

from discord import app_commands
from discord.ext import commands

from bot.cards import fight, follow_ups, notices
from bot.cards.asked_rolls import dice_field, focus_field
from bot.changes import answers
from bot.changes.answers import Opening
from bot.changes.perform import dice_for, perform
from bot.features import real_dice
from bot.features.scenes import scene_here
from bot.interactions import options as opt
from bot.interactions.answer import Answer
from bot.interactions.context import Context
from bot.interactions.dispatch import in_campaign, on_button, on_form
from bot.ui import custom_ids
from bot.ui.form import Choice, ChoiceField, Filled, Form, TextField
from rules.actions.pools import SetPools
from rules.core.roll_answers import AnswerKind, Spend
from rules.games.two_d20 import answer_dice
from rules.games.two_d20.momentum import SOAK_FOR_EACH_MOMENTUM
from rules.games.two_d20.sheet import TwoD20, TwoD20Rules
from rules.refusal import Refusal
from rules.text.words import counted

Fields = list[TextField | ChoiceField]
SPENDS = range(1, 7)


class Pools(commands.Cog):
    @app_commands.command(
        description="2d20: see this scene's Momentum and Threat, or set them", extras={"needs": (SetPools,)}
    )
    @app_commands.describe(momentum="A number, or a change such as +2 or -1", threat="GM: a number or a change")
    @in_campaign
    async def pool(
        self, context: Context, momentum: opt.Formula | None = None, threat: opt.Formula | None = None
    ) -> Answer:
        if not context.game.has(SetPools):
            raise Refusal(f"{context.game.title} has no {SetPools.NOUN}.")
        if not context.game.keeps_pools(context.settings):
            raise Refusal("This campaign keeps no pools. A GM turns them on with /campaign set setting: momentum.")
        scene = scene_here(context, "Only a scene has pools. A GM begins one with /scene start or /fight start.")
        if momentum is None and threat is None:
            return Answer(private=notices.done(*fight.pools(context.viewer.scene(scene), context.campaign)))
        return await perform(context, SetPools((), scene.id, momentum, threat))


def _sheet(opening: Opening) -> TwoD20:
    assert isinstance(opening.character.sheet, TwoD20)
    return opening.character.sheet


def _house_rules(context: Context) -> TwoD20Rules:
    assert isinstance(context.settings, TwoD20Rules)
    return context.settings


def _require_fortune(opening: Opening) -> None:
    if not _sheet(opening).fortune:
        raise Refusal(f"A reroll costs 1 Fortune, and {opening.character.name} has none left.")


def _reroll_fields(opening: Opening) -> Fields:
    _require_fortune(opening)
    roll = opening.roll
    dice = [
        Choice(f"The {face}", str(place), "No success" if place in roll.failed else "A success", place in roll.failed)
        for place, face in enumerate(roll.d20s)
    ]
    cost = f"Costs 1 of {_sheet(opening).fortune} Fortune, however many dice."
    return [
        ChoiceField("which", "Dice to reroll", dice, several=True, note=cost),
        TextField("dice", "Rolled", "Real dice: the new faces, such as 3 19. Blank: the bot rolls"),
    ]


def _has_pools(context: Context, opening: Opening) -> bool:
    return opening.action.scene in context.cast.scenes


def _momentum_fields(context: Context, opening: Opening) -> Fields:
    roll, flat = opening.roll, _house_rules(context).momentum == "flat"
    price, has_pools = f"This roll made {roll.surplus} Momentum.", _has_pools(context, opening)
    if has_pools and opening.character.npc:
        price += " More comes from Threat."
    elif has_pools:
        price += " The pool pays the rest, and what it lacks by now is added to Threat."
    spends = [points for points in SPENDS if has_pools or points <= roll.surplus]
    if not spends:
        raise Refusal("That scene is over, with its pools, and the roll has no Momentum of its own to spend.")
    bonus = [Choice(str(it), str(it), f"+{it} damage" if flat else f"+{it}cd") for it in spends]
    penetration = [Choice(str(it), str(it), f"Ignores {it * SOAK_FOR_EACH_MOMENTUM} soak or cover") for it in spends]
    fields: Fields = [
        ChoiceField("bonus damage", "Bonus damage", bonus, "Momentum to spend", required=False, note=price),
        ChoiceField("penetration", "Penetration", penetration, "Momentum to spend", required=False),
    ]
    if roll.blanks:
        blanks = [Choice("1", "1", f"Rerolls {counted(roll.blanks, 'blank') if roll.blanks_known else 'the blanks'}")]
        fields.append(ChoiceField("reroll damage", "Reroll damage", blanks, "Momentum to spend", required=False))
    return [*fields, TextField("dice", "Dice", "Real dice: the new dice's total, as 3, 1 effect. Blank: the bot rolls")]


def _defence_fields(context: Context, opening: Opening) -> Fields:
    sheet = _sheet(opening)
    score = TextField("score", "Score", "What they defend with", required=True, value=str(sheet.defence_score or ""))
    return [score, focus_field(sheet.defence_focus), dice_field(context.campaign)]


@on_button(custom_ids.AnswerRoll)
async def open_answer(context: Context, press: custom_ids.AnswerRoll) -> Answer:
    opening, *others = openings = await answers.openings(context, press.change_number, press.kind, press.character)
    if others:
        return Answer(
            private=follow_ups.choose_answerer(press, context.viewer.visible(it.character for it in openings))
        )
    match press.kind:
        case AnswerKind.REROLL:
            fields = _reroll_fields(opening)
        case AnswerKind.MOMENTUM:
            fields = _momentum_fields(context, opening)
        case AnswerKind.DEFEND:
            fields = _defence_fields(context, opening)
    form = custom_ids.AnswerForm(press.campaign, press.change_number, press.kind, opening.character.id)
    return Answer(form=Form(f"{press.kind.capitalize()}: {opening.character.name}", form, fields))


@on_form(custom_ids.AnswerForm)
async def send_answer(context: Context, press: custom_ids.AnswerForm, form: Filled) -> Answer:
    opening, *_ = await answers.openings(context, press.change_number, press.kind, press.character)
    by = opening.character.id
    if press.kind is AnswerKind.DEFEND:
        dice, d20s = real_dice.from_form(context, form.text("dice"))
        if (score := form.number("score")) is None:
            raise Refusal("A defence needs a score.")
        return await answers.give(
            context, opening, answer_dice.defence(by, score, form.number("focus"), d20s, dice), dice
        )
    dice = dice_for(context, form.text("dice"))
    if press.kind is AnswerKind.REROLL:
        _require_fortune(opening)
        return await answers.give(context, opening, answer_dice.reroll(by, opening.roll, form.ids("which"), dice), dice)
    bonus, penetration = form.number("bonus damage") or 0, form.number("penetration") or 0
    spend = Spend(by, bonus, penetration, bool(form.text("reroll damage")))
    if spend.cost > opening.roll.surplus and not _has_pools(context, opening):
        raise Refusal(
            f"That costs {spend.cost} Momentum. With no pools there is only the roll's own: {opening.roll.surplus}."
        )
    return await answers.give(
        context, opening, answer_dice.with_dice(spend, opening.roll, _house_rules(context), dice), dice
    )
