"""Splitting lines into cells.

The csv module lets one stray quote swallow the rest of a file. Here quotes count only when they
enclose a whole cell, and are ordinary characters otherwise.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from msgspec.structs import replace

from game.words.reader.markup import ENTITY
from game.words.reader.model import LONGEST_LINE, MOST_COLUMNS, Row
from game.words.reader.separators import DASH, DELIMITERS, HYPHEN, NONE, PIPE, TAB, TYPED, Separator

_OPENED = re.compile(r' *+"((?:[^"]++|"")*+)')
_QUOTED = re.compile(rf'{_OPENED.pattern}"\s*')
_MOST_LINES_IN_A_CELL = 12


def split_rows(lines: Sequence[Row], separator: Separator) -> Iterator[Row]:
    at, may_be_mixed = 0, False  # Above the list, `Class: 7B` is no word with its clue.
    has_edge = next((x.text.lstrip().startswith("|") for x in lines if "|" in x.text), False)
    while at < len(lines):
        row, at = lines[at], at + 1
        if separator is TAB and "\t" in row.marker:  # It is a column, which the headings may count.
            row = replace(row, text=row.marker + row.text)
        elif separator is PIPE and (has_edge or row.in_table):  # A table's edge is no column.
            row = replace(row, text=row.text.strip().removeprefix("|"))
        row = split_line(row, separator)
        while row.text.count('"') % 2 and (more := _rest_of_quote(row, lines, at, separator)):
            row = split_line(replace(row, text="\n".join([row.text, *more])), separator)
            at += len(more)
        if separator is HYPHEN or (may_be_mixed and len(row.cells) == 1):
            row = split_as_typed(row, (DASH,) if len(row.cells) > 1 else (TAB, *TYPED))
        may_be_mixed = may_be_mixed or (len(row.cells) > 1 and separator in (TAB, PIPE, *TYPED))
        yield row


def split_line(line: Row, separator: Separator, most_cells: int = MOST_COLUMNS) -> Row:
    text, cells, starts = line.text, [], [0]
    first, cuts = _cuts(separator)
    quoted = first.match(text)
    for found in islice(cuts.finditer(text, quoted.end() if quoted else 0), 2 * most_cells):
        if found["cut"] and len(starts) < most_cells:
            cells.append(unquoted(text[starts[-1] : found.start()]))
            starts.append(found.end("cut"))
    return replace(line, cells=[*cells, unquoted(text[starts[-1] :])], starts=starts)


def split_as_typed(row: Row, others: Sequence[Separator] = TYPED) -> Row:
    """People who type a list use a tab on one line, a dash on the next and a colon on the third."""
    splits = (split_line(row, other) for other in others if other.pattern.search(row.text))
    return next((split for split in splits if len(split.filled()) > 1), row)


def unquoted(text: str) -> str:
    found = _QUOTED.fullmatch(text)
    return found[1].replace('""', '"') if found else text


@lru_cache(maxsize=32)
def _cuts(separator: Separator) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """A quoted cell; and a separator, passing over that cell, `&amp;` and `go (went, gone)`."""
    cut = separator.pattern.pattern
    quoted = rf'{_OPENED.pattern}" *?(?={cut}|\Z)'
    whole = "" if separator is TAB else rf"|\([^()]{{0,300}}+\)|{ENTITY.pattern}"
    return re.compile(quoted), re.compile(rf"(?P<cut>{cut})(?:{quoted})?{whole}")


def _rest_of_quote(row: Row, lines: Sequence[Row], at: int, separator: Separator) -> list[str]:
    """The lines that a quoted cell takes if it is open at the row's end; none for a stray."""
    is_open = any(_OPENED.fullmatch(row.text, start) for start in row.starts)
    if not is_open or separator not in (*DELIMITERS, NONE) or len(row.text) > LONGEST_LINE:
        return []
    texts = [line.marker + line.text for line in lines[at : at + _MOST_LINES_IN_A_CELL]]
    for taken, text in enumerate(texts, start=1):
        inside, quote, after = text.replace('""', "").partition('"')
        found = separator.pattern.search(inside)
        if found and (separator is TAB or inside[found.end() :][:1].isalnum()):
            break  # It looks like a row of its own.
        if quote:
            ends_cell = not after.strip() or separator.pattern.match(after.lstrip(" "))
            return texts[:taken] if ends_cell else []
    return []
