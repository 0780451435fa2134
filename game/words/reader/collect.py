"""From a table to a reading: every row ends up as a word, or as a skipped line with its reason."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from game.words.entries import LONGEST_LIST, LONGEST_WORD, Entry, UnplayableError, make_entry
from game.words.reader.cleaning import unguarded, without_strays, word_and_clue
from game.words.reader.decoding import DAMAGED
from game.words.reader.headings import is_section, is_title
from game.words.reader.layout import Layout, find_layout
from game.words.reader.markers import without_markers
from game.words.reader.results import Reading, Skipped, TooManyWordsError, UnreadableError, excerpt
from game.words.reader.table import SAMPLE, Row, Table, most

_TITLE = "it looks like a title"
_HEADING = "it looks like a column heading"
_SPREADSHEET_ERRORS = frozenset(("#N/A", "#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#NUM!"))


class _Pair(NamedTuple):
    row: Row
    word: str
    clue: str


def collect(table: Table, *, swap: bool) -> Reading:
    rows = [row for row in table.rows if any(map(str.strip, row.cells))]
    if not rows:
        raise UnreadableError("The list is empty. Type or paste some words, one on each line.")
    layout = find_layout(rows, table.width)
    reading = Reading([], [], [*table.notes, *_layout_notes(layout, table)], table.separator)
    pairs = _pairs(layout.body, layout, table)
    if backwards := _is_backwards(pairs[:SAMPLE]):
        reading.notes.append("The clues seemed to come first, so the two columns were exchanged.")
    swap = swap != backwards
    top = [*layout.titles, *filter(None, [layout.heading])]
    for pair in _oriented(_pairs(top, layout, table), swap):
        reading.skipped.append(_doubtful(pair, _HEADING if pair.row is layout.heading else _TITLE))
    _add_words(reading, _oriented(pairs, swap), layout)
    if not reading.words:
        example = next((each for each in reading.skipped if not each.entry), reading.skipped[0])
        raise UnreadableError(
            f"No word in the list can be played. On line {example.line}, {example.reason}. "
            "Put one word on each line, with a tab or a dash before its clue."
        )
    return reading


def _pairs(rows: Sequence[Row], layout: Layout, table: Table) -> list[_Pair]:
    found = [word_and_clue(row, layout, clues_run_on=table.clues_run_on) for row in rows]
    words = [word for word, _ in found]
    bare = without_markers(words)
    # In a cell, one `1. FC Köln` is a name; numbering is on most rows.
    if most((word != text for word, text in zip(words, bare, strict=True)), 0.7):
        words = bare
    return [_Pair(row, word, clue) for row, word, (_, clue) in zip(rows, words, found, strict=True)]


def _is_backwards(pairs: Sequence[_Pair]) -> bool:
    return most(len(word) > LONGEST_WORD >= len(clue) > 0 for _, word, clue in pairs)


def _oriented(pairs: list[_Pair], swap: bool) -> list[_Pair]:
    return [_Pair(row, clue, word) for row, word, clue in pairs] if swap else pairs


def _add_words(reading: Reading, pairs: Sequence[_Pair], layout: Layout) -> None:
    first_lines: dict[str, int] = {}
    for pair in pairs:
        row = pair.row
        if reason := _why_not_a_word(pair, layout):
            reading.skipped.append(_doubtful(pair, reason))
            continue
        try:
            entry = _entry(pair)
        except UnplayableError as error:
            reading.skipped.append(Skipped(row.line, excerpt(row.text), str(error)))
            continue
        key = entry.word.lower()
        if key in first_lines:
            reason = f"the word is already on line {first_lines[key]}"
            reading.skipped.append(Skipped(row.line, excerpt(row.text), reason))
        elif len(reading.words) == LONGEST_LIST:
            raise TooManyWordsError
        else:
            first_lines[key] = row.line
            reading.words.append(entry)


def _why_not_a_word(pair: _Pair, layout: Layout) -> str | None:
    """Long lists repeat their headings, and have a title over each section."""
    row = pair.row
    if layout.heading and pair.clue and row.cells == layout.heading.cells:
        return _HEADING
    if row.listed:
        return None
    if pair.word and pair.clue:
        return _TITLE if is_section(pair.word) else None
    return _TITLE if is_title(row.text.strip(",;\t")) else None


def _entry(pair: _Pair) -> Entry:
    if not pair.word:
        raise UnplayableError("there is a clue but no word" if pair.clue else "there is no word")
    if DAMAGED in pair.word:
        raise UnplayableError("the word has a damaged character")
    if pair.word in _SPREADSHEET_ERRORS:
        raise UnplayableError("the cell holds a spreadsheet error")
    clue = None if pair.clue in _SPREADSHEET_ERRORS else unguarded(pair.clue)
    return make_entry(without_strays(unguarded(pair.word)), clue)


def _doubtful(pair: _Pair, reason: str) -> Skipped:
    entry = None
    with suppress(UnplayableError):
        entry = _entry(pair)
    return Skipped(pair.row.line, excerpt(pair.row.text), reason, entry)


def _layout_notes(layout: Layout, table: Table) -> list[str]:
    notes = []
    if heading := layout.heading:
        names = excerpt(", ".join(heading.filled()))
        notes.append(f"Line {heading.line} (“{names}”) was taken for a heading, not a word.")
    used = {layout.word, layout.clue}
    last = layout.width if table.clues_run_on else None
    if any(
        cell.strip() and column not in used
        for row in layout.body[:SAMPLE]
        for column, cell in enumerate(row.cells[:last])
    ):
        notes.append("Only the columns with the words and their clues were read.")
    return notes
