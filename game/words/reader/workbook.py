"""From an .xlsx workbook to a table."""

import datetime
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import closing

from game.words.reader.archive import TooLargeError, unpack_workbook
from game.words.reader.headings import is_heading_row
from game.words.reader.plain_text import read_lines
from game.words.reader.results import UnreadableError, excerpt
from game.words.reader.table import LONGEST_LINE, MOST_COLUMNS, Line, Row, Table, within_limit

_COLUMNS = "columns"  # Stands in for the separator's name, as a sheet needs none.
_LAST_ROW = 50_000
_MOST_CHARACTERS = 4_000_000  # One long string, stored once, can fill any number of cells.
_MOST_SHEETS = 10
_MOST_ROWS_ON_A_COVER = 3
_ESCAPED_CONTROL = re.compile("_x00[01][0-9A-F]_")


def read_workbook(data: bytes, separator_name: str | None) -> Table:
    try:
        rows, notes = _find_list(data)
    except UnreadableError:
        raise
    except Exception as error:  # What a damaged zip or its XML can raise is an open set.
        if isinstance(error.__cause__, TooLargeError):  # openpyxl wraps what a read raises.
            raise TooLargeError from error
        raise UnreadableError(
            "This workbook is damaged. Save it again, or copy the words and paste them here."
        ) from error
    if any(len(row.filled()) > 1 for row in rows):
        return Table(rows, _COLUMNS, notes)
    # A single column may have `word - clue` typed into each cell.
    table = read_lines([Line(row.line, row.text) for row in rows], separator_name)
    table.notes[:0] = notes
    return table


def _find_list(data: bytes) -> tuple[list[Row], list[str]]:
    """The rows of the first visible sheet that is more than a cover page."""
    unpacked = unpack_workbook(data)
    import openpyxl  # Seldom needed, and slow to import.

    # It warns of features that it would lose on saving, and we never save.
    warnings.filterwarnings("ignore", module="openpyxl")
    book = openpyxl.load_workbook(unpacked, read_only=True, data_only=True, keep_links=False)
    with closing(book):
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        chosen, best = None, list[Row]()
        for sheet in sheets[:_MOST_SHEETS]:
            values = sheet.iter_rows(max_row=_LAST_ROW, max_col=MOST_COLUMNS, values_only=True)
            rows = within_limit(_rows(values))
            has_heading = any(map(is_heading_row, rows[:10]))
            if has_heading or len(rows) > len(best):
                chosen, best = sheet, rows
            has_pairs = any(len(row.filled()) > 1 for row in rows)
            is_brief = all(len(row.text.split()) < 5 for row in rows)
            if has_heading or (len(rows) > _MOST_ROWS_ON_A_COVER and (has_pairs or is_brief)):
                chosen, best = sheet, rows
                break
    notes = []
    if chosen and len(sheets) > 1:
        title = excerpt(chosen.title)
        notes.append(f"Only the sheet “{title}” was read. To use another, copy and paste it.")
    if chosen and ((chosen.max_row or 0) > _LAST_ROW or (chosen.max_column or 0) > MOST_COLUMNS):
        notes.append(
            f"Only the first {_LAST_ROW:,} rows and {MOST_COLUMNS} columns of the sheet were read."
        )
    return best, notes


def _rows(sheet: Iterable[tuple[object, ...]]) -> Iterator[Row]:
    characters = 0
    for number, values in enumerate(sheet, start=1):
        if values.count(None) == len(values):
            continue
        width = max(at for at, value in enumerate(values, start=1) if value is not None)
        cells = [_text(value) for value in values[:width]]
        characters += sum(map(len, cells))
        if characters > _MOST_CHARACTERS:
            raise TooLargeError
        if text := "\t".join(cells)[:LONGEST_LINE].strip():
            yield Row(number, text, cells)


def _text(value: object) -> str:
    """A cell as its author saw it. Excel turns a typed `true` into a truth value."""
    if isinstance(value, str):
        return _ESCAPED_CONTROL.sub(" ", value[:LONGEST_LINE])
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else str(value)
