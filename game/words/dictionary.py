"""The words that Ghost accepts and that the computer players know."""

import codecs
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain
from pathlib import Path

from game.paths import WORDLISTS
from game.words.filter import is_blocked

SYSTEM_WORDS = Path("/usr/share/dict/words")
# A longer line is no word, and the solvers' tables grow with the longest one.
MOST_LETTERS = 100
_AFTER_Z = chr(ord("z") + 1)


class Dictionary:
    """A fixed set of a-z words, kept sorted so that words which start alike are neighbours."""

    def __init__(self, words: Iterable[str], common: Iterable[str] = (), source: str = "") -> None:
        self._words = _plain_words(words)
        self._common = tuple(word for word in _plain_words(common) if word in self)
        self._source = source

    def __contains__(self, word: str) -> bool:
        index = bisect_left(self._words, word)
        return index < len(self._words) and self._words[index] == word

    def __len__(self) -> int:
        return len(self._words)

    def __iter__(self) -> Iterator[str]:
        return iter(self._words)

    @property
    def source(self) -> str:
        """Where the words came from, for the start-up message."""
        return self._source

    @cached_property
    def common(self) -> "Dictionary":
        """The part of this dictionary that most people know."""
        return Dictionary(self._common, source=self._source)

    def span(self, fragment: str) -> range:
        """The places, in sorted order, of the words that start with the fragment."""
        first = bisect_left(self._words, fragment)
        return range(first, bisect_left(self._words, fragment + _AFTER_Z, first))

    def has_prefix(self, fragment: str) -> bool:
        return bool(self.span(fragment))

    def starting_with(self, fragment: str) -> Iterator[str]:
        return (self._words[index] for index in self.span(fragment))

    def has_infix(self, fragment: str) -> bool:
        """Whether these letters are together anywhere in some word."""
        return bool(self._words) and fragment in self._text

    def containing(self, fragment: str) -> list[str]:
        if len(fragment) < 3:  # most words do, so it is quickest to ask each
            return [word for word in self._words if fragment in word]
        text, words, end = self._text, [], 0
        while (at := text.find(fragment, end)) >= 0:
            end = text.index("\n", at)
            words.append(text[text.rfind("\n", 0, at) + 1 : end])
        return words

    @cached_property
    def _text(self) -> str:
        return "\n".join(self._words) + "\n"


def load_dictionary(path: Path | None = None) -> Dictionary:
    """The given file as it is, or else the first word list on this machine that has any words."""
    common = _lines_if_any(WORDLISTS / "support" / "common.txt")
    if path is not None:
        if dictionary := Dictionary(_lines(path), common, str(path)):
            return dictionary
        raise ValueError(f"The dictionary {path} has no words: it needs one a-z word on each line.")
    for source, words in _fallbacks():
        if dictionary := Dictionary(words, common, source):
            return dictionary
    raise ValueError("No dictionary was found: name a file of words with --dictionary.")


def _fallbacks() -> Iterator[tuple[str, Iterable[str]]]:
    bundled = WORDLISTS / "dictionary.txt"
    yield str(bundled), _lines_if_any(bundled)

    # Capitals mark the system list's proper names.
    system = _lines_if_any(SYSTEM_WORDS)
    yield str(SYSTEM_WORDS), (word for word in system if word.islower() and not is_blocked(word))

    lines = chain.from_iterable(map(_lines_if_any, sorted(WORDLISTS.glob("*.txt"))))
    yield "the Hangman word lists", (line.partition("\t")[0] for line in lines)


def _lines(path: Path) -> list[str]:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise ValueError(f"The dictionary {path} cannot be read: {error.strerror}.") from error
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    # Only a-z words are kept, so bytes of another encoding spoil nothing but their own line.
    text = data.decode("utf-16" if wide else "utf-8-sig", errors="replace")
    if "\0" in text:
        raise ValueError(f"The dictionary {path} is not a text file.")
    return text.splitlines()


def _lines_if_any(path: Path) -> list[str]:
    with suppress(ValueError):
        return _lines(path)
    return []


def _plain_words(lines: Iterable[str]) -> tuple[str, ...]:
    plain = (
        word if word.islower() else word.lower()  # lower() would copy every word
        for word in map(str.strip, lines)
        if word.isascii() and word.isalpha() and len(word) <= MOST_LETTERS
    )
    # Unlike a set, a dict keeps the file's order, and sorting a sorted list is quick.
    return tuple(sorted(dict.fromkeys(plain)))
