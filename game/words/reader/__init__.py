"""Reads a word list from whatever a teacher pastes or uploads.

1. Bytes become a table: `files` tells their kind, then either `documents` and `flashcards` give
   `sheets` to choose from, or `decoding` gives `text`, which is split into `cells`.
2. `layout` finds the heading, and `columns` the words and the clues.
3. `collect` turns each row into an entry or a skipped line; `grammar` takes notes out of words.

Each stage guesses only what `Choices` leaves open, and records its choice in the `Reading`.
"""

from typing import Any

from game.phrases import phrase
from game.words.reader.decoding import ENCODINGS
from game.words.reader.model import Choices, Reading, UnreadableError

__all__ = ["ENCODINGS", "LARGEST_FILE", "Reading", "UnreadableError", "read_words", "too_large"]

LARGEST_FILE = 2 * 2**20


def read_words(data: bytes, **choices: Any) -> Reading:
    """Read a list with any of the `Choices`, or raise UnreadableError."""
    # Their patterns take a while to compile, which a server's start need not wait for.
    from game.words.reader.collect import collect
    from game.words.reader.files import read_table

    if len(data) > LARGEST_FILE:
        raise too_large()
    asked, reading = Choices(**choices), Reading()
    try:
        collect(read_table(data, asked, reading), asked, reading)
    except UnreadableError as error:
        error.reading = reading
        raise
    reading.separator = reading.chosen.separator or reading.separator
    return reading


def too_large() -> UnreadableError:
    return UnreadableError(
        phrase(
            "The file is larger than {size} MB. Keep only the words and their clues.",
            size=LARGEST_FILE // 2**20,
        )
    )
