"""Splitting lines into cells.

The csv module lets one stray quote swallow the rest of a file. Here quotes count only when they
enclose a whole cell, and are ordinary characters otherwise.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from game.words.reader.model import LONGEST_LINE, MOST_COLUMNS, SAMPLE, Line, Row
from game.words.reader.separators import DASH, DELIMITERS, HYPHEN, NONE, PIPE, TAB, TYPED, Separator

_QUOTED = re.compile(r' *+"((?:[^"]++|"")*+)"')
_OPENED = re.compile(r' *+"(?:[^"]++|"")*+')
_PADDING = re.compile(" *+")
_MOST_LINES_IN_A_CELL = 12
_LONGEST_IN_BRACKETS = 150


def split_rows(lines: Sequence[Line], bare: Sequence[str], separator: Separator) -> Iterator[Row]:
    """The rows of some lines. `bare` is their text without bullets or numbers."""
    index = 0
    while index < len(lines):
        line = lines[index]
        marker = line.text.removesuffix(bare[index])
        # Before a tab, a marker is a column of its own, which the headings may count.
        is_column = separator is TAB and "\t" in marker
        text = line.text if is_column else bare[index]
        if separator is PIPE:
            text = text.strip().removeprefix("|")  # The edge of a Markdown table is no column.
        row = split_line(Line(line.number, text), separator)
        index += 1
        while '"' in row.text and (taken := _lines_to_close_quote(row, lines, index, separator)):
            text = "\n".join([row.text, *(more.text for more in lines[index : index + taken])])
            row = split_line(Line(row.line, text), separator)
            index += taken
        if separator is HYPHEN or (len(row.cells) == 1 and separator in (TAB, PIPE, *TYPED)):
            row = _split_as_typed(row, (DASH,) if len(row.cells) > 1 else (TAB, *TYPED))
        row.marker, row.ruled = marker, line.ruled
        yield row


def split_line(line: Line, separator: Separator, most_cells: int = MOST_COLUMNS) -> Row:
    if '"' not in line.text and "(" not in line.text:
        return _split_simply(line, separator, most_cells)
    row = Row(line.number, line.text, [])
    start: int | None = 0
    while start is not None and len(row.cells) < most_cells:
        row.starts.append(start)
        cell, start = _quoted_cell(line.text, start, separator) or _bare_cell(
            line.text, start, separator
        )
        row.cells.append(cell)
    return row


def close_up_tabs(rows: Sequence[Row]) -> None:
    """A typist presses Tab until the columns line up. A spreadsheet's tabs each mark a cell."""
    fullest = max((len(row.filled()) for row in rows[:SAMPLE]), default=0)
    full = [row for row in rows[:SAMPLE] if len(row.filled()) == fullest]
    widths = {len(row.cells) for row in full}
    if len(widths) > 1 and len({row.text.strip().count("\t") for row in full}) > 1:
        for row in rows:
            row.cells = [row.cells[0], *filter(str.strip, row.cells[1:])]


def unquoted(text: str) -> str:
    found = _QUOTED.fullmatch(text.rstrip())
    return found[1].replace('""', '"') if found else text


def _split_simply(line: Line, separator: Separator, most_cells: int) -> Row:
    cells = separator.pattern.split(line.text, most_cells)[:most_cells]
    ends = map(re.Match.end, islice(separator.pattern.finditer(line.text), len(cells) - 1))
    return Row(line.number, line.text, cells, [0, *ends])


def _quoted_cell(text: str, start: int, separator: Separator) -> tuple[str, int | None] | None:
    """The cell at `start` and where the next one begins, if quotes enclose it."""
    quoted = _QUOTED.match(text, start, start + LONGEST_LINE)
    if not quoted:
        return None
    cell = quoted[1].replace('""', '"')
    padding = _PADDING.match(text, quoted.end())
    end = padding.end() if padding else quoted.end()
    if end == len(text):
        return cell, None
    after = separator.pattern.match(text, end) or separator.pattern.match(text, quoted.end())
    return (cell, after.end()) if after else None


def _bare_cell(text: str, start: int, separator: Separator) -> tuple[str, int | None]:
    found = separator.pattern.search(text, start)
    while found and separator is not TAB and (closing := _closing_bracket(text, start, found)):
        found = separator.pattern.search(text, closing)
    return (text[start : found.start()], found.end()) if found else (text[start:], None)


def _closing_bracket(text: str, start: int, found: re.Match[str]) -> int | None:
    """Where the bracket around this separator closes, as in `go (went, gone)`."""
    at = found.start()
    nearby = max(start, at - _LONGEST_IN_BRACKETS)
    if text.rfind("(", nearby, at) <= text.rfind(")", nearby, at):
        return None
    closing = text.find(")", at, at + _LONGEST_IN_BRACKETS)
    return closing if closing > at and "(" not in text[at:closing] else None


def _lines_to_close_quote(row: Row, lines: Sequence[Line], index: int, separator: Separator) -> int:
    """How many more lines a quoted cell that is open at the row's end takes; 0 for a stray."""
    if separator not in (*DELIMITERS, NONE) or len(row.text) > LONGEST_LINE:
        return 0
    if not any(_OPENED.fullmatch(row.text, start) for start in row.starts):
        return 0
    for taken, line in enumerate(lines[index : index + _MOST_LINES_IN_A_CELL], start=1):
        inside, quote, _ = line.text.replace('""', "").partition('"')
        if _looks_like_a_row(inside, separator):
            break
        if quote:
            return taken if _quoted_cell(f'"{line.text}', 0, separator) else 0
    return 0


def _looks_like_a_row(text: str, separator: Separator) -> bool:
    found = separator.pattern.search(text)
    return bool(found and (separator is TAB or text[found.end() : found.end() + 1].isalnum()))


def _split_as_typed(row: Row, others: Sequence[Separator]) -> Row:
    """People who type a list use a tab on one line, a dash on the next and a colon on the third."""
    splits = (split_line(Line(row.line, row.text), other) for other in others)
    return next((split for split in splits if len(split.filled()) > 1), row)
