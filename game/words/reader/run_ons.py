"""Lists that have many words, or many cards, on one line."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from game.words.reader.cells import split_line
from game.words.reader.grammar import is_article
from game.words.reader.headings import Role, is_heading_row, is_section, is_title, role_named
from game.words.reader.model import (
    LONGEST_LINE,
    MOST_ROWS,
    MOST_WORDS_IN_A_TERM,
    SAMPLE,
    Line,
    Row,
    most,
    too_many_words,
)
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

_CUSTOM_BREAK = re.compile(r"[;|#*~/\\^@$%&]{2,8}|\\n")
_SECTION_AND_WORDS = re.compile(r"([^:\t–-]{3,30}?) ?(?::|\t|[–-] )([^,\t]++(?:,[^,\t]++)++,?)")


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
    sample = [row for row in rows[:SAMPLE] if not is_title(row.text)] or rows[:SAMPLE]
    if separator not in DELIMITERS or any(map(_names_columns, sample[:10])):
        return False
    items = [row.filled() for row in sample if len(row.filled()) > 1]
    short = [len(item.split()) <= MOST_WORDS_IN_A_TERM for row in items for item in row]
    if not most(short, 0.85):
        return False
    if len(sample) == 1 and items:
        return separator in (COMMA, SEMICOLON) or len(items[0]) > 2
    if separator not in (COMMA, SEMICOLON) or not most((len(row) > 2 for row in items), 0.49):
        return False
    if most(row[0].isdigit() for row in items) or _are_columns(items, sample[0]):
        return False
    spaced = {cell.startswith(" ") for row in sample for cell in row.cells[1:] if cell.strip()}
    ragged = len({len(row.cells) for row in sample if len(row.cells) > 1}) > 1
    if spaced == {True}:
        has_a_title_each = len(rows[:SAMPLE]) >= 2 * len(sample)
        return has_a_title_each or all(len(row) > 2 for row in items[:-1])
    return spaced == {False} and ragged and all(len(row) > 3 for row in items[:-1])


def unfold_sections(lines: Sequence[Line]) -> Iterator[Line]:
    """Part `Week 1: badge, hedge, bridge` into a title and its words."""
    splits = [_SECTION_AND_WORDS.fullmatch(line.text) for line in lines]
    splits = [found if found and is_section(found[1].strip("#* ")) else None for found in splits]
    are_lists = any(found[2].count(",") > 1 for found in splits if found)
    for line, found in zip(lines, splits, strict=True):
        if found and are_lists:
            yield from (Line(line.number, found[1]), Line(line.number, found[2].strip()))
        else:
            yield line


def each_word(lines: Sequence[Line]) -> Iterator[Row]:
    """A row for every item on every line."""
    room = 2 * MOST_ROWS
    for line, below in pairwise([*lines, Line(0, "")]):
        is_one = line.text.startswith("#") or is_section(line.text.partition(",")[0])
        items = [line.text] if is_one else split_line(line, LIST, room).cells
        if len(items) > 2 and items[-1].count(".") == 1:
            items[-1] = items[-1].rstrip().removesuffix(".")  # The list was typed as a sentence.
        room -= len(items)
        if room <= 0:
            raise too_many_words()
        names_a_group = line.text[0].isupper() and below.text[:1].islower() and "," in below.text
        title = "# " * (names_a_group and len(items) == 1 and not is_title(line.text))
        for item in items:
            yield Row(line.number, title + item, [item], marker="," * (len(items) > 1))


def _are_columns(items: Sequence[list[str]], first: Row) -> bool:
    """Rows of one length, under headings, in two scripts or with an article each, are a table."""
    if len(items) < 2 or len(set(map(len, items))) > 1:
        return False
    columns = list(zip(*items, strict=True))
    in_other_script = {min(cell[0] for cell in column) > "\u036f" for column in columns}
    has_articles = any(all(map(is_article, column)) for column in columns)
    return is_heading_row(first) or len(in_other_script) > 1 or has_articles


def _names_columns(row: Row) -> bool:
    """`word, sentence, paragraph, chapter` is a list, though it starts like a row of headings."""
    names_clues = Role.CLUE in map(role_named, row.filled()[1:2])
    return is_heading_row(row) and (
        names_clues or len(row.filled()) == 2 or row.cells[1][:1] != " "
    )


def _pairs(text: str, mark: str, inner: Separator) -> Iterator[str]:
    """A piece without the inner separator is the rest of a clue that had the mark in it."""
    pieces = text.split(mark, MOST_ROWS)
    if len(pieces) > MOST_ROWS:
        raise too_many_words()
    pair = [pieces[0]]
    for piece in filter(str.strip, pieces[1:]):
        if inner.pattern.search(piece, 0, LONGEST_LINE) or not piece.startswith(" "):
            yield mark.join(pair)
            pair = []
        pair.append(piece)
    yield mark.join(pair)
