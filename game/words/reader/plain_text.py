"""From typed or exported text to a table."""

import io
import re
from collections.abc import Iterator, Sequence

from game.words.reader import anki, run_ons
from game.words.reader.cells import split_rows, unquoted
from game.words.reader.markers import without_markers
from game.words.reader.separators import (
    DELIMITERS,
    LIST,
    NONE,
    PIPE,
    TAB,
    Separator,
    guess_separator,
    named_separator,
    separator_for,
)
from game.words.reader.table import LONGEST_LINE, SAMPLE, Line, Row, Table, most, within_limit

_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\s]*', re.IGNORECASE)
# Empty rows, and the rules that Markdown and typists draw under headings.
_FILLER = " \t\n\xa0,;|-=+:_─━│┼"
_LINE_ENDS = "\v\f\x85\u2028\u2029"


def read_text(text: str, separator_name: str | None) -> Table:
    return read_lines(within_limit(_lines(text)), separator_name)


def read_lines(lines: list[Line], separator_name: str | None) -> Table:
    directives, lines = anki.take_directives(lines)
    declared = directives.get("separator")
    if lines and (hint := _EXCEL_HINT.fullmatch(lines[0].text[:SAMPLE])):
        declared, lines = hint[1], lines[1:]
    if len(lines) == 1 and not declared and separator_name not in (LIST.name, NONE.name):
        lines = run_ons.unfold_pairs(lines[0])
    lines = _unwrapped(lines)
    bare = without_markers([line.text[:LONGEST_LINE] for line in lines])
    if separator_name:
        separator = named_separator(separator_name, bare)
    else:
        separator = separator_for(declared[:20]) if declared else guess_separator(bare)
    if separator is LIST:
        return _word_list(lines)
    rows = _rows(lines, bare, separator)
    if not (separator_name or declared) and run_ons.is_plain_list(rows, separator):
        return _word_list(lines)
    rows = anki.keep_fields(rows, directives)
    run_on = separator not in (TAB, PIPE) and not directives
    return Table(rows, separator.name, _separator_notes(rows, separator), clues_run_on=run_on)


def _lines(text: str) -> Iterator[Line]:
    for line_end in _LINE_ENDS:
        # Between tabs and line feeds, these are Word's and Excel's breaks inside a cell.
        text = text.replace(line_end, " " if "\t" in text and "\n" in text else "\n")
    for number, line in enumerate(io.StringIO(text, newline=None), start=1):
        if line.strip(_FILLER):
            yield Line(number, line.rstrip("\n"))


def _unwrapped(lines: list[Line]) -> list[Line]:
    """A spreadsheet with `word, clue` typed into one column saves each line inside quotes."""
    texts = [line.text[:LONGEST_LINE] for line in lines[:SAMPLE]]
    if not most(unquoted(text) != text for text in texts) or guess_separator(texts) in DELIMITERS:
        return lines
    return [Line(line.number, unquoted(line.text[:LONGEST_LINE])) for line in lines]


def _rows(lines: Sequence[Line], bare: Sequence[str], separator: Separator) -> list[Row]:
    """Before a tab, a marker is a column of its own, which headings may count: leave it there."""
    kept: list[Line] = []
    listed: set[int] = set()
    for line, text in zip(lines, bare, strict=True):
        marker = line.text[:LONGEST_LINE].removesuffix(text)
        kept.append(
            Line(line.number, marker + text if separator is TAB and "\t" in marker else text)
        )
        if marker:
            listed.add(line.number)
    rows = list(split_rows(kept, separator))
    for row in rows:
        row.listed = row.line in listed
    return rows


def _word_list(lines: Sequence[Line]) -> Table:
    note = (
        "Every item was taken for a word of its own. "
        "If these are words with clues, choose the separator between them."
    )
    return Table(within_limit(run_ons.each_word(lines)), LIST.name, [note])


def _separator_notes(rows: Sequence[Row], separator: Separator) -> list[str]:
    if separator is TAB or not any(len(row.filled()) > 1 for row in rows):
        return []
    return [
        f"On each line, {separator.described} was taken to separate a word from its clue. "
        "If it does not, choose another separator."
    ]
