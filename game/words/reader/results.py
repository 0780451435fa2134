"""What the reader gives back."""

from msgspec import Struct

from game.words.entries import LONGEST_LIST, Entry
from game.words.text import tidy

_LONGEST_EXCERPT = 80


class Skipped(Struct, frozen=True):
    line: int
    text: str
    reason: str
    entry: Entry | None = None  # For a supposed title or heading: what it is if we guessed wrong.


class Reading(Struct):
    words: list[Entry]
    skipped: list[Skipped]
    notes: list[str]
    separator: str


class UnreadableError(ValueError):
    """Says why a file is no word list, and what to do about it."""


class TooManyWordsError(UnreadableError):
    def __init__(self) -> None:
        super().__init__(f"The list has more than {LONGEST_LIST:,} words. Split it into parts.")


def excerpt(text: str) -> str:
    """Enough of a line for its author to recognise it."""
    shown = tidy(text[: 4 * _LONGEST_EXCERPT])
    return shown if len(shown) <= _LONGEST_EXCERPT else shown[: _LONGEST_EXCERPT - 1] + "…"
