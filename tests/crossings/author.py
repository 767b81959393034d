"""Making up the next move from the templates, and from the cards and forms that the bot has sent."""

import re
from collections import Counter
from itertools import product

from tests.crossings import templates
from tests.crossings.world import PLAYERS, Click, Command, Fill, kind_of

# Each made-up word is used once, so a search for it finds only what came from that use.
MADE_UP = re.compile(r"(?:Hero|Blade|Gash|memo)(?:[bdgklmnprstv][aeiou]){2}", re.IGNORECASE)
_PREFIXES = {"new_name": "Hero", "new_weapon": "Blade", "new_wound": "Gash", "note": "memo"}


class Author:
    def __init__(self, random, rules, world):
        self.random, self.rules, self.world = random, rules, world
        self.values = templates.VALUES | templates.GAME_VALUES[rules] | {"rules": [rules]}
        self._pressed = Counter()
        self._endings = ["".join(letters) for letters in product("bdgklmnprstv", "aeiou", repeat=2)]
        random.shuffle(self._endings)
        self._deck = []

    def chance(self, probability):
        return self.random.random() < probability

    def names_for(self, who):
        """Return the characters whom this person may think of naming, by name."""
        return {character.name: character for character in self.world.characters.values()}

    def write(self, template, who="gm", **given):
        typed = re.sub(r"\[(.*?)\]", lambda part: part[1] if self.chance(0.25) else "", template)
        return re.sub(r"\{(\w+)\}", lambda hole: given.get(hole[1]) or self._fill(hole[1], who), typed)

    def _fill(self, hole, who):
        if hole in _PREFIXES:
            return _PREFIXES[hole] + self._endings.pop()
        return self.write(self.random.choice(self.values.get(hole) or self._at_hand(hole, who) or ["Nobody"]), who)

    def _at_hand(self, hole, who):
        known = self.names_for(who)
        present = {name: character for name, character in known.items() if character and not character.pattern}
        pcs = [name for name, character in present.items() if not character.npc]
        return {
            "anyone": list(known),
            "pc": pcs,
            "npc": [name for name, character in present.items() if character.npc],
            "own": [name for name in pcs if self.world.player_of(present[name]) == who] or list(present),
            "hurt": [name for name, character in present.items() if character.sheet.state not in ("Unhurt", "Dead")],
            "down": [name for name, character in present.items() if character.sheet.state.down or character.retired],
            "ordinary": [name for name in present if name != "Ogre"],
            "targets": ["{own}"] * 4
            + ["{anyone}", "{anyone}", "{npc}", "{pc}, {anyone}", "party", "all", "enemies"]
            + ["Thug*"],
            "weapon": [weapon.name for character in present.values() for weapon in character.sheet.weapons],
            "old_note": self.world.notes[-10:],
        }[hole]

    def opening(self):
        return [Command(who, self.write(line, who), channel) for who, line, channel in templates.OPENING]

    def commands(self):
        """Return the next template's commands. They are dealt from a deck, so that the rare ones come up too."""
        if not self._deck:
            self._deck = [line for line, count in (templates.ANYONE | templates.GMS).items() for _ in range(count)]
            self.random.shuffle(self._deck)
        template = self._deck.pop()
        foreign = any(
            template.startswith(name) and self.rules not in games for name, games in templates.GAMES_OF.items()
        )
        if foreign and self.chance(0.8):
            return self.commands()
        who = "gm" if self.chance(0.9 if template in templates.GMS else 0.35) else self.random.choice(PLAYERS)
        playing = {self.world.player_of(it) for it in self.world.characters.values() if not it.sheet.dead}
        if who not in playing | {"gm"} and self.chance(0.5):
            self._deck.append(template)
            template = templates.NEW_CHARACTER
        channel = self.random.choice(["table"] * 6 + ["thread", "backstage" if who == "gm" else "table"])
        channel = next((fixed for start, fixed in templates.CHANNELS.items() if template.startswith(start)), channel)
        return [Command(who, line, channel, self._file(line)) for line in self.write(template, who).split(" ; ")]

    def _file(self, line):
        if line.startswith("/campaign import"):
            return ("saga.json", b"{}")
        if line.startswith("/character import"):
            stats = dict(pair.split(":") for pair in self.write("{stats}").split())
            rows = [["name", *stats], *([self.write(name), *stats.values()] for name in ("{new_name}", "{pc}"))]
            return ("roster.csv", "\n".join(map(",".join, rows)).encode())
        return None

    def click(self, cards):
        """Return a press of a button on one of the cards by anyone who sees it, or None if they have none."""
        offered = [(card, label) for card in cards if self.world.still_shows(card) for label in card.labels]
        # Undo is on nearly every card, and would leave little play standing.
        offered = [(card, label) for card, label in offered if label != "Undo" or self.chance(0.15)]
        if not offered:
            return None
        # The less a kind of button has been pressed, the likelier it is.
        kind = min(dict.fromkeys(kind_of(label) for _, label in offered), key=self._turn_of)
        if self._pressed[kind] > 2 and kind not in templates.FAVOURITE_BUTTONS and self.chance(0.7):
            return None
        self._pressed[kind] += 1
        card, label = self.random.choice([(card, label) for card, label in offered if kind_of(label) == kind])
        named = [self.world.player_of(it) for it in self.world.characters.values() if it.name in card.text]
        likely = ["gm", "gm", *(player for player in named * 2 if player), self.random.choice(PLAYERS)]
        return Click(card.viewer or ("gm" if card.channel == "backstage" else self.random.choice(likely)), card, label)

    def _turn_of(self, kind):
        return self.random.random() * (1 if kind in templates.FAVOURITE_BUTTONS else 1 + self._pressed[kind])

    def fill(self, step, may_choose=lambda label, choice: True):
        """Return the step's form filled in, or None if a field leaves nothing to choose."""
        values = {}
        for label, field in step.said.fields.items():
            if not field.get("required", True) and self.chance(0.6):
                continue
            if "options" in field:
                choices = [choice for choice in step.said.choices(label) if may_choose(label, choice)]
                if not choices:
                    return None
                chosen = self.random.sample(choices, self.random.randint(1, min(2, len(choices), field["max_values"])))
                values[label] = " + ".join(dict.fromkeys(choice.split(" + ")[0] for choice in chosen))
            else:
                values[label] = self.write(templates.FIELDS.get(label, str(self.random.randint(2, 6))), step.move.who)
        return Fill(step.move.who, step.said, values, step.move.origin)
