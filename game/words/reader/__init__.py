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

__all__ = ["ENCODINGS", "Media", "Reading", "UnreadableError", "read_words"]

LARGEST_FILE = 2 * 2**20
LARGEST_DECK = 10 * 2**20  # An Anki package, most of which is pictures and sounds.
TOO_LARGE = phrase(
    "The file is larger than {size} MB, or {deck} MB for an Anki deck. "
    "Keep only the words and their clues.",
    size=LARGEST_FILE // 2**20,
    deck=LARGEST_DECK // 2**20,
)


def read_words(data: bytes, *, with_media: bool = False, **choices: Any) -> Reading:
    """Read a list with any of the `Choices`, and its `media` if asked, or raise UnreadableError."""
    # Their patterns take a while to compile, which a server's start need not wait for.
    from game.words.reader import anki, collect, files

    if len(data) > largest_size(data):
        raise UnreadableError(TOO_LARGE)
    reading = Reading(asked=Choices(**choices))
    try:
        rows = collect.collect(files.read_table(data, reading), reading)
    except UnreadableError as error:
        error.reading = reading
        raise
    reading.lines = [row.line for row in rows]
    if with_media and _is_deck(data):
        reading.media = anki.media_of(data, rows, reading)
    elif with_media:
        reading.media = [Media()] * len(rows)
    return reading


def largest_size(data: bytes) -> int:
    return LARGEST_DECK if _is_deck(data) else LARGEST_FILE


def _is_deck(data: bytes) -> bool:
    """A zip holds the names of its parts as they are."""
    return data.startswith(b"PK\3\4") and b"collection.anki" in data
