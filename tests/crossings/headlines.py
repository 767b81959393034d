"""Checking the numbers in a card's headlines against the change in the stored sheets."""

import re

# A headline's verb, then each thing that it can count: its words, and how far the sheet moved in that direction.
# What a headline could count and leaves out must not have moved that way.
COUNTS = {
    "2d20": {
        "takes": {
            "stress": lambda old, new: new.stress - old.stress,
            "injur": lambda old, new: len(new.injuries) - len(old.injuries),
        },
        "clears": {"stress": lambda old, new: old.stress - new.stress},
        "heals": {"injur": lambda old, new: len(old.injuries) - len(new.injuries)},
        "gains": {"Fortune": lambda old, new: new.fortune - old.fortune},
        "spends": {"Fortune": lambda old, new: old.fortune - new.fortune},
    },
    "vim": {
        "loses": {"Vigor": lambda old, new: old.vigor - new.vigor, "Vim": lambda old, new: old.vim - new.vim},
        "regains": {"Vigor": lambda old, new: new.vigor - old.vigor, "Vim": lambda old, new: new.vim - old.vim},
    },
    "souls": {
        "loses": {"health": lambda old, new: old.health - new.health},
        "regains": {"health": lambda old, new: new.health - old.health},
        "sheds": {"stress": lambda old, new: old.stress - new.stress},
        "is": {"less shaken": lambda old, new: old.shaken - new.shaken},
    },
}


def _aggravated(sheet):
    return sum(injury.aggravated for injury in sheet.injuries)


def _numbers(rules, verb, words, old, new):
    """Return what the words count and what the sheets show, or nothing twice if they count no track."""
    counts = COUNTS[rules].get(verb, {})
    if "aggravated injur" in words:  # it may fill a box, or worsen a full one
        counts = {"stress": counts["stress"], "aggravated": lambda old, new: _aggravated(new) - _aggravated(old)}
    told = {thing: int(found[1]) for thing in counts if (found := re.search(rf"(\d+) {thing}", words))}
    moved = {thing: by for thing, measure in counts.items() if (by := measure(old, new)) > 0}
    return (told, moved) if told else ({}, {})


def check_headlines(step, rules, faults):
    """Check each card of a new change. Those of an undo, an amendment or an answer quote older headlines."""
    for card in step.cards:
        if (
            card.edited
            or step.before == step.after
            or not {"Undo", "More"}.intersection(card.labels)
            or re.match("Undo|Amend|Reroll[:,]|Momentum:|Defence", card.title)
        ):
            continue
        for id_ in step.before.keys() & step.after.keys():
            old, new = step.before[id_], step.after[id_]
            headline = rf"^{re.escape(new.name)}(?: \(hidden\))?:? (\w+) (\d[^·(\n]*)"
            for verb, words in re.findall(headline, card.text, re.MULTILINE)[:1]:
                told, moved = _numbers(rules, verb, words, old.sheet, new.sheet)
                faults.expect(
                    told == moved,
                    f"a headline's numbers are not the change in the tracks ({verb})",
                    f"{new.name} moved by {moved}, and the card says {card.text!r}",
                )


def check_tracks(step, faults):
    """Check that the card of an answer, an amendment or an undo draws the tracks as they now are, each under a name."""
    sheets = {character.name: character.sheet for character in step.after.values()}
    for card in step.cards:
        if card.edited or not re.match("Undone|Amended|Restored|Reroll|Momentum:|Defence", card.title):
            continue
        if "Apply" in card.labels or step.before == step.after:
            continue
        named = []
        for line in re.sub(r" \[.*", "", card.text).splitlines():
            if not re.search("“|^Hit by |^Missed by ", line) and (here := [name for name in sheets if name in line]):
                named = here
            for shown in re.findall(r"(\w+ -?\d+/\d+)", line):
                faults.expect(
                    any(shown in map(str, sheets[name].tracks()) for name in named),
                    "a correction's card has tracks that are not those of the name above them",
                    f"{shown} under {named} in {card.text!r}",
                )
