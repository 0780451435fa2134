"""A word with its clue, and the limits on lists of them."""

from msgspec import Struct

from game.words.letters import characters, spelling
from game.words.text import tidy

SHORTEST_WORD = 2
LONGEST_WORD = 40
LONGEST_CLUE = 300
LONGEST_LIST = 5000


class Entry(Struct, frozen=True):
    word: str
    clue: str | None = None


class UnplayableError(ValueError):
    """Says why a word cannot be played, without repeating it."""


def make_entry(word: str, clue: str | None = None) -> Entry:
    """Tidy a word and its clue, or raise UnplayableError."""
    word = tidy(word.replace("_", " "))
    clue = tidy(clue or "") or None
    if len(word) > LONGEST_WORD:
        raise UnplayableError(f"the word is longer than {LONGEST_WORD} characters")
    if not spelling(word, strict=True):
        raise UnplayableError("the word has no letter to guess")
    if len(characters(word)) < SHORTEST_WORD:
        raise UnplayableError(f"the word is shorter than {SHORTEST_WORD} characters")
    if clue and len(clue) > LONGEST_CLUE:
        raise UnplayableError(f"the clue is longer than {LONGEST_CLUE} characters")
    return Entry(word, clue)
