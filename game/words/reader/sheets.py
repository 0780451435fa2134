"""Files that come with their own rows and columns, perhaps on several sheets."""

import datetime
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import dropwhile
from typing import NamedTuple

from game.phrases import phrase
from game.words.reader.archive import refusing_damage, too_large_unpacked
from game.words.reader.headings import is_heading_row
from game.words.reader.model import (
    LONGEST_LINE,
    MOST_COLUMNS,
    Reading,
    Row,
    Table,
    UnreadableError,
    excerpt,
    most,
    within_limit,
)
from game.words.reader.run_ons import unfold_columns
from game.words.reader.text import read_lines

LAST_ROW = 50_000
MOST_SHEETS = 100
_SHEETS_SEARCHED = 10
_BLANK = (None, "")
_MOST_CHARACTERS = 4_000_000  # One long string, stored once, can fill any number of cells.
_MOST_ROWS_ON_A_COVER = 3
_ESCAPED_CONTROL = re.compile("_x00[01][0-9A-F]_")


class Sheet(NamedTuple):
    """What the Sheet choice picks: a workbook's page, or flashcards with the same fields."""

    name: str
    values: Callable[[], Iterable[Sequence[object]]]  # Called only if the sheet is looked at.
    headings: Sequence[str] = ()  # The names of its fields, where they are not a row.
    is_cut_off: bool = False


def choose_sheet(sheets: list[Sheet], reading: Reading) -> Table:
    sheets, asked = sheets[:MOST_SHEETS] or [Sheet("", list)], reading.asked.sheet
    if len(sheets) > 1:
        reading.sheets = [excerpt(sheet.name) for sheet in sheets]
    require_sheet(asked, len(sheets))
    index, rows = (asked - 1, rows_of(sheets[asked - 1])) if asked else _first_list(sheets)
    sheet = sheets[index]
    if len(sheets) > 1:
        reading.chosen.sheet = index + 1
        said = phrase("Only the sheet “{name}” was read.", name=excerpt(sheet.name))
        reading.remark(said, "sheet", unsure=not asked)
    if sheet.is_cut_off:
        said = phrase(
            "Only the first {rows} rows and {columns} columns of the sheet were read.",
            rows=LAST_ROW,
            columns=MOST_COLUMNS,
        )
        reading.remark(said)
    if sheet.headings:
        return Table(rows, field_names=list(sheet.headings))
    if any(len(row.filled()) > 1 for row in rows):
        return Table(unfold_columns(rows, reading) or rows)
    # A single column may have `word - clue` typed into each cell.
    return read_lines(rows, reading)


def require_sheet(asked: int | None, sheets: int) -> None:
    if asked and asked > sheets:
        raise UnreadableError(phrase("There is no sheet {number}.", number=asked), "sheet")


def _first_list(sheets: list[Sheet]) -> tuple[int, list[Row]]:
    """The first sheet that is more than a cover page, or else the longest."""
    longest: tuple[int, list[Row]] = 0, []
    for index, sheet in enumerate(sheets[:_SHEETS_SEARCHED]):
        rows = rows_of(sheet)
        has_pairs = any(len(row.filled()) > 1 for row in rows)
        is_brief = most((len(row.text.split()) < 5 for row in rows), 0.9)
        is_list = len(rows) > _MOST_ROWS_ON_A_COVER and (has_pairs or is_brief)
        if is_list or any(map(is_heading_row, rows[:10])):
            return index, rows
        if len(rows) > len(longest[1]):
            longest = index, rows
    return longest


def rows_of(sheet: Sheet) -> list[Row]:
    with refusing_damage():
        return within_limit(_filled_rows(sheet.values()))


def _filled_rows(table: Iterable[Sequence[object]]) -> Iterator[Row]:
    characters = 0
    for number, values in enumerate(table, start=1):
        if values.count(None) == len(values):
            continue
        row = _row(number, values)
        characters += sum(map(len, row.cells))
        if characters > _MOST_CHARACTERS:
            raise too_large_unpacked()
        if row.text:
            yield row


def _row(number: int, values: Sequence[object]) -> Row:
    from_the_end = dropwhile(_BLANK.__contains__, reversed(values[:MOST_COLUMNS]))
    cells = [*map(_text, from_the_end)][::-1]
    return Row(number, "\t".join(cells)[:LONGEST_LINE].strip(), cells)


def _text(value: object) -> str:
    """A cell as its author saw it. Excel turns a typed `true` into a truth value."""
    if value is None:
        return ""
    if isinstance(value, str):
        return _ESCAPED_CONTROL.sub(" ", value[:LONGEST_LINE])
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return str(value)
