"""Reading a GM's request for a roll."""

from rules.actions.asked_rolls import TEST, AskForRoll, rolls_of
from rules.core.mechanics import AnyMechanics
from rules.reading.damage import read_damage
from rules.text import typed


def ask_action(
    game: AnyMechanics, targets: tuple[int, ...], roll: str, difficulty: int | None, damage: str | None
) -> AskForRoll:
    meant = typed.choose(roll, rolls_of(game), f"a roll to ask for in {game.title}", {"check": TEST})
    return AskForRoll(targets, meant, difficulty, None if damage is None else read_damage(game, damage))
