"""Whatever GMs and players do, in whatever order, the bot keeps its promises after each step."""

import re
from random import Random

import pytest
from discord import app_commands
from hypothesis import settings

from tests.crossings import templates
from tests.crossings.author import Author
from tests.crossings.button_effects import check_button
from tests.crossings.faults import Faults
from tests.crossings.forgetting import Forgetting
from tests.crossings.headlines import check_headlines, check_tracks
from tests.crossings.reach import Reach
from tests.crossings.world import Click, Command, Restart, World, characters_by_id

SEEDS = 1 + settings().max_examples // 300
STEPS = 140


class RandomCampaign:
    def __init__(self, world, rules, random, faults):
        self.world, self.game, self.rules, self.random, self.faults = world, world.game, rules, random, faults
        self.author = Author(random, rules, world)
        self.forgetting = Forgetting(world, random, faults)
        self.cards, self.rosters = [], []
        self.amounts = {}  # of the hits and heals that nobody has amended, by their notes
        self.stored = None

    async def play(self):
        ogre = ["/character create {rules} name:Ogre {stats} npc:true", "/weapon add name:Maul damage:2d6 target:Ogre"]
        for move in [*self.author.opening(), *(Command("gm", self.author.write(line)) for line in ogre)]:
            await self.take(move)
        while len(self.world.steps) < STEPS:
            for move in self.next_moves():
                await self.take(move)
        leaver = self.random.choice(["ana", "bo", "cy"])
        asked = await self.take(Command(leaver, "/forgetme"))
        await self.take(Click(leaver, asked.cards[0], "Delete"))

    def next_moves(self):
        author, last = self.author, self.world.steps[-1]
        if last.form:
            return [Restart()] * author.chance(0.05) + [author.fill(last)]
        if author.chance(0.02):
            return [Restart()]
        click = author.click(last.cards) if author.chance(0.6) else None
        if not click and author.chance(0.2):
            click = author.click(self.cards)
        return [click] if click else author.commands()

    async def take(self, move):
        leaving = isinstance(move, Click) and move.origin == "/forgetme"
        export = await self.forgetting.export() if leaving else None
        self.game.bot.services.random = Random(self.random.random())
        may_correct = move.who != "gm" and (not isinstance(move, Command) or move.line.startswith("/undo"))
        reach = await Reach().look(self.game) if may_correct and not leaving else None
        step = await self.world.make(move)
        beyond = await reach.changed_beyond_it() if reach and step.after != step.before else []
        self.faults.expect(not beyond, "a player's answer or undo changed someone whom it does not reach", beyond)
        self.cards += step.cards
        await self.check(step)
        if step.confirmed("/forgetme"):
            await self.forgetting.check(step, export)
        self.forgetting.watch(step)
        if step.after != step.before:
            await self.check_same_amendment()
            await self.check_unedited_roster()
            self.world.collect()  # the checks' own cards are no part of the play
        if not step.refused:
            self.stored = await self.game.everything_stored()
        self.faults.expect_no_traceback()
        return step

    async def check(self, step):
        move = step.move
        if step.refused:
            before, self.stored = self.stored, await self.game.everything_stored()
            changed = [table for table in before if before[table] != self.stored[table]]
            self.faults.expect(not changed, "a refusal changed something", changed)
            self.faults.expect(not step.said.public, "a refusal was public")
        if isinstance(move, Restart):
            self.faults.expect(step.after == step.before, "a restart changed someone")
        check_headlines(step, self.rules, self.faults)
        check_tracks(step, self.faults)
        check_button(step, self.world.steps[-2:][0], self.world, self.faults)
        if isinstance(move, Click) and move.label == "Apply":
            self.amounts.clear()
        hit = isinstance(move, Command) and re.match(r"/(?:damage|heal) .*amount:(.+?) note:(\w+)", move.line)
        if hit and "[Undo]" in step.said and "effects:" not in move.line:
            self.amounts[hit[2]] = hit[1]

    async def check_same_amendment(self):
        if not self.amounts:
            return
        note, amount = self.random.choice(list(self.amounts.items()))
        preview = await self.game.gm(f"/amend change:{note} amount:{amount}")
        unchanged = "[Apply]" not in preview and await characters_by_id(self.game) == self.world.characters
        self.faults.expect(unchanged, "an amendment to the same values was taken for a change", f"{note}: {preview}")

    async def check_unedited_roster(self):
        if not self.rosters or self.author.chance(0.2):
            exported = await self.game.gm("/character export")
            if exported.messages[0].attachments:
                self.rosters.append((len(self.world.steps) - 1, await exported.file.read()))
        if self.rosters:
            at, roster = self.random.choice(self.rosters)
            said = await self.game.gm("/character import", file=("roster.csv", roster))
            age = "a fresh" if at == len(self.world.steps) - 1 else "an old"
            unchanged = "[Apply]" not in said and "changes nothing" in said
            self.faults.expect(
                unchanged, f"{age} unedited roster is not imported as no change", f"Of step {at}: {said}"
            )


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("rules", templates.GAME_VALUES)
async def test_a_random_campaign_keeps_every_promise(game, caplog, rules, seed):
    world = World(game)
    with Faults(f"{rules}, seed {seed}", world, caplog) as faults:
        await RandomCampaign(world, rules, Random(f"{rules} {seed}"), faults).play()


async def test_every_command_has_a_template(game):
    lines = [line for template in templates.ANYONE | templates.GMS for line in template.split(" ; ")]
    names = {re.split(r"\[| \w+:", line)[0] for line in lines}
    typed = {name.replace("{rules}", rules) for name in names for rules in templates.GAME_VALUES}
    tree = game.bot.tree.walk_commands()
    assert typed == {f"/{command.qualified_name}" for command in tree if isinstance(command, app_commands.Command)}
