"""The demo's three suggestions. Each is repeated under the last one's answer, so that nobody has to scroll."""

from collections.abc import Callable

import discord

from bot.cards import follow_ups, tracks
from bot.client import Woundkeeper
from bot.interactions.services import BaseBot
from bot.startup.demo_fights import Fight
from bot.ui import custom_ids, markdown
from bot.ui.card import Button, Card, primary
from bot.ui.form import without_opening
from bot.visibility import Viewer

TYPING = (
    "Now play on. To type, enter `/help`, pick it from the list that opens, and send it. A command's options each "
    "get their own box. At the top, **Viewing as** switches to a player."
)


class DemoBot(Woundkeeper):
    next_cards: dict[str, Card]  # by the custom id that earns each one
    after_each_answer: Callable[[], None] | None = None

    async def begin_tour(self, server: int, channel: int, fight: Fight) -> None:
        """Post the tour's first card, with the buttons that the bot's own cards carry."""
        store = self.services.store
        [campaign] = (await store.server(server, keep=False)).campaigns.values()
        cast = (await store.campaign_state(campaign, keep=False)).cast
        [scene] = cast.scenes
        [fallen] = Viewer(campaign.settings).visible(filter(None, [cast.named(fight.fallen)]))
        assert fallen.sheet
        comeback = follow_ups.buttons(campaign, fallen)[0]
        assert isinstance(comeback.press, custom_ids.Press)
        chronicle = custom_ids.ShowChronicle(campaign.id, fallen.id)
        odds = "".join(f": {line}" for line in tracks.owed(fallen.sheet, campaign)[1:])
        steps = [
            f"Press **Attack**, pick **{fight.standing}** as Target, then **Submit**.",
            f"Press **{comeback.label}**. {fight.second_step}{odds}.",
            f"Press **Chronicle** for {fight.fallen}'s story.",
        ]
        self.next_cards = {
            custom_ids.AttackForm(campaign.id, scene).custom_id: Card(markdown.embed("", [steps[1]]), [comeback]),
            comeback.press.custom_id: Card(markdown.embed("", [steps[2]]), [primary("Chronicle", chronicle)]),
            chronicle.custom_id: Card(markdown.embed("", [TYPING])),
        }
        welcome = Card(
            markdown.embed("You are the GM. Try three things", (f"{at}. {step}" for at, step in enumerate(steps, 1))),
            [primary("Attack", custom_ids.Attack(campaign.id, scene)), comeback, Button("Chronicle", chronicle)],
        )
        await self.get_partial_messageable(channel).send(**welcome.as_message())

    async def on_interaction(self, interaction: discord.Interaction[BaseBot]) -> None:
        await super().on_interaction(interaction)
        if interaction.custom_id and (card := self.next_cards.pop(without_opening(interaction.custom_id), None)):
            await self.get_partial_messageable(interaction.channel_id or 0).send(**card.as_message())
        await self.on_app_command_completion()

    async def on_app_command_completion(self, *_: object) -> None:
        if self.after_each_answer:
            self.after_each_answer()
