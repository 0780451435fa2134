"""General signs that a list was misread. Each points to the choice most likely to mend it."""

import re
from collections.abc import Sequence

from game.phrases import counted, phrase
from game.words.entries import Entry
from game.words.reader.model import Choices, Reading, most

_FEWEST_TO_COMPARE = 4
# What belongs between a word and its clue, or after a whole sentence's worth of words.
_UNLIKE_A_WORD = re.compile(r"[:=|;→]|\s[-–—]\s|(?:\S+ ){5}")


def note_doubts(reading: Reading, asked: Choices, unplayable: int) -> None:
    """Nothing is doubted that the teacher has chosen."""
    words = reading.words
    has_columns = len(reading.table.headings) > 1 or not reading.chosen.separator
    choice = "word_column" if has_columns else "separator"
    if unplayable > max(1, len(words) / 4) and not getattr(asked, choice):
        said = counted(
            "{count} line could not be read as a word.",
            "{count} lines could not be read as words.",
            unplayable,
        )
        reading.remark(said, choice, unsure=True)
    if len(words) < _FEWEST_TO_COMPARE:
        return
    if (odd := _odd_one_out(words)) and reading.chosen.separator and not asked.separator:
        said = phrase("“{word}” is unlike the other words.", word=odd)
        reading.remark(said, "separator", unsure=True)
    clues = [entry.clue for entry in words if entry.clue]
    is_varied = len(clues) < _FEWEST_TO_COMPARE or len(set(clues)) > 0.6 * len(clues)
    if not is_varied and asked.clue_column is None:
        reading.remark(phrase("Many words have the same clue."), "clue_column", unsure=True)


def _odd_one_out(entries: Sequence[Entry]) -> str | None:
    odd = [entry.word for entry in entries if _UNLIKE_A_WORD.search(entry.word)]
    return odd[0] if odd and most((entry.word.count(" ") < 3 for entry in entries), 0.7) else None
