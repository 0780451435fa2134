"""Reads a word list from whatever a teacher pastes or uploads.

1. `files` tells what kind of file the bytes are. `workbooks`, `anki` and `json_cards` give `sheets`
   to choose from; `word_documents` and `decoding` give lines of `text` to split into `cells`.
2. In that table, `layout` finds the heading, and `columns` the words and the clues.
3. Each row gives `candidates`. `sections` sets titles apart, and `headwords` moves grammar out.
4. `collect` makes each an entry or a skipped line, and `doubts` looks over the result.

Each stage guesses only what `Choices` leaves open, and records its choice in the `Reading`.
"""

from typing import Any

from game.phrases import phrase
from game.words.reader.decoding import ENCODINGS
from game.words.reader.model import Choices, Media, Reading, UnreadableError

__all__ = [
    "ENCODINGS",
    "LARGEST_DECK",
    "LARGEST_FILE",
    "Media",
    "Reading",
    "UnreadableError",
    "largest_size",
    "read_words",
    "too_large",
]

LARGEST_FILE = 2 * 2**20
LARGEST_DECK = 10 * 2**20  # An Anki package, most of which is pictures and sounds.


def read_words(data: bytes, *, with_media: bool = False, **choices: Any) -> Reading:
    """Read a list with any of the `Choices`, or raise UnreadableError.

    `with_media` fills the reading's `media` too.
    """
    # Their patterns take a while to compile, which a server's start need not wait for.
    from game.words.reader.collect import collect
    from game.words.reader.files import add_media, read_table

    if len(data) > largest_size(data):
        raise too_large()
    reading = Reading(asked=Choices(**choices))
    try:
        rows = collect(read_table(data, reading), reading)
    except UnreadableError as error:
        error.reading = reading
        raise
    reading.lines = [row.line for row in rows]
    if with_media:
        add_media(data, rows, reading)
    return reading


def largest_size(data: bytes) -> int:
    """The limit for a file of this kind. A zip holds the names of its parts as they are."""
    return LARGEST_DECK if data.startswith(b"PK") and b"collection.anki" in data else LARGEST_FILE


def too_large() -> UnreadableError:
    return UnreadableError(
        phrase(
            "The file is larger than {size} MB, or {deck} MB for an Anki deck. "
            "Keep only the words and their clues.",
            size=LARGEST_FILE // 2**20,
            deck=LARGEST_DECK // 2**20,
        )
    )
