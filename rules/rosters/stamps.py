"""The last cell of an exported row, by which an import tells what was edited. It holds nothing that the row hides."""

import base64
import hashlib
import re
from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple

from rules.refusal import Refusal

_HASH_LENGTH = 6
_HASH = f"[a-z2-7]{{{_HASH_LENGTH}}}"
_STAMP = re.compile(rf"wk-({_HASH})-(\d{{1,12}})-((?:{_HASH})+)")


class Stamp(NamedTuple):
    campaign: str  # its tag
    character: int
    hashes: tuple[str, ...]  # of each cell with its column's name, so that columns can move or go

    def __str__(self) -> str:
        return f"wk-{self.campaign}-{self.character}-{''.join(self.hashes)}"

    def was_exported(self, column: str, cell: str) -> bool:
        """Return whether the export had this value in that column."""
        return _cell_hash(column, cell) in self.hashes


def campaign_tag(server: int, campaign: int, rules: str) -> str:
    """Return what sets a campaign's stamps apart, also from those of another host, whose ids start at 1 too."""
    return _hash(f"{server} {campaign} {rules}")


def stamp_of(campaign: str, character: int, cells: Mapping[str, str]) -> Stamp:
    return Stamp(campaign, character, tuple(_cell_hash(column, cell) for column, cell in cells.items()))


def read_stamp(text: str) -> Stamp:
    if not (found := _STAMP.fullmatch(text.lower())):
        raise Refusal("That stamp was changed after the export. Put it back, or clear it to import the whole row.")
    return Stamp(found[1], int(found[2]), tuple(re.findall(_HASH, found[3])))


def _cell_hash(column: str, cell: str) -> str:
    """Hash a number by its value, since a spreadsheet may save 0.5 as 0,50."""
    if re.fullmatch(r"-?\d{1,20}([.,]\d{1,2})?", cell):
        cell = f"{Decimal(cell.replace(',', '.')):.2f}"
    return _hash(f"{column}={cell}")


def _hash(text: str) -> str:
    return base64.b32encode(hashlib.sha256(text.encode()).digest()[:5]).decode()[:_HASH_LENGTH].lower()
