"""Ways of saying no. The text is for the user: plain, naming the cause and the way on."""


class Refusal(ValueError):
    """Nothing changes. A ValueError, so that msgspec can say where in a file it arose."""


class Needless(Refusal):
    """There is nothing to do for this character, so among several targets it is passed over."""


class Advice(Needless):
    """The rule set has no such move, and the text tells the asker what it has instead."""


class MomentPassed(Refusal):
    def __init__(self) -> None:
        super().__init__("That button has been used, or its moment has passed. /status shows what is open now.")
