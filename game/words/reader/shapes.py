"""Lists that do not keep to one word a line: many on a line, or a clue on the lines below."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import compress, count, pairwise

from msgspec.structs import replace

from game.words.entries import LONGEST_CLUE
from game.words.reader.cells import split_line
from game.words.reader.grammar import is_article
from game.words.reader.headings import is_heading_row, is_section, is_title
from game.words.reader.model import LONGEST_LINE, MOST_ROWS, SAMPLE, Line, Row, most, too_many_words
from game.words.reader.separators import (
    COMMA,
    DELIMITERS,
    LIST,
    NONE,
    SEMICOLON,
    SPACES,
    TAB,
    Separator,
    guess_separator,
)

_CUSTOM_BREAK = re.compile(r"[;|#*~/\\^@$%&]{2,8}|\\n")
_MOST_WORDS_IN_A_TERM = 3
_SECTION_AND_WORDS = re.compile(r"([^:\t–-]{3,30}?) ?(?::|\t|[–-] )([^,\t]+(?:,[^,\t]+)+,?)")
_UNDER_A_WORD = re.compile(r"\s*+(?:>|: )")  # Markdown's quotation, and its definition.
_SENTENCE_END = re.compile(r"[.?!。？！][\"”»]?\s*$")
_LEFT_OPEN = re.compile(r"(?:[,;:]|\b(?:an?|the|of|to|in|by|and|or|that|which|with|for))\s*$")
_GOES_ON = re.compile(
    r"\s*(?:[(\[\"“]|(?:and|or|of|that|which|with|from|in|by) "
    r"|(?i:e\.g\.|ex\.|(?:ex|example|syn|synonyms?|antonyms?|note):))"
)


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
    short = [len(item.split()) <= _MOST_WORDS_IN_A_TERM for row in items for item in row]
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
        return all(len(row) > 2 for row in items[:-1])
    return spaced == {False} and ragged and all(len(row) > 3 for row in items[:-1])


def unfold_sections(lines: Sequence[Line]) -> Iterator[Line]:
    """Part `Week 1: badge, hedge, bridge` into a title and its words."""
    splits = [_SECTION_AND_WORDS.fullmatch(line.text[:LONGEST_LINE]) for line in lines]
    splits = [found if found and is_section(found[1].strip("#* ")) else None for found in splits]
    are_lists = any(found[2].count(",") > 1 for found in splits if found)
    for line, found in zip(lines, splits, strict=True):
        if found and are_lists:
            yield from (Line(line.number, found[1]), Line(line.number, found[2].strip()))
        else:
            yield line


def cards(lines: Sequence[Line], bare: Sequence[str], *, asked_for: bool) -> list[Row] | None:
    """Rows for a list whose clues stand on the lines under their words, if it is one."""
    texts = [text for text in bare[:SAMPLE] if not is_title(text)]
    if not asked_for and (len(texts) < 4 or any("\t" in text.strip() for text in texts)):
        return None
    for under in _ways_to_stand_under(lines, bare):
        if _are_cards(_card_rows(lines[:SAMPLE], bare, under)):
            return _card_rows(lines, bare, under)
    in_turn = count()
    under = [not is_title(text) and next(in_turn) % 2 == 1 for text in bare]
    lengths = [len(text.split()) for text in texts]
    turns = zip(lengths[::2], lengths[1::2], strict=False)
    alternates = most((term <= _MOST_WORDS_IN_A_TERM < clue for term, clue in turns), 0.8)
    if asked_for or (alternates and _are_cards(_card_rows(lines[:SAMPLE], bare, under))):
        return _card_rows(lines, bare, under)
    return None


def _ways_to_stand_under(lines: Sequence[Line], bare: Sequence[str]) -> Iterator[list[bool]]:
    """For each way, which lines belong to the word above: marked, indented, in its block, prose."""
    yield [bool(_UNDER_A_WORD.match(line.text)) for line in lines]
    indented = [line.text.startswith((" ", "\t")) for line in lines]
    in_block = [
        False,
        *(b.number == a.number + 1 and not is_title(a.text) for a, b in pairwise(lines)),
    ]
    for under in (indented, in_block):
        # Short lines under another, two or more at a time, are a group of words with its name.
        in_ones = not any(map(all, pairwise(under[:SAMPLE])))
        below = compress(bare[:SAMPLE], under)
        if (in_ones and sum(under) > 2) or most(len(text.split()) > 2 for text in below):
            yield under
    yield [len(text.split()) > 2 and bool(_SENTENCE_END.search(text[-9:])) for text in bare]


def _card_rows(lines: Sequence[Line], bare: Sequence[str], under: Sequence[bool]) -> list[Row]:
    rows: list[Row] = []
    for line, text, is_under in zip(lines, bare, under, strict=False):
        if not (is_under and rows):
            rows.append(Row(line.number, text, [text, ""], marker=line.text.removesuffix(text)))
        elif not _SENTENCE_END.search((clue := rows[-1].cells[1])[-9:]):  # One example is enough.
            rows[-1].cells[1] = f"{clue} {text.lstrip('>: ')}"[:LONGEST_LINE].strip()
    return rows


def _are_cards(rows: Sequence[Row]) -> bool:
    found = [row.cells for row in rows if not is_title(row.text)]
    words = [word for word, _ in found]
    return (
        sum(bool(clue) for _, clue in found) >= max(2, 0.7 * len(found))
        and most((len(word.split()) <= _MOST_WORDS_IN_A_TERM for word in words), 0.79)
        and not most(_is_word_list(clue) for _, clue in found)
        and guess_separator(words) is NONE
    )


def _is_word_list(text: str) -> bool:
    items = text.split(",")
    return len(items) > 3 and all(len(item.split()) < 3 for item in items)


def join_wrapped(rows: Sequence[Row], separator: Separator, *, every: bool) -> list[Row]:
    """Quizlet exports a definition of two lines as it is, so its second line has no separator."""
    numbered = most(row.marker for row in rows[:SAMPLE] if len(row.cells) > 1)
    joined: list[Row] = []
    previous = 0
    for row in rows:
        above = joined[-1] if joined and len(joined[-1].filled()) > 1 else None
        is_loose = not separator.pattern.search(row.text) and not is_title(row.text)
        follows = row.line == previous + 1 and not (numbered and row.marker)
        if above and is_loose and (every or (follows and _goes_on(above, row, separator))):
            text, clue = (
                f"{so_far} {row.marker}{row.text}"[:LONGEST_LINE]
                for so_far in (above.text, above.cells[-1])
            )
            joined[-1] = replace(above, text=text, cells=[*above.cells[:-1], clue])
        else:
            joined.append(row)
        previous = row.line
    return joined


def _goes_on(above: Row, row: Row, separator: Separator) -> bool:
    """A short line could as well be a word that has no clue, and is left as one."""
    if len(above.cells[-1]) + len(row.text) >= LONGEST_CLUE:
        return False
    if row.marker or _GOES_ON.match(row.text) or _LEFT_OPEN.search(above.cells[-1][-20:]):
        return True
    fewest = _MOST_WORDS_IN_A_TERM + (separator is not TAB)
    return len(row.cells[0].split()) >= fewest


def each_word(lines: Sequence[Line]) -> Iterator[Row]:
    """A row for every item on every line."""
    room = 2 * MOST_ROWS
    for line in lines:
        is_one = line.text.startswith("#") or is_section(line.text.partition(",")[0])
        items = [line.text] if is_one else split_line(line, LIST, room).cells
        if len(items) > 2 and items[-1].count(".") == 1:
            items[-1] = items[-1].rstrip().removesuffix(".")  # The list was typed as a sentence.
        room -= len(items)
        if room <= 0:
            raise too_many_words()
        for item in items:
            yield Row(line.number, item, [item], marker="," * (len(items) > 1))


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
    return is_heading_row(row) and (len(row.filled()) == 2 or not row.cells[1].startswith(" "))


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
