"""Reading the words beside an amount of damage as its qualities, its kind and its labels.

A label is only shown. So a word is refused if taking it for one could leave the damage other than was meant.
"""

import difflib
import re
from collections.abc import Sequence

from rules import limits
from rules.dice.damage_amount import Amount
from rules.dice.damage_roll import FOR_THE_GM, HIGHEST_RATING, RATED
from rules.refusal import Refusal
from rules.text import typed
from rules.text.words import quoted

COMPUTED = (*RATED, "intense")
QUALITIES = (*COMPUTED, *FOR_THE_GM)
TARGET_NUMBER = r"(?:t\.?n\.?|target[- ](?:number|no\.?))(?![a-z])"  # what books call a score

_ABBREVIATIONS = {"vic": "vicious", "pcng": "piercing"}
_FILLERS = ("damage", "dmg", "point", "points", "of", "and", "with")
_REFUSED = {
    "{word} makes that a choice. Give one, or save each as a weapon of its own.": "or either instead otherwise",
    "{word} would change the number, and the bot does not guess how. Work it in, as in 8/2, or leave it out.": (
        "half halve halved halves quarter quartered double doubled doubles twice thrice triple tripled times per each "
        "every plus minus less more extra additional add adds added subtract divided multiplied reduced increased "
        "max maximum maximised maximized min minimum average crit crits critical reroll rerolls rerolled explode "
        "exploding advantage disadvantage adv dis keep drop highest lowest kh kl dh dl resisted resistance resistant "
        "vulnerable ignore ignores ignoring if unless when against vs versus to then again no not without save "
        "one two three four five six seven eight nine ten dozen hundred thousand percent handed"
    ),
    "{word} needs a number from a sheet. Work it into the amount, as in 4cd+2.": (
        "str dex con wis cha agi strength dexterity brawn agility skill attribute bonus mod modifier level rank"
    ),
    "{word} is no part of the damage itself. Give it in its own option, or leave it out.": (
        "score focus difficulty kind soak armour armor cover effect effects injury injuries wound wounds "
        "heal heals healing"
    ),
    "{word} stands apart from the amount. Put all the dice together, as in 2d6+1d4 or 4cd.": "cd cds dc ds dice die",
    "{word} stands for a rating or a factor. Give the number, as in vicious 2 or 2d6*2.": "x",
}
_WHY_REFUSED = {word: why for why, words in _REFUSED.items() for word in words.split()}
# Each is tried where a word begins, before that word is read alone.
_REFUSED_PHRASES = {
    rf"{TARGET_NUMBER}|(?:target|attack|hit)(?=:? ?\d)": (
        "{words} is no part of the damage itself. Give that number as the weapon's score, or leave it out."
    ),
    r"armou?r[- ]?(?:pierc|penetrat)[a-z]*|(?:ap|pen|penetrat(?:es?|ing|ion))(?![a-z])": (
        "{words} would not be counted. Write piercing 1, or a higher rating, to ignore that much soak for each effect."
    ),
    r"(?:un|non[- ]?)(?:soak|armou?r|block|resist|reduc|mitigat)[a-z]*|(?:soak|armou?r)(?:less|able)"
    r"|bypass[a-z]*|irreducible|true damage": (
        "{words} would change the number, and the bot does not guess how. Leave it out, and give /damage a soak of 0."
    ),
}
# A number after one of these is more damage, where after another word it is a rating: `cold 2`, `Reach 2`.
_DAMAGE_TYPES = (
    "physical mental energy radiation stress slashing bludgeoning crushing cutting impaling blunt impact ballistic "
    "fire flame heat burn burning cold frost ice acid corrosive poison venom lightning electric electrical "
    "electricity shock thunder sonic force necrotic radiant psychic holy unholy magic magical arcane bleed bleeding "
    "splash lethal nonlethal non-lethal bashing aggravated direct"
)

# Words that look like a kind of damage misspelt, and are not.
_LOOKALIKES = "metal metals men elemental environmental experimental ornamental monumental regimental"

_LETTERS = r"[^\W\d_]+"
_TOKEN = re.compile(
    rf"""
    (?P<separator>[,;:&()\[\]]|\.(?!\d))
    |(?P<grip>(?:[12]-?h|(?:[12]|one|two)[- ]?handed)\b)
    |(?P<dice>\d*[dwk]\ ?\d+|\d+cd\b)
    |(?P<word>(?:non\ |rate\ of\ )?{_LETTERS}(?:[-'’]{_LETTERS})*)
     (?:
        (?::?\ ?|[-–])(?P<rating>\d+)(?P<unit>\ ?(?:ft|feet|m|yards)\b)?
        (?=$|[\ ,;&()\[\]]|\.(?!\d)|{"|".join(QUALITIES)})
        |\ ?[(\[](?P<bracketed>\d+)[)\]]
     )?
    |(?P<number>\d+\b)
    |[^\ ,;]+
    """,
    re.IGNORECASE | re.VERBOSE,
)
_RATING_TO_FILL_IN = re.compile(r"[ :(\[]*(?:[xyn]|[iv]{1,4})\b", re.IGNORECASE)
_WORD_DAMAGE = re.compile(r" damage\b", re.IGNORECASE)
_NEXT_WORD = re.compile(rf" ?[(\[]?({_LETTERS})")


