"""Ways of saying no. The text is for the user: plain, naming the cause and the way on."""

from collections.abc import Sequence


class Refusal(ValueError):
    """Nothing changes. A ValueError, so that msgspec can say where in a file it arose."""


class NotAllowed(Refusal):
    """The one who asked lacks the right."""


class Needless(Refusal):
    """There is nothing to do for this character, so among several targets it is passed over."""


class Advice(Needless):
    """Nothing was wrong with asking, and the text is the answer."""


class MomentPassed(Refusal):
    def __init__(self) -> None:
        super().__init__("That button has been used, or its moment has passed. /status shows what is open now.")


class RollsOwed(Refusal):
    """Time waits for these characters."""

    def __init__(self, text: str, characters: Sequence[int]) -> None:
        super().__init__(text)
        self.characters = characters


class CannotReplay(Refusal):
    """Dropping this change from a replay would lose too much, so the whole amendment is refused."""
