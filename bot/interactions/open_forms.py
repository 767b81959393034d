"""The forms that were opened lately, kept in memory so that a refused one can open again as it was filled in."""

import secrets
from typing import NamedTuple

from cachetools import TTLCache

from bot.ui.form import ChoiceField, Filled, Form

KEPT_FOR = 3600  # seconds
# Fields and choices, over all forms. Past that, the forms that were used longest ago go.
MOST_PARTS = 50_000
_OPENINGS = 10**9


class OpenForm(NamedTuple):
    form: Form
    campaign: int
    user: str
    as_gm: bool  # so it may list what only a GM sees


def _parts(opened: OpenForm) -> int:
    return sum(1 + len(field.choices) if isinstance(field, ChoiceField) else 1 for field in opened.form.fields)


class OpenForms:
    def __init__(self) -> None:
        self._by_opening: TTLCache[int, OpenForm] = TTLCache(MOST_PARTS, KEPT_FOR, getsizeof=_parts)

    def open(self, opened: OpenForm) -> Form:
        """Keep the form, and return it with a new opening. That is random, so that a restart repeats none."""
        form = opened.form._replace(opening=1 + secrets.randbelow(_OPENINGS))
        self._by_opening[form.opening] = opened._replace(form=form)
        return form

    def find(self, opening: int, user: str) -> OpenForm | None:
        """Return the form, if it is still kept and this user opened it."""
        opened = self._by_opening.get(opening)
        return opened if opened and opened.user == user else None

    def forget(self, user: str) -> None:
        for opening in list(self._by_opening):
            if self.find(opening, user):
                self._by_opening.pop(opening, None)

    def keep_values(self, opened: OpenForm, filled: Filled) -> None:
        self._by_opening[opened.form.opening] = opened._replace(form=opened.form.as_filled(filled))
