"""The demo's suggestions. Each comes under the last one's result, so that nobody has to scroll."""

from collections.abc import Sequence

from bot.cards import fight, follow_ups, tracks
from bot.startup.demo_fights import NEWCOMER, PLAYER
from bot.startup.demo_steps import (
    AnswerTheRoll,
    EnemiesStrikeBack,
    Prompt,
    ReadTheChronicle,
    RollWhenAsked,
    Step,
    Strike,
    WeighTheFight,
)
from bot.startup.demo_table import Table
from bot.ui import markdown
from bot.ui.card import Button, Card
from bot.visibility import Viewer
from data.campaigns import Campaign

# Only a first step may type a command: its card would push an earlier result out of view.
STEPS: dict[str, list[Step]] = {
    "2d20": [WeighTheFight("3 Thugs"), Strike(), AnswerTheRoll(), EnemiesStrikeBack()],
    "vim": [
        RollWhenAsked(
            "Press **Roll mine**, set **Score** to **40** and **Submit**.",
            roll="test",
            difficulty=18,
            damage="2d6",
            note="the floor gives way",
        ),
        Strike(),
        EnemiesStrikeBack(),
        ReadTheChronicle(),
    ],
    "souls": [
        RollWhenAsked("Press **Roll mine**.", roll="stress check", note="the husk wears a face you know"),
        Strike(),
        EnemiesStrikeBack(),
        ReadTheChronicle(),
    ],
}
# Sets the tour's cards apart from the bot's own.
PURPLE = 0xB07CF0


class Tour:
    def __init__(self, table: Table) -> None:
        self._table, self._steps = table, STEPS[table.rules]
        self._at = 0

    async def begin(self) -> None:
        await self._table.play_the_story()
        campaign = await self._table.campaign()
        assert campaign
        story, style = self._table.fight, campaign.settings.tracks
        veteran = (await self._table.cast(campaign)).named(story.veteran)
        assert veteran
        welcome = f"Welcome! You are the GM, and you also play {story.hero}. {story.veteran} is hurt already:"
        await self._prompt(campaign, [welcome, *tracks.tracks(veteran.sheet, style)])

    async def move_on(self) -> None:
        """Post the next suggestion if the last one has been carried out."""
        campaign = await self._table.campaign()
        if campaign and self._at < len(self._steps) and await self._steps[self._at].is_done(self._table, campaign):
            self._at += 1
            await self._prompt(campaign)

    async def _prompt(self, campaign: Campaign, greeting: Sequence[str] = ()) -> None:
        """Post the first remaining step that can be taken, or else the farewell."""
        for step in self._steps[self._at :]:
            if prompt := await step.begin(self._table, campaign):
                prompt = prompt._replace(title=f"{self._at + 1} of {len(self._steps)}: {prompt.title}")
                break
            self._at += 1
        else:
            prompt = await self._farewell(campaign)
        embed = markdown.embed(prompt.title, markdown.paragraphs(list(greeting), [prompt.text]), PURPLE)
        await self._table.post(Card(embed, prompt.buttons))

    async def _farewell(self, campaign: Campaign) -> Prompt:
        """Return the last card, with the GM's next steps, since the panel has scrolled away by now."""
        cast, onlooker = await self._table.cast(campaign), Viewer(campaign.settings)
        buttons: list[Button] = []
        if (scene := cast.scene_in(self._table.channel.id)) and scene.round:
            for who in onlooker.visible(cast.members(scene)):
                buttons += filter(follow_ups.is_owed_roll, follow_ups.buttons(campaign, who, named=True))
            enemies_attack, next_round, _ = fight.gm_steps(onlooker.scene(scene), campaign)
            buttons = buttons or [next_round]  # a round waits for owed rolls
            buttons += [enemies_attack] if await self._table.enemies_yet_to_act(campaign) else []
        text = (
            "For commands, type `/help` and pick it from the list. "
            f"**Viewing as**, at the top, makes you {PLAYER} ({self._table.fight.veteran}) or {NEWCOMER}."
        )
        return Prompt("Now play on", text, buttons)
