"""CSV and xlsx files as grids of text."""

import csv
import io
import re
import warnings
from collections.abc import Callable, Sequence
from itertools import islice

from rules import limits
from rules.refusal import Refusal

LARGEST_FILE = 4 << 20
LARGEST_UNPACKED = 12 << 20
MOST_ROWS = 5 * limits.CHARACTERS  # with the empty ones
MOST_COLUMNS = 100
LONGEST_CELL = 4000

Grid = list[list[str]]
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def is_xlsx(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_grid(data: bytes, is_header: Callable[[Sequence[str]], bool]) -> Grid:
    """Of the first separator, or the first sheet, that gives a header near the top."""
    grids = _sheets(data) if is_xlsx(data) else _splits(data, is_header)
    grid = next((grid for grid in grids if any(map(is_header, grid[:50]))), [])
    if any(map(any, grid[MOST_ROWS:])):
        raise Refusal(f"A roster can have {limits.CHARACTERS:,} rows at most, and that one has more.")
    return [[_unguarded(cell[:LONGEST_CELL]) for cell in row] for row in grid]


def _splits(data: bytes, is_header: Callable[[Sequence[str]], bool]) -> list[Grid]:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise Refusal("That file is not UTF-8 text or xlsx. Save it again as CSV UTF-8, or as an xlsx workbook.")
    for separator in ",;\t":
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        try:
            grid = [row[:MOST_COLUMNS] for row in islice(rows, 50)]
            if any(map(is_header, grid)):
                # Empty rows can run on for a million lines, and one more that is not empty is enough to refuse.
                grid += [row[:MOST_COLUMNS] for row in islice(rows, MOST_ROWS - len(grid))]
                return [[*grid, *islice(filter(any, rows), 1)]]
        except csv.Error:
            raise Refusal(f"Row {rows.line_num} of that file cannot be read. Check its quotation marks.") from None
    return []


def _sheets(data: bytes) -> list[Grid]:
    import zipfile  # both take memory, and are seldom needed

    import openpyxl

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > LARGEST_UNPACKED:
            raise Refusal(f"That workbook unpacks to more than {LARGEST_UNPACKED >> 20} MB. Save the roster as CSV.")
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            return [
                [
                    list(map(_as_text, row))
                    for row in sheet.iter_rows(1, MOST_ROWS + 100, 1, MOST_COLUMNS, values_only=True)
                ]
                for sheet in book.worksheets[:5]
            ]
    except Refusal:
        raise
    except Exception:  # a damaged workbook can raise nearly anything
        raise Refusal("That file is no xlsx workbook, or it is damaged. Save it again as xlsx or CSV UTF-8.") from None


def _as_text(cell: object) -> str:
    """A number as long as a member's id has lost digits, so it is written in a way that no column takes."""
    if isinstance(cell, int | float) and not isinstance(cell, bool):
        return f"{cell:.15g}"
    return "" if cell is None else str(cell)


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def write_csv(grid: Grid) -> bytes:
    """With a byte-order mark, which Excel needs to read accents."""
    text = io.StringIO()
    csv.writer(text).writerows([[_guarded(cell) for cell in row] for row in grid])
    return text.getvalue().encode("utf-8-sig")


def _guarded(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) and not re.fullmatch(r"-\d+", cell) else cell