class DamageWords:
    """What the words on both sides of an amount say. `kinds` are the game's kinds of damage."""

    def __init__(self, amount: Amount, kinds: Sequence[str]) -> None:
        self.qualities: dict[str, int] = {}
        self.kind: str | None = None
        self.labels: list[str] = []
        self._amount, self._kinds = amount, kinds
        self._phrase: list[str] = []  # the words of the label that is being read
        for token in _TOKEN.finditer(f"{amount.before},{amount.after},"):
            self._read(token)
        if self.labels and not amount.dice.has_dice:
            self._refuse_unknown_dice()

    def _read(self, token: re.Match[str]) -> None:
        if token["word"]:
            _refuse_known_phrase(token.string[token.start() :])
            self._read_word(token)
        elif token["separator"]:
            self._end_label()
        elif token["grip"]:
            self._end_label()
            self.labels.append(token[0])
        elif token["dice"] or token["number"]:
            raise _second_amount(token[0])
        else:
            raise Refusal(
                f"{quoted(token[0])} would not be counted. Give one amount, with any skill or bonus as a number, "
                "and then its words: 4cd+2 vicious 1, Spread."
            )

    def _read_word(self, token: re.Match[str]) -> None:
        word, rating = typed.key(token["word"]), token["rating"] or token["bracketed"]
        word, following = _ABBREVIATIONS.get(word, word), token.string[token.end() :]
        if word == "piercing" and not rating and self._has_only_plain_dice() and _WORD_DAMAGE.match(following):
            self._end_label()
            self.labels.append(f"{token[0]} damage")  # as other games call a stab
        elif word in QUALITIES and not token["unit"]:
            self._end_label()
            self._add_quality(word, rating, following)
        elif word in _FILLERS or word in self._kinds:
            self._end_label()
            if rating:
                raise _second_amount(rating)
            if word in self._kinds:
                self._set_kind(word)
        else:
            self._add_to_label(token, rating)

    def _has_only_plain_dice(self) -> bool:
        return self._amount.dice.has_dice and not self._amount.dice.has_challenge_dice

    def _add_quality(self, name: str, rating: str | None, following: str) -> None:
        if name in self.qualities:
            raise Refusal(f"That damage is {name} twice. Give each quality once.")
        if rating and name not in RATED:
            raise Refusal(f"{name.capitalize()} takes no rating. Leave the number out.")
        if not rating and name in RATED and _RATING_TO_FILL_IN.match(following):
            raise Refusal(f"{name.capitalize()} needs its rating as a number, such as {name} 2.")
        self.qualities[name] = limits.within(f"the rating of {name}", int(rating or 1), 1, HIGHEST_RATING)

    def _set_kind(self, kind: str) -> None:
        if self.kind not in (None, kind):
            raise Refusal(f"That damage is both {self.kind} and {kind}. Give one kind.")
        self.kind = kind

    def _add_to_label(self, token: re.Match[str], rating: str | None) -> None:
        for piece in re.split("[-'’ ]", token["word"]):
            _require_harmless(piece, (*COMPUTED, *self._kinds))
        if self._phrase and self._phrase[-1].isdecimal():  # `4 fire 2 cold`
            raise _second_amount(f"{self._phrase[-1]} {token['word']}")
        if rating and not token["unit"] and typed.key(token["word"]) in _DAMAGE_TYPES.split():
            raise _second_amount(token[0])
        self._phrase.append(token["word"])
        if rating:
            self._phrase.append(str(limits.within(f"the rating of {token['word']}", int(rating))))
        if token["unit"]:
            self._phrase.append(token["unit"].strip())

    def _end_label(self) -> None:
        if self._phrase:
            self.labels.append(" ".join(self._phrase))
            self._phrase = []

    def _refuse_unknown_dice(self) -> None:
        """Refuse `4 A` and `1+4 Spread`. A book's sign for challenge dice is often copied as a letter, or lost."""
        written, beside = self._amount.written, _NEXT_WORD.match(self._amount.after)
        word = typed.key(beside[1]) if beside else ""
        could_be_a_sign = len(word) in (1, 2) or word in ("combat", "challenge")
        if "+" in written or (could_be_a_sign and word not in _FILLERS):
            raise Refusal(
                f"{quoted(written + self._amount.after)} could mean dice. Write challenge dice as in 4cd. "
                "For a plain amount, write one number and then a comma."
            )


def _second_amount(text: str) -> Refusal:
    return Refusal(f"{quoted(text)} looks like a second amount. Give one, or add them up, as in 2d6+3.")


def _refuse_known_phrase(text: str) -> None:
    for pattern, why in _REFUSED_PHRASES.items():
        if found := re.match(pattern, text, re.IGNORECASE):
            raise Refusal(why.format(words=quoted(found[0])))


def _require_harmless(word: str, computed: Sequence[str]) -> None:
    """Refuse a word that must not pass as a label."""
    key = typed.key(word)
    if why := _WHY_REFUSED.get(key):
        raise Refusal(why.format(word=quoted(word)))
    if key in computed:
        raise Refusal(
            f"{quoted(word)} is joined to another word. If it should count, put a space between them. "
            "If not, leave it out."
        )
    if meant := next((name for name in computed if _is_near_miss(key, name)), None):
        raise Refusal(f"{quoted(word)} is not a quality or kind of damage. Did you mean {meant}?")
    if not word.isalpha():
        raise Refusal(f"{quoted(word)} would not be counted. Write numbers with plain digits, in the amount.")


def _is_near_miss(word: str, name: str) -> bool:
    """Return whether the word is the name misspelt, run into another word, or with letters left out."""
    if word in _LOOKALIKES.split():
        return False
    letters = iter(name)
    is_shortened = len(word) > 2 and word[0] == name[0] and all(letter in letters for letter in word)
    return is_shortened or name in word or difflib.SequenceMatcher(None, word, name).ratio() >= 0.7
