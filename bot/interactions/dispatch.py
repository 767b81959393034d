"""The one path from a command, button or form to its handler, and from there to an answer or an apology."""

import logging
import math
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from discord import app_commands

from bot.cards import desk, fight, notices
from bot.cards.campaign import choice_of_game
from bot.interactions.context import Context, comes_from_desk, locked_context
from bot.interactions.open_forms import OpenForm
from bot.interactions.reply import Later, Reply
from bot.interactions.request import Interaction, Request
from bot.interactions.responder import Expired, Responder
from bot.jobs import Restarting
from bot.live.board_updater import draw_panel
from bot.ui import custom_ids
from bot.ui.card import Button, Card
from bot.ui.form import Filled, opening_of, without_opening
from data import boards
from data.database import AlreadyApplied, WriteFailed
from rules.refusal import MomentPassed, NoCampaign, Refusal
from rules.text.words import counted

log = logging.getLogger(__name__)

Cog = TypeVar("Cog")
Options = ParamSpec("Options")
Pressed = TypeVar("Pressed", bound=custom_ids.CustomId)
InCampaign = TypeVar("InCampaign", bound=custom_ids.InCampaign)
Command = Callable[Concatenate[Cog, Interaction, Options], Coroutine[Any, Any, None]]
Result = Awaitable[Reply | Later]
DeskStep = Callable[[Context, Reply], Awaitable[None]]
Subcommands = dict[str, app_commands.Command[Any, ..., None]]  # by the shared group that each one joins

HANDLERS: dict[type[custom_ids.CustomId], Callable[[Request, Any], Awaitable[Reply]]] = {}
_DESK_STEPS: list[DeskStep] = []


async def handle_interaction(interaction: Interaction, work: Callable[[Request], Awaitable[Reply]]) -> None:
    services = interaction.client.services
    if not services.arrivals.admit(interaction):
        return
    responder, request = Responder(interaction), None
    try:
        if services.arrivals.closed:
            raise Restarting
        request = Request(interaction, responder)
        await responder.begin()
        await services.upkeep.heard_from(request.server)
        await _throttle(request)
        reply = await work(request)
    except (Expired, AlreadyApplied) as reason:
        log.warning("Interaction %s was not applied: %s", interaction.id, type(reason).__name__)
        return
    except Refusal as refusal:
        if isinstance(refusal, NoCampaign) and request and request.may_start_a_campaign:
            reply = Reply(private=choice_of_game())
        else:
            reply = _refused(interaction, notices.refusal(refusal))
    except WriteFailed as error:
        log.error("Could not write to the database: %s", error)
        reply = Reply(private=notices.write_failed(error))
    except Exception:
        log.exception("Interaction %s failed", interaction.id)
        reply = Reply(private=notices.apology(saved=bool(request and request.saved)))
    finally:
        responder.close()
    await responder.send(reply)
    for step in request.afterwards if request else ():
        await step()
    responder.release()


def _refused(interaction: Interaction, card: Card) -> Reply:
    """Return a refusal as an answer. That of a form offers to open it again."""
    forms, opening = interaction.client.services.forms, opening_of(interaction.custom_id or "")
    if opening and (opened := forms.find(opening, str(interaction.user.id))):
        forms.keep_values(opened, Filled(interaction.data or {}))
        correct = Button("Correct it", custom_ids.CorrectForm(opened.campaign, opening))
        card = card._replace(buttons=[*card.buttons, correct])
        if comes_from_desk(interaction):  # so that the corrected form is sent from the desk too
            card = desk.marked(card, opened.campaign)
    return Reply(private=card)


async def _throttle(request: Request) -> None:
    if request.manages_server or not (wait := request.services.throttle.wait_for((request.server, request.user))):
        return
    server = await request.store.server(request.server, keep=False)
    if not any(map(request.is_gm, server.campaigns.values())):
        raise Refusal(
            f"That is a lot of commands at once, so nothing changed. Wait {counted(math.ceil(wait), 'second')}."
        )


async def _in_campaign(request: Request, campaign: int | None, handler: Callable[[Context], Result]) -> Reply:
    """Run the handler under the server's lock, and whatever it leaves for `Later` outside it."""
    async with locked_context(request, campaign) as context:
        if context.gm and context.campaign.id in request.services.live.untold:
            request.afterwards.append(partial(_tell_of_board_trouble, request, context.campaign.id))
        result = await handler(context)
    reply = result if isinstance(result, Reply) else await result()
    if reply.form:
        form = reply.form._replace(from_desk=context.on_desk)
        reply.form = request.services.forms.open(OpenForm(form, context.campaign.id, request.user, context.gm))
    return reply


async def _tell_of_board_trouble(request: Request, campaign: int) -> None:
    """Tell a GM that the board has stopped. Discord allows a private message only after their command."""
    if trouble := request.services.live.untold.pop(campaign, None):
        try:
            await request.db.write(boards.note_told, campaign)
        except WriteFailed as error:
            log.error("Could not write to the database: %s", error)  # so they are told once more after a restart
        await request.responder.tell_privately(notices.board_trouble(trouble))


