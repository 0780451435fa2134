"""Which dictionary words fit a Hangman board."""

from collections.abc import Collection, Container, Iterable, Sequence
from functools import lru_cache, reduce
from operator import or_

from game.words import bitsets
from game.words.dictionary import MOST_LETTERS, Dictionary
from game.words.letters import LATIN

BLANK = "_"


class Shelf:
    """Words of one length, indexed by which letter they have where. Sets of them are bitsets."""

    def __init__(self, words: Sequence[str], common: Container[str]) -> None:
        self.words = tuple(words)
        self.everything = bitsets.first(len(words))
        self.common = bitsets.where(bytes(word in common for word in words), [True])
        text, length = "".join(words).encode(), len(words[0])
        columns = [text[place::length] for place in range(length)]
        self.at = {
            letter: [bitsets.where(column, letter.encode()) for column in columns]
            for letter in LATIN
        }
        self.having = {letter: reduce(or_, places) for letter, places in self.at.items()}

    def fitting(self, pattern: Sequence[str], ruled_out: Collection[str]) -> int:
        """The words with the pattern's letters, and with no ruled-out letter under a blank."""
        found = self.everything
        for place, key in enumerate(pattern):
            if key == BLANK:
                found &= ~reduce(or_, (self.at[letter][place] for letter in ruled_out), 0)
            else:
                found &= self.at[key][place] if key in self.at else 0
        return found

    def among(self, words: Iterable[str]) -> int:
        """Those of the given words that are on this shelf."""
        length = len(self.words[0])
        return reduce(or_, (self.fitting(word, ()) for word in words if len(word) == length), 0)

    def spell(self, words: int) -> list[str]:
        return [self.words[index] for index in bitsets.members(words)]


@lru_cache(maxsize=MOST_LETTERS)
def shelf_of(dictionary: Dictionary, length: int) -> Shelf | None:
    """Made when first needed, which takes a moment: most servers never seat a bot."""
    words = [word for word in dictionary if len(word) == length]
    return Shelf(words, frozenset(dictionary.common)) if words else None
