"""Reads a word list from whatever a teacher pastes or uploads.

Bytes become a table (`workbook`, or `decoding` then `plain_text`), `layout` finds the columns
that hold words and clues, and `collect` turns the rows into entries.
"""

from game.words.reader.collect import collect
from game.words.reader.decoding import decode
from game.words.reader.formats import is_zip, refuse_other_formats
from game.words.reader.plain_text import read_text
from game.words.reader.results import Reading, Skipped, UnreadableError
from game.words.reader.separators import NAMES
from game.words.reader.workbook import read_workbook

__all__ = ["LARGEST_FILE", "Reading", "Skipped", "UnreadableError", "read_words"]

LARGEST_FILE = 2 * 1024 * 1024


def read_words(data: bytes, *, separator: str | None = None, swap: bool = False) -> Reading:
    """Read a list, or raise UnreadableError. `swap` exchanges the words and clues it would give."""
    if separator and separator not in NAMES:
        raise UnreadableError(f"separator must be one of: {', '.join(NAMES)}.")
    if len(data) > LARGEST_FILE:
        raise UnreadableError("The file is larger than 2 MB. Keep only the words and their clues.")
    refuse_other_formats(data)
    if is_zip(data):
        return collect(read_workbook(data, separator), swap=swap)
    text, notes = decode(data)
    table = read_text(text, separator)
    table.notes[:0] = notes
    return collect(table, swap=swap)
