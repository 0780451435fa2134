"""A document that has both tables and text, where the list may be in either."""

import re

from game.phrases import phrase
from game.words.reader.headings import is_title, without_markers
from game.words.reader.model import SAMPLE, Reading, Row, is_term, most
from game.words.reader.separators import LIST


def choose_part(lines: list[Row], reading: Reading) -> list[Row]:
    rows = [line.text for line in lines if line.in_table]
    text = [line.text for line in lines if rows and not line.in_table and not is_title(line.text)]
    if not text:
        return lines
    items = (LIST.pattern.split(line, SAMPLE) for line in without_markers(text[:SAMPLE]))
    are_terms = [is_term(item) for line in items for item in line]
    is_a_list = sum(are_terms) > len(rows) and most(are_terms, 0.8)
    part = reading.choose("part", "text" if is_a_list else "tables")
    if len(text) > len(rows) or sum(are_terms) > 2:
        reading.doubt(phrase("The list may be in the tables or in the text around them."), "part")
    if part == "text":
        return [line for line in lines if not line.in_table]
    return [line if line.in_table or part == "all" else _beside_a_table(line) for line in lines]


def _beside_a_table(line: Row) -> Row:
    """It is a title, unless it has a word and its clue, as a text box may."""
    word, *clue = re.split(r"\t| [-–—=] ", line.text.removeprefix("• "), maxsplit=1)
    is_pair = clue and is_term(word) and not word.istitle()
    return line if is_pair or is_title(line.text) else Row(line.line, f"# {line.text}")
