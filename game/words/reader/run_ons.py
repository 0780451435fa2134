"""Lists that have many words, many cards or several units on one line."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from game.phrases import phrase
from game.words.reader import headings, separators
from game.words.reader.cells import split_as_typed, split_line
from game.words.reader.headings import is_heading_row, is_section, is_title
from game.words.reader.model import MOST_ROWS, SAMPLE, Reading, Row, is_term, most, within_limit
from game.words.reader.separators import COMMA, DELIMITERS, LIST, SEMICOLON, SPACES, Separator
from game.words.reader.traits import contrast

_LOOKED_AT = 10_000
_CUSTOM_BREAK = re.compile(r"[;|#*~/\\^@$%&]{2,8}|\\n")
_TITLED = re.compile(r"([^:\t,]{3,30}?) ?(?::|(?<=\d)\t|[–-] )([^,\t]++(?:,[^,\t]++)++,?)")


def unfold_pairs(lines: list[Row]) -> list[Row]:
    """Split `cat,chat;dog,chien`, as Quizlet can export it, into a line for each pair."""
    if not (0 < len(lines) < 4 and all(title.text.startswith("# ") for title in lines[:-1])):
        return lines
    *titles, line = lines
    start = line.text[:_LOOKED_AT]
    custom = [mark for mark, _ in Counter(_CUSTOM_BREAK.findall(start)).most_common(2)]
    for mark in (*reversed(custom), ";", "|", ","):
        pieces = [piece for piece in start.split(mark, SAMPLE)[:SAMPLE] if piece.strip()]
        inner = separators.guess(pieces)
        are_pairs = [bool(inner.pattern.search(piece)) for piece in pieces]
        if inner is not SPACES and sum(are_pairs) > 1 and are_pairs[0] and most(are_pairs):
            # With a space after it and no pair, the mark is a clue's own punctuation.
            cut, between = re.escape(mark), inner.pattern.pattern
            cards = re.split(rf"{cut}(?! (?!(?:(?!{cut}).){{0,99}}?(?:{between})))", line.text)
            return titles + within_limit(Row(line.line, card) for card in cards if card.strip())
    return lines


def unfold_columns(rows: Sequence[Row], reading: Reading) -> list[Row]:
    """If weeks stand side by side under their titles, the rows of each in turn.

    A week is as wide as the titles are apart, so its words may have clues beside them.
    """
    above_heading = takewhile(lambda row: not is_heading_row(row), rows[:10])
    top = [headings.are_sections(row.cells) for row in above_heading]
    if reading.asked.word_column or not any(top) or most(top):
        return []
    tops = [at for at, row in enumerate(rows) if headings.are_sections(row.cells)]
    return within_limit(_by_column(rows, tops))


def _by_column(rows: Sequence[Row], tops: list[int]) -> Iterator[Row]:
    yield from (Row(row.line, f"# {row.text}", [row.text]) for row in rows[: tops[0]])
    for top, end in pairwise([*tops, len(rows)]):
        titled = [at for at, cell in enumerate(rows[top].cells) if headings.is_numbered(cell[:80])]
        width = min(right - left for left, right in pairwise(titled))
        for left in titled:
            for row in rows[top:end]:
                cells = row.cells[left : left + width]
                part = Row(row.line, "\t".join(cells).strip(), cells)
                if row is rows[top]:
                    yield Row(row.line, f"# {row.cell(left)}", [row.cell(left)])
                elif part.text:
                    yield split_as_typed(part) if len(part.filled()) == 1 else part


def is_plain_list(rows: Sequence[Row], separator: Separator) -> bool:
    """Whether the separator stands between words, rather than between a word and its clue."""
    titled = filter(None, (_TITLED.fullmatch(row.text) for row in rows[:SAMPLE]))
    if any(is_section(each[1].strip("#* ")) and each[2].count(",") > 1 for each in titled):
        return True  # `Week 1: badge, hedge, bridge`
    sample = [row for row in rows[:SAMPLE] if not is_title(row.text)] or rows[:SAMPLE]
    items = [row.filled() for row in sample if len(row.filled()) > 1]
    are_terms = most((is_term(item) for row in items for item in row), 0.85)
    if separator not in DELIMITERS or not are_terms or any(map(is_heading_row, sample[:10])):
        return False
    if len(sample) == 1:
        return separator in (COMMA, SEMICOLON) or len(items[0]) > 2
    if separator not in (COMMA, SEMICOLON) or not most((len(row) > 2 for row in items), 0.49):
        return False
    first, *others = zip(*(map(str.lower, row) for row in items), strict=False)
    is_even = len({len(row.cells) for row in sample if len(row.cells) > 1}) == 1
    if first[0].isdigit() or (is_even and items[1:] and any(contrast(first, x) for x in others)):
        return False
    if all(cell.startswith(" ") for row in sample for cell in row.cells[1:] if cell.strip()):
        has_a_title_each = len(rows[:SAMPLE]) >= 2 * len(sample)
        return has_a_title_each or all(len(row) > 2 for row in items[:-1])
    is_tight = not any(cell.startswith(" ") for row in sample for cell in row.cells)
    return is_tight and not is_even and all(len(row) > 3 for row in items[:-1])


def each_word(lines: Sequence[Row], separator: Separator, reading: Reading) -> list[Row]:
    """A row for every item on every line."""
    reading.chosen.separator = LIST.name
    said = phrase("Every item was taken for a word of its own.")
    reading.remark(said, "separator", unsure=len(lines) > 1 and not reading.asked.separator)
    return within_limit(row for line in lines for row in _items(line, separator))


def _items(line: Row, separator: Separator) -> Iterator[Row]:
    title, text = found.groups() if (found := _TITLED.fullmatch(line.text)) else ("", line.text)
    if title:
        yield Row(line.line, f"{title}:", [f"{title}:"])
    is_one = text.startswith("#") or is_section(text.partition(",")[0])
    items = [text] if is_one else split_line(Row(0, text), separator, MOST_ROWS + 1).cells
    if len(items) > 2 and items[-1].count(".") == 1:
        items[-1] = items[-1].rstrip().removesuffix(".")  # The list was typed as a sentence.
    yield from (Row(line.line, item, [item], marker="," * (len(items) > 1)) for item in items)
