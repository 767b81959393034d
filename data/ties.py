"""Finding the changes that a replay needs. It follows the characters, so other people's play costs it nothing."""

from collections.abc import Collection, Iterable

import msgspec

from data.database import Transaction, as_one_row, to_json

ROWS_IN_A_STEP = 2_000
_END = 2**62

# A subject's part in the changes that a replay can play: no corrections, but the answers that they gave and paid for.
_CHANGES_OF = as_one_row(
    """SELECT json_array(change, root, (
        SELECT status IN ('live', 'dropped') FROM changes WHERE campaign = c.campaign AND number = c.root
    )) AS item
    FROM entries e CROSS JOIN changes c ON c.campaign = e.campaign AND number = change
    WHERE e.campaign = ? AND subject = ? AND change > ? AND change <= ? AND status IN ('live', 'dropped')
    AND (root IS NULL OR subject = json_extract(c.body, '$.correction.answer.by'))
    ORDER BY change LIMIT ?"""
)
# Those in some changes, and those who have answered them, who need not be in them.
_SUBJECTS_OF = as_one_row(
    """SELECT json_array(change, subject) AS item
    FROM json_each(?1) CROSS JOIN entries INDEXED BY entries_by_change ON campaign = ?2 AND change = value
    UNION SELECT json_array(c.root, json_extract(body, '$.correction.answer.by'))
    FROM json_each(?1) CROSS JOIN changes c INDEXED BY changes_by_root ON campaign = ?2 AND c.root = value
    WHERE kind = 'answer' AND status IN ('live', 'dropped') AND json_extract(body, '$.correction.answer') NOT NULL"""
)


class Ties:
    """A search for the changes that involve some subjects after a point, or anyone whom those changes draw in.

    An answer draws its roll in, also an earlier one, since a price that can no longer be paid alters that roll.
    """

    def __init__(self, campaign: int, subjects: Collection[int], after: int) -> None:
        self.sizes: dict[int, int] = {}  # the number of entries in each change that was found
        self._campaign = campaign
        self._since: dict[int, int] = {}  # by subject: their changes after this one are tied
        self._unread: list[tuple[int, int, int]] = []  # a subject, and a span of their changes
        self._unopened: list[int] = []  # changes whose subjects are yet to be tied
        for subject in subjects:
            self._tie(subject, after)

    @property
    def is_done(self) -> bool:
        return not (self._unread or self._unopened)

    def step(self, tx: Transaction) -> None:
        """Search on for a short while."""
        rows = 0
        while rows < ROWS_IN_A_STEP and not self.is_done:
            rows += 20 + (self._open_some(tx) if self._unopened else self._read_a_span(tx))

    def _tie(self, subject: int, after: int) -> None:
        if after < (since := self._since.get(subject, _END)):
            self._since[subject] = after
            self._unread.append((subject, after, since))

    def _find(self, change: int) -> None:
        if change not in self.sizes:
            self.sizes[change] = 0
            self._unopened.append(change)

    def _read_a_span(self, tx: Transaction) -> int:
        subject, after, last = self._unread.pop()
        rows = _rows(tx, _CHANGES_OF, (self._campaign, subject, after, last, ROWS_IN_A_STEP))
        if len(rows) == ROWS_IN_A_STEP:
            self._unread.append((subject, max(number for number, *_ in rows), last))
        for number, roll, roll_stands in rows:
            if not roll:
                self._find(number)
                continue
            self.sizes[number] = 1
            if roll_stands:
                self._find(roll)
        return len(rows)

    def _open_some(self, tx: Transaction) -> int:
        some, self._unopened = self._unopened[:50], self._unopened[50:]
        rows = _rows(tx, _SUBJECTS_OF, (to_json(some), self._campaign))
        for number, subject in rows:
            self.sizes[number] += 1
            self._tie(subject, number)
        return len(rows)


def _rows(tx: Transaction, select: str, values: Iterable[object]) -> list[list[int]]:
    [(text,)] = tx.run(select, tuple(values))
    return list(msgspec.json.decode(text))
