"""From typed or exported text to a table."""

import io
import re
from collections.abc import Iterator, Sequence

from game.words.reader import anki, run_ons
from game.words.reader.cells import split_rows, unquoted
from game.words.reader.headings import is_title
from game.words.reader.markers import without_markers
from game.words.reader.separators import (
    DELIMITERS,
    LINES,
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
_BOLD_WORD = re.compile(r"([\W\d]{0,8}?)\*\*([^*]{1,80})\*\*")
_CODE_FENCE = "```"  # Chat assistants put their lists between two of these.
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
    clipped = [Line(line.number, line.text[:LONGEST_LINE]) for line in lines]
    bare = without_markers([line.text for line in clipped])
    separator = _choose_separator(bare[:SAMPLE], separator_name, declared)
    if separator is LIST:
        return _word_list(lines)
    if separator is LINES or (not separator_name and run_ons.alternates(bare)):
        note = "Every second line was taken for the clue of the word above it."
        return Table(list(run_ons.line_pairs(clipped, bare)), LINES.name, [note])
    rows = list(split_rows(clipped, bare, separator))
    if not (separator_name or declared) and run_ons.is_plain_list(rows, separator):
        return _word_list(lines)
    rows = anki.keep_fields(rows, directives)
    table = Table(rows, separator.name, _separator_notes(rows, separator))
    table.clues_run_on = separator not in (TAB, PIPE) and not directives
    table.width = _width(rows[:SAMPLE]) if separator in DELIMITERS else 0
    return table


def _lines(text: str) -> Iterator[Line]:
    for line_end in _LINE_ENDS:
        # Between tabs and line feeds, these are Word's and Excel's breaks inside a cell.
        text = text.replace(line_end, " " if "\t" in text and "\n" in text else "\n")
    for number, line in enumerate(io.StringIO(text, newline=None), start=1):
        if line.strip(_FILLER) and not line.startswith(_CODE_FENCE):
            yield Line(number, _without_bold(line.rstrip("\n")))


def _without_bold(text: str) -> str:
    """Markdown's bold may close on either side of the separator: `**cat**: x`, `**cat:** x`."""
    found = _BOLD_WORD.match(text)
    return found[1] + found[2] + text[found.end() :] if found else text


def _choose_separator(texts: Sequence[str], name: str | None, declared: str | None) -> Separator:
    """The one asked for, or else the file's own unless it was saved again with another."""
    if name:
        return named_separator(name, texts)
    if declared and any(map((own := separator_for(declared[:20])).pattern.search, texts)):
        return own
    return guess_separator([text for text in texts if not is_title(text)] or texts)


def _unwrapped(lines: list[Line]) -> list[Line]:
    """A spreadsheet with `word, clue` typed into one column saves each line inside quotes."""
    texts = [line.text[:LONGEST_LINE] for line in lines[:SAMPLE]]
    if not most(unquoted(text) != text for text in texts) or guess_separator(texts) in DELIMITERS:
        return lines
    return [Line(line.number, unquoted(line.text[:LONGEST_LINE])) for line in lines]


def _width(rows: Sequence[Row]) -> int:
    """A spreadsheet gives every row as many cells; commas in clues vary, and have a space after."""
    split = [row.cells for row in rows if len(row.cells) > 1]
    if len(split) < 2 or any(cells[-1].startswith(" ") for cells in split):
        return 0
    return len(split[0]) if all(len(cells) == len(split[0]) for cells in split) else 0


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
