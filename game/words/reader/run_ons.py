"""Lists that do not keep to one word a line: many on a line, or the clue on the next."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from game.words.reader.cells import split_line
from game.words.reader.headings import is_heading_row
from game.words.reader.results import TooManyWordsError
from game.words.reader.separators import (
    COMMA,
    DELIMITERS,
    LIST,
    NONE,
    SEMICOLON,
    SPACES,
    Separator,
    guess_separator,
)
from game.words.reader.table import LONGEST_LINE, MOST_ROWS, SAMPLE, Line, Row, most

_CUSTOM_BREAK = re.compile(r"[;|#*~/\\^@$%&]{2,8}|\\n")
_MOST_WORDS_IN_A_TERM = 3


def unfold_pairs(line: Line) -> list[Line]:
    """Split `cat,chat;dog,chien`, as Quizlet can export it, into a line for each pair."""
    start = line.text[:LONGEST_LINE]
    custom = [mark for mark, _ in Counter(_CUSTOM_BREAK.findall(start)).most_common(2)]
    for mark in (*reversed(custom), ";", "|", ","):
        pieces = [piece for piece in start.split(mark, SAMPLE)[:SAMPLE] if piece.strip()]
        inner = guess_separator(pieces)
        if len(pieces) < 2 or inner in (NONE, SPACES) or not inner.pattern.search(pieces[0]):
            continue
        if sum(bool(inner.pattern.search(piece)) for piece in pieces) > max(1, len(pieces) / 2):
            return [Line(line.number, text) for text in _pairs(line.text, mark, inner)]
    return [line]


def is_plain_list(rows: Sequence[Row], separator: Separator) -> bool:
    """Whether the separator stands between words, rather than between a word and its clue."""
    sample = rows[:SAMPLE]
    if separator not in DELIMITERS or any(map(_names_columns, sample[:10])):
        return False
    items = [row.filled() for row in sample if len(row.filled()) > 1]
    short = [len(item.split()) <= _MOST_WORDS_IN_A_TERM for row in items for item in row]
    if not most(short, 0.85):
        return False
    if len(rows) == 1:
        return separator in (COMMA, SEMICOLON) or len(items[0]) > 2
    if separator not in (COMMA, SEMICOLON) or not most((len(row) > 2 for row in items), 0.49):
        return False
    if most(row[0].isdigit() for row in items):
        return False
    spaced = {cell.startswith(" ") for row in sample for cell in row.cells[1:] if cell.strip()}
    ragged = len({len(row.cells) for row in sample if len(row.cells) > 1}) > 1
    if spaced == {True}:
        return all(len(row) > 2 for row in items[:-1])
    return spaced == {False} and ragged and all(len(row) > 3 for row in items[:-1])


def alternates(texts: Sequence[str]) -> bool:
    """Whether short lines and definitions take turns, as in cards copied from a web page."""
    lengths = [len(text[:LONGEST_LINE].split()) for text in texts[:SAMPLE]]
    if len(texts) < 4 or len(texts) % 2 or any("\t" in text for text in texts[:SAMPLE]):
        return False
    turns = zip(lengths[::2], lengths[1::2], strict=True)
    in_turn = most((term <= _MOST_WORDS_IN_A_TERM < clue for term, clue in turns), 0.8)
    return in_turn and guess_separator(texts[::2]) is NONE


def line_pairs(lines: Sequence[Line], bare: Sequence[str]) -> Iterator[Row]:
    for at in range(0, len(lines), 2):
        yield Row(lines[at].number, lines[at].text, list(bare[at : at + 2]))


def each_word(lines: Sequence[Line]) -> Iterator[Row]:
    """A row for every item on every line."""
    room = 2 * MOST_ROWS
    for line in lines:
        items = split_line(line, LIST, room).cells
        if len(items) > 2 and items[-1].count(".") == 1:
            items[-1] = items[-1].rstrip().removesuffix(".")  # The list was typed as a sentence.
        room -= len(items)
        if room <= 0:
            raise TooManyWordsError
        for item in items:
            yield Row(line.number, item, [item], listed=len(items) > 1)


def _names_columns(row: Row) -> bool:
    """`word, sentence, paragraph, chapter` is a list, though it starts like a row of headings."""
    return is_heading_row(row) and (len(row.filled()) == 2 or not row.cells[1].startswith(" "))


def _pairs(text: str, mark: str, inner: Separator) -> Iterator[str]:
    """A piece without the inner separator is the rest of a clue that had the mark in it."""
    pieces = text.split(mark, MOST_ROWS)
    if len(pieces) > MOST_ROWS:
        raise TooManyWordsError
    pair = [pieces[0]]
    for piece in filter(str.strip, pieces[1:]):
        if inner.pattern.search(piece, 0, LONGEST_LINE) or not piece.startswith(" "):
            yield mark.join(pair)
            pair = []
        pair.append(piece)
    yield mark.join(pair)
