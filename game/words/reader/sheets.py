"""Files that come with their own rows and columns, perhaps on several sheets."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from game.phrases import phrase
from game.words.reader.archive import require_small
from game.words.reader.headings import is_heading_row
from game.words.reader.model import (
    LONGEST_LINE,
    MOST_COLUMNS,
    Reading,
    Row,
    Table,
    UnreadableError,
    excerpt,
    is_term,
    most,
    within_limit,
)
from game.words.reader.run_ons import unfold_columns
from game.words.reader.text import read_lines

LAST_ROW = 50_000
MOST_SHEETS = 100
_SHEETS_SEARCHED = 10
_MOST_CHARACTERS = 4_000_000  # One long string, stored once, can fill any number of cells.
_MOST_ROWS_ON_A_COVER = 3
_ESCAPED_CONTROL = re.compile("_x00[01][0-9A-F]_")


class Sheet(NamedTuple):
    """What the Sheet choice picks: a workbook's page, or flashcards with the same fields."""

    name: str
    values: Sequence[Sequence[object]]
    headings: Sequence[str] = ()  # The names of its fields, where they are not a row.
    extent: tuple[int, int] = (0, 0)  # Its rows and columns, though not all may be read.


def choose_sheet(sheets: list[Sheet], reading: Reading) -> Table:
    sheets, asked = sheets[:MOST_SHEETS] or [Sheet("", [])], reading.asked.sheet
    reading.sheets = [excerpt(sheet.name) for sheet in sheets if len(sheets) > 1]
    require_sheet(asked, len(sheets))
    index, rows = (asked - 1, rows_of(sheets[asked - 1])) if asked else _first_list(sheets)
    sheet = sheets[index]
    if reading.sheets:
        reading.chosen.sheet = index + 1
        said = phrase("Only the sheet “{name}” was read.", name=excerpt(sheet.name))
        reading.remark(said, "sheet", unsure=not asked)
    if sheet.extent[0] > LAST_ROW or sheet.extent[1] > MOST_COLUMNS:
        said = phrase(
            "Only the first {rows} rows and {columns} columns of the sheet were read.",
            rows=LAST_ROW,
            columns=MOST_COLUMNS,
        )
        reading.remark(said)
    if sheet.headings:
        return Table(rows, list(sheet.headings))
    if any(len(row.filled()) > 1 for row in rows):
        return Table(unfold_columns(rows, reading) or rows)
    return read_lines(rows, reading)  # A single column may have `word - clue` in each cell.


def require_sheet(asked: int | None, sheets: int) -> None:
    if asked and asked > sheets:
        raise UnreadableError(phrase("There is no sheet {number}.", number=asked), "sheet")


def _first_list(sheets: list[Sheet]) -> tuple[int, list[Row]]:
    """The first sheet that is more than a cover page, or else the longest."""
    longest: tuple[int, list[Row]] = 0, []
    for index, rows in enumerate(map(rows_of, sheets[:_SHEETS_SEARCHED])):
        is_list = most((len(row.cells) > 1 or is_term(row.text) for row in rows), 0.7)
        if (is_list and len(rows) > _MOST_ROWS_ON_A_COVER) or any(map(is_heading_row, rows[:10])):
            return index, rows
        longest = max(longest, (index, rows), key=lambda each: len(each[1]))
    return longest


def rows_of(sheet: Sheet) -> list[Row]:
    rows = []
    for number, values in enumerate(sheet.values, start=1):
        cells = [*map(_text, values[:MOST_COLUMNS])]
        while cells and not cells[-1]:
            cells.pop()
        if text := "\t".join(cells)[:LONGEST_LINE].strip():
            rows.append(Row(number, text, cells))
    require_small(sum(len(cell) for row in rows for cell in row.cells), _MOST_CHARACTERS)
    return within_limit(rows)


def _text(value: object) -> str:
    """A cell as its author saw it. Excel turns a typed `true` into a truth value."""
    if isinstance(value, str):
        return _ESCAPED_CONTROL.sub(" ", value[:LONGEST_LINE])
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else str(value).upper().removesuffix(" 00:00:00")
