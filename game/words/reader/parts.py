"""A document that has both tables and text, where the list may be in either."""

import re

from game.phrases import phrase, verbatim
from game.words.reader.headings import is_title, without_markers
from game.words.reader.model import SAMPLE, Reading, Row, UnreadableError, is_term, most
from game.words.reader.separators import LIST

PARTS = ("tables", "text", "all")


def choose_part(lines: list[Row], reading: Reading) -> list[Row]:
    if reading.asked.part not in (None, *PARTS):
        raise UnreadableError(verbatim(f"part must be one of: {', '.join(PARTS)}."), "part")
    rows = [line.text for line in lines if line.in_table]
    text = [line.text for line in lines if rows and not line.in_table and not is_title(line.text)]
    if not text:
        return lines
    words = [item for line in without_markers(text[:SAMPLE]) for item in _items(line)]
    brief = sum(map(is_term, words))
    is_timetable = most(
        (re.search(r"\d", cell) for row in rows[1:SAMPLE] for cell in _items(row)), 0.3
    )
    is_longer = len(text) > len(rows) or (brief > 2 * len(rows) and brief > 0.8 * len(words))
    guess = ("text" if is_timetable else "all") if is_longer else "tables"
    part = reading.choose("part", guess)
    said = {
        "tables": phrase("The text around the tables was left out."),
        "text": phrase("The tables were left out."),
        "all": phrase("Both the tables and the text around them were read."),
    }
    reading.remark(said[part], "part", unsure=not reading.asked.part and (is_longer or brief > 2))
    if part == "text":
        return [line for line in lines if not line.in_table]
    return lines if part == "all" else [*map(_beside_a_table, lines)]


def _items(text: str) -> list[str]:
    return [item for item in LIST.pattern.split(text, SAMPLE) if item.strip()]


def _beside_a_table(line: Row) -> Row:
    """It is a title, unless it has a word and its clue, as a text box may."""
    word, *clue = re.split(r"\t| [-–—=] ", line.text.removeprefix("• "), maxsplit=1)
    is_pair = clue and is_term(word) and not word.istitle()
    return (
        line
        if line.in_table or is_pair or is_title(line.text)
        else Row(line.line, f"# {line.text}")
    )
