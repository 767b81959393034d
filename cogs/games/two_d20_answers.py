"""Reroll, Momentum and Defend, in 2d20."""

from typing import cast

from bot.cards import follow_ups
from bot.cards.asked_rolls import dice_field, focus_field
from bot.changes import answers, open_answers
from bot.changes.open_answers import Opening
from bot.changes.perform import dice_for
from bot.features import real_dice
from bot.interactions.answer import Answer
from bot.interactions.context import Context
from bot.interactions.dispatch import on_button, on_form
from bot.ui import custom_ids
from bot.ui.form import Choice, ChoiceField, Filled, Form, TextField
from rules.core.character import Character
from rules.core.roll_answers import AnswerKind, RollAnswer, Spend, Terms
from rules.games.two_d20 import answer_dice, answer_prices
from rules.games.two_d20.momentum import SOAK_FOR_EACH_MOMENTUM, price_of_dice
from rules.games.two_d20.sheet import TwoD20, TwoD20Rules
from rules.refusal import Refusal
from rules.text.words import counted, listed

Fields = list[TextField | ChoiceField]
SPENDS = range(1, 7)


def _giver(opening: Opening) -> Character[TwoD20]:
    return cast(Character[TwoD20], opening.character)


def _house_rules(context: Context, rule: str = "") -> TwoD20Rules:
    """Return today's house rules, with the `rule` for Momentum that a form was drawn by."""
    assert isinstance(context.settings, TwoD20Rules)
    return context.settings.changed("momentum", rule) if rule else context.settings


def _reroll_fields(opening: Opening) -> Fields:
    roll = opening.roll
    dice = [
        Choice(f"The {face}", str(place), "No success" if place in roll.failed else "A success", place in roll.failed)
        for place, face in enumerate(roll.d20s)
    ]
    cost = f"Costs 1 of {_giver(opening).sheet.fortune} Fortune, however many dice."
    return [
        ChoiceField("which", "Dice to reroll", dice, several=True, note=cost),
        TextField("dice", "Rolled", "Real dice: the new faces, such as 3 19. Blank: the bot rolls"),
    ]


def _what_there_is(opening: Opening) -> str:
    """Say what a spend would come out of. Only a GM answers for an NPC, so its Threat can be shown."""
    spare, pools, _ = means = opening.means
    own = f"This roll has {spare} Momentum of its own. " if spare else ""
    if not pools:
        return own
    if opening.character.npc:
        return f"{own}Threat is {pools.threat}."
    return f"{own}The pool has {pools.momentum}. Adding to Threat buys up to {answer_prices.credit(means)} more."


def _momentum_fields(opening: Opening, flat: bool) -> Fields:
    roll = opening.roll
    spends = [points for points in SPENDS if answer_prices.can_afford(points, _giver(opening), opening.means)]
    bonus = [Choice(str(it), str(it), f"+{it} damage" if flat else f"+{it}cd") for it in spends]
    penetration = [Choice(str(it), str(it), f"Ignores {it * SOAK_FOR_EACH_MOMENTUM} soak or cover") for it in spends]
    note = _what_there_is(opening).strip()
    fields: Fields = [
        ChoiceField("bonus damage", "Bonus damage", bonus, "Momentum to spend", required=False, note=note),
        ChoiceField("penetration", "Penetration", penetration, "Momentum to spend", required=False),
    ]
    if roll.blanks:
        blanks = [Choice("1", "1", f"Rerolls {counted(roll.blanks, 'blank') if roll.blanks_known else 'the blanks'}")]
        fields.append(ChoiceField("reroll damage", "Reroll damage", blanks, "Momentum to spend", required=False))
    return [
        *fields,
        TextField("dice", "Dice", "Real dice: the total of the new dice, such as 3, 1 effect. Blank: the bot rolls"),
    ]


def _defence_fields(context: Context, opening: Opening, flat: bool) -> Fields:
    sheet, dice = _giver(opening).sheet, dice_field(context.campaign)
    score = TextField("score", "Score", "What they defend with", required=True, value=str(sheet.defence_score or ""))
    if pools := opening.means.pools:
        prices = listed((str(price_of_dice(number, flat)) for number in (3, 4, 5)), "or")
        there = f"Threat is {pools.threat}."
        if not opening.character.npc:
            there = f"The pool has {pools.momentum}. Any cost beyond that is added to Threat."
        dice = dice._replace(note=f"3, 4 or 5 dice cost {prices}. {there}")
    return [score, focus_field(sheet.defence_focus), dice]


@on_button(custom_ids.AnswerRoll)
async def open_answer(context: Context, press: custom_ids.AnswerRoll) -> Answer:
    change = await context.history.numbered(press.change_number, inputs=True)
    opening, *others = openings = await open_answers.openings(context, change, press.kind, press.character)
    if others:
        return Answer(
            private=follow_ups.choose_answerer(press, context.viewer.visible(it.character for it in openings))
        )
    rule = _house_rules(context).momentum
    match press.kind:
        case AnswerKind.REROLL:
            fields = _reroll_fields(opening)
        case AnswerKind.MOMENTUM:
            fields = _momentum_fields(opening, rule == "flat")
        case AnswerKind.DEFEND:
            fields = _defence_fields(context, opening, rule == "flat")
    form = custom_ids.AnswerForm(press.campaign, press.change_number, press.kind, opening.character.id, rule)
    return Answer(form=Form(f"{press.kind.capitalize()}: {opening.character.name}", form, fields))


@on_form(custom_ids.AnswerForm)
async def send_answer(context: Context, press: custom_ids.AnswerForm, form: Filled) -> Answer:
    rules, change = _house_rules(context, press.rule), await context.history.numbered(press.change_number, inputs=True)
    opening, *_ = await open_answers.openings(context, change, press.kind, press.character, rules)
    by, pools = opening.character.id, opening.means.pools
    terms = Terms(pools.id if pools else 0, rules.momentum == "flat")
    answer: RollAnswer
    if press.kind is AnswerKind.DEFEND:
        dice, d20s = real_dice.from_form(context, form.text("dice"))
        if (score := form.number("score")) is None:
            raise Refusal("A defence needs a score.")
        answer = answer_dice.defence(by, score, form.number("focus"), d20s, dice)
    elif press.kind is AnswerKind.REROLL:
        dice = dice_for(context, form.text("dice"))
        answer = answer_dice.reroll(by, opening.roll, form.ids("which"), dice)
    else:
        dice = dice_for(context, form.text("dice"))
        bonus, penetration = form.number("bonus damage") or 0, form.number("penetration") or 0
        spend = Spend(bonus, penetration, bool(form.text("reroll damage")), by=by)
        answer_prices.require_affordable(spend.cost, _giver(opening), opening.means)
        answer = answer_dice.with_dice(spend, opening.roll, terms.flat, dice)
    return await answers.give(context, opening, answer, terms, dice)
