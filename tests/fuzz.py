"""Fuzz the parsers that we wrote, under caps on time and memory: `python -m tests.fuzz [ROUNDS] [SEED]`.

Any input may be refused. None may crash, stall, or be accepted and then break what comes after.
"""

import gzip
import json
import resource
import signal
import sys
from contextlib import suppress
from pathlib import Path
from random import Random

from bot.sight import Viewer
from rules.character import Character
from rules.draft import Draft
from rules.move import Hit
from rules.targets import Roster

from bot.cards import changes, history, status
from data import export_file
from data.campaigns import Campaign
from rules import clock, dice
from rules.refusal import Refusal
from tests.playing import souls

CPU_SECONDS_EACH = 2
MEMORY = 1 << 30

EXPORTS = [path.read_bytes() for path in sorted((Path(__file__).parent / "fixtures").glob("*.json"))]
ODDITIES = ["", " ", "\0", "\n", "\u0663", "²", "\u202e", "\ud800", "\ufdfa", "é", "𝔡", "%", "\\", "9" * 40, "0"]  # noqa: RUF001
VALUES = [
    None,
    True,
    False,
    -1,
    0,
    1,
    2,
    3,
    6,
    9999,
    2**31,
    2**63,
    1.5,
    "",
    " ",
    "x" * 61,
    "\0",
    "me",
    [],
    {},
    [{}],
    [""],
]
CAST = [Character(id=n, name=f"Thug, the {'x' * 40} {n}", owner="1", sheet=souls()) for n in range(1000)]
ROSTER = Roster(CAST, CAST, "1", {})


def jumble(random, pieces, most=12):
    return "".join(random.choices(pieces * 4 + ODDITIES, k=random.randint(0, most)))


def amounts(random):
    expression = dice.parse(jumble(random, ["d", "D", "cd", "+", "-", " ", "1", "6", "100", "1000", ",", "2d6"], 7))
    assert 0 <= dice.Dice(random).amount(expression).total <= max(0, expression.highest)


def entered_rolls(random):
    hand = dice.Dice(random, dice.parse_entered(jumble(random, ["2", "8", "12", " ", ",", ";", "-", "+"], 5)))
    assert 2 <= hand.roll(dice.TWO_D6).total <= 12


def durations(random):
    text = jumble(random, ["1", "30", ".5", ",", " ", "h", "d", "m", "years", " and ", "half an "], 6)
    assert 1 <= clock.parse_duration(text) <= 10 * clock.YEAR


def targets(random):
    pieces = [",", ", ", "*", "me", "party", "<@1>", "<@", ">", "Thug", CAST[7].name, CAST[0].name[:-2] + "*"]
    found = ROSTER.resolve(jumble(random, pieces, random.choice([3, 3, 3, 1500]))[:4000])
    assert 0 < len(found) == len({character.id for character in found})


def _mutated(random, data):
    if random.random() < 0.2:
        data = bytearray(gzip.compress(data) if random.random() < 0.3 else data)
        at = random.randrange(len(data))
        data[at : at + random.randint(0, 20)] = random.randbytes(random.randint(0, 3))
        return bytes(data)
    document = json.loads(data)
    place = random.choice([document, document["characters"], document["history"]])
    parent = key = None
    while isinstance(place, dict | list) and place:
        parent, key = place, random.choice(list(place) if isinstance(place, dict) else range(len(place)))
        place = parent[key] if random.random() < 0.9 else None
    parent[key] = random.choice(VALUES)
    return json.dumps(document).encode()


def imports(random):
    export = export_file.unpack(_mutated(random, random.choice(EXPORTS)))
    assert export_file.unpack(export_file.pack(export, 1 << 20).data) == export
    campaign = Campaign(1, 1, export.name, export.rules, export.settings, (), 0, False, None, None, False)
    gm = Viewer(export.settings, gm=True)
    for seen in gm.look(export.characters):
        status.card(seen, campaign)
    history.page("", [gm.read(change) for change in export.history][-history.PAGE :], (1, 0), True, True)
    for change in export.history:
        changes.undone_card(gm.read_undone(change), campaign)
    draft = Draft(1, dice.Dice(random), export.settings, gm=True)
    with suppress(Refusal):
        draft.pass_time(export.characters, clock.passing(clock.YEAR))
    draft.play(export.characters, lambda sheet, move: sheet.damage(Hit(7), move))


def _stalled(*_):
    raise TimeoutError(f"one input took over {CPU_SECONDS_EACH} s of CPU")


def main(rounds=2000, seed=1):
    with suppress(ValueError):  # macOS has no such limit
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    signal.signal(signal.SIGVTALRM, _stalled)
    for parser in (amounts, entered_rolls, durations, targets, imports):
        accepted = 0
        for number in range(rounds):
            signal.setitimer(signal.ITIMER_VIRTUAL, CPU_SECONDS_EACH)
            try:
                with suppress(Refusal):
                    parser(Random(f"{seed} {number}"))
                    accepted += 1
            except Exception as error:
                error.add_note(f"{parser.__name__}, seed {seed}, round {number}")
                raise
        print(f"{parser.__name__}: {accepted} accepted, {rounds - accepted} refused")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