def in_server(command: Callable[Concatenate[Cog, Request, Options], Awaitable[Reply]]) -> Command[Cog, Options]:
    """Wrap a command that needs no campaign. It takes `request.lock` itself if it reads and then saves."""

    @wraps(command)
    async def handler(cog: Cog, interaction: Interaction, /, *args: Options.args, **options: Options.kwargs) -> None:
        await handle_interaction(interaction, lambda request: command(cog, request, *args, **options))

    return handler


def in_campaign(command: Callable[Concatenate[Cog, Context, Options], Result]) -> Command[Cog, Options]:
    """Wrap a command that runs in this channel's campaign."""

    @wraps(command)
    async def method(cog: Cog, request: Request, /, *args: Options.args, **options: Options.kwargs) -> Reply:
        return await _in_campaign(request, None, lambda context: command(cog, context, *args, **options))

    return in_server(method)


def subcommand(
    command: Callable[Concatenate[Context, Options], Result],
) -> Callable[Concatenate[Interaction, Options], Coroutine[Any, Any, None]]:
    """Do what `in_campaign` does, for a command that is no cog's method."""

    @wraps(command)
    async def handler(interaction: Interaction, /, *args: Options.args, **options: Options.kwargs) -> None:
        work = partial(_in_campaign, campaign=None, handler=lambda context: command(context, *args, **options))
        await handle_interaction(interaction, work)

    return handler


def on_server_button(kind: type[Pressed]) -> Callable[[Callable[[Request, Pressed], Awaitable[Reply]]], None]:
    return partial(HANDLERS.__setitem__, kind)


def on_button(kind: type[InCampaign]) -> Callable[[Callable[[Context, InCampaign], Result]], None]:
    """Register a button's handler. A button holds no state, so the handler checks everything again."""

    def register(handler: Callable[[Context, InCampaign], Result]) -> None:
        async def pressed(request: Request, press: InCampaign) -> Reply:
            async def handle(context: Context) -> Reply | Later:
                _refuse_if_another_campaign_plays_here(context)
                if context.backstage and isinstance(press, custom_ids.InScene):  # the desk may have moved on since
                    context.scene = context.cast.scenes.get(press.scene, context.scene)
                result = await handler(context, press)
                if isinstance(result, Reply):
                    is_redrawn = bool(result.in_place) or fight.is_panel(request.interaction.message)
                    result.spends_button = press.ONCE and request.saved and not is_redrawn
                    if context.on_desk:
                        for step in _DESK_STEPS:
                            await step(context, result)
                    else:
                        _redraw_pressed(context, result)
                return result

            return await _in_campaign(request, press.campaign, handle)

        HANDLERS[kind] = pressed

    return register


def _refuse_if_another_campaign_plays_here(context: Context) -> None:
    """Refuse a press on a public card that its campaign has left behind. A private one works anywhere."""
    link = context.server.link_for(context.request.channel)
    if context.request.on_public_card and link and link.campaign != context.campaign.id:
        old, new = context.campaign.name, context.server.campaigns[link.campaign].name
        raise Refusal(f"That card belongs to {old}, and this channel now plays {new}. Go to a channel of {old}.")


def on_form(kind: type[InCampaign]) -> Callable[[Callable[[Context, InCampaign, Filled], Result]], None]:
    def register(handler: Callable[[Context, InCampaign, Filled], Result]) -> None:
        on_button(kind)(lambda context, press: handler(context, press, Filled(context.request.interaction.data or {})))

    return register


def after_desk_press(step: DeskStep) -> None:
    """Register what is done to the answer of any press on a card of the desk."""
    _DESK_STEPS[:] = [step]  # each bot of a process runs the cogs again


def _redraw_pressed(context: Context, reply: Reply) -> None:
    """Redraw the pressed message where nothing else would show that the press worked.

    Where the bot may not post, this is also the only way to edit a panel.
    """
    request, message = context.request, context.request.interaction.message
    if reply.form or reply.in_place or reply.panel or (request.responder.may_post and not reply.shows_nothing_here):
        return
    scene = context.cast.scene_in(request.channel.id)
    if scene and scene.round and fight.is_panel(message):
        reply.in_place = draw_panel(context.campaign, context.cast, scene)
    elif reply.shows_nothing_here and request.on_private_card:
        reply.in_place = notices.done("Done")


def require_every_handler() -> None:
    handled = {*HANDLERS, custom_ids.Pick}
    if unhandled := [kind.__name__ for kind in custom_ids.BY_VERB.values() if kind not in handled]:
        raise TypeError(f"No cog handles {', '.join(unhandled)}")


async def dispatch_press(interaction: Interaction) -> None:
    """Send a button press or a form to its handler, even one from before a restart."""

    async def work(request: Request) -> Reply:
        press = custom_ids.parse(without_opening(interaction.custom_id or ""))
        if isinstance(press, custom_ids.Pick):
            press = custom_ids.parse(next(iter(cast(dict[str, Any], interaction.data).get("values", ())), ""))
        if not press or isinstance(press, custom_ids.Pick):
            raise MomentPassed
        return await HANDLERS[type(press)](request, press)

    await handle_interaction(interaction, work)
