"""General signs that a list was misread. Each points to the choice most likely to mend it."""

import re
from collections.abc import Sequence
from itertools import chain

from game.phrases import counted, phrase
from game.words.reader.model import SAMPLE, Reading, most
from game.words.reader.traits import are_two_kinds, differences, traits_of, usual

SPLIT_WRONGLY = phrase("The lines may have been split in the wrong place.")
_FEWEST_TO_COMPARE = 4
# What belongs between a word and its clue, or after a whole sentence's worth of words.
_UNLIKE_A_WORD = re.compile(r"[:=|;→*]|\.\) |\s[-–—]\s|^(?:\S++ ){5}")
# Each may be in one word, but seldom in most: a hyphen, a symbol, a number, or a row of words.
_RUN_TOGETHER = re.compile(r"\w[-–]\w|[•·…~>]|\.\.|\s\d+[.)]|^(?:[^\sA-Z]++ ){3}.*[^.?!]$")
_MORE_WORDS = re.compile(r"(?:[^,]{1,20}+,){2,}[^,]{1,20}|\d+[.)] \S+")  # In place of a clue.


def note_doubts(reading: Reading, unplayable: int) -> None:
    # A word that several units teach counts once.
    pairs = dict.fromkeys((each.word, each.clue) for each in reading.words)
    words, clues = [word for word, _ in pairs], [clue for _, clue in pairs if clue]
    if unplayable > max(1, len(words) / 4):
        said = counted(
            "{count} line could not be read as a word.",
            "{count} lines could not be read as words.",
            unplayable,
        )
        has_columns = len(reading.table.headings) > 1 or not reading.chosen.separator
        reading.doubt(said, "word_column" if has_columns else "separator")
    if _repeat(clues):
        reading.doubt(phrase("Many words have the same clue."), "clue_column")
    if reading.chosen.wrapped or (reading.chosen.wrapped is False and len(clues) < len(words)):
        said = phrase("A line without a separator may be a word, or more of the clue above.")
        reading.doubt(said, "wrapped")
    if reading.chosen.separator:
        _doubt_the_lines(words, clues, reading)


def _doubt_the_lines(words: Sequence[str], clues: Sequence[str], reading: Reading) -> None:
    is_run_together = not clues and most(map(_RUN_TOGETHER.search, words[:SAMPLE]), 0.7)
    if is_run_together or most(map(_MORE_WORDS.fullmatch, clues[:SAMPLE])) or _repeat(words):
        reading.doubt(SPLIT_WRONGLY, "separator")
    elif not clues and len(words) > 5 and are_two_kinds(words[:SAMPLE:2], words[1:SAMPLE:2]):
        reading.doubt(phrase("Every other line may be a clue."), "separator")
    elif len(words) >= _FEWEST_TO_COMPARE and most((x.count(" ") < 3 for x in words), 0.7):
        norm, bare = usual([*map(traits_of, words[:SAMPLE])]), [] if clues else words
        odd = (word for word in bare if differences(traits_of(word), norm) > 1)
        if word := next(chain(filter(_UNLIKE_A_WORD.search, words), odd), None):
            reading.doubt(phrase("“{word}” is unlike the other words.", word=word), "separator")


def _repeat(texts: Sequence[str]) -> bool:
    return len(texts) >= _FEWEST_TO_COMPARE and len(set(texts)) <= 0.6 * len(texts)
