"""General signs that a list was misread. Each points to the choice most likely to mend it."""

import re

from game.phrases import counted, phrase
from game.words.reader.model import Reading, most

_FEWEST_TO_COMPARE = 4
# What belongs between a word and its clue, or after a whole sentence's worth of words.
_UNLIKE_A_WORD = re.compile(r"[:=|;→]|\s[-–—]\s|^(?:\S++ ){5}")


def note_doubts(reading: Reading, unplayable: int) -> None:
    words = [entry.word for entry in reading.words]
    if unplayable > max(1, len(words) / 4):
        said = counted(
            "{count} line could not be read as a word.",
            "{count} lines could not be read as words.",
            unplayable,
        )
        has_columns = len(reading.table.headings) > 1 or not reading.chosen.separator
        reading.doubt(said, "word_column" if has_columns else "separator")
    can_compare = len(words) >= _FEWEST_TO_COMPARE and most((x.count(" ") < 3 for x in words), 0.7)
    odd = next(filter(_UNLIKE_A_WORD.search, words), None)
    if odd and can_compare and reading.chosen.separator:
        reading.doubt(phrase("“{word}” is unlike the other words.", word=odd), "separator")
    if reading.chosen.wrapped is False and not all(entry.clue for entry in reading.words):
        said = phrase("Some lines have no separator, and were taken for words without a clue.")
        reading.doubt(said, "wrapped")
    # A word that several units teach counts once.
    clues = [clue for _, clue in {(each.word, each.clue) for each in reading.words} if clue]
    if len(clues) >= _FEWEST_TO_COMPARE and len(set(clues)) <= 0.6 * len(clues):
        reading.doubt(phrase("Many words have the same clue."), "clue_column")
