"""The quick solver for two-sided Superghost. `ghost_solver.py` has the plain one.

It works backwards from the longest fragments, a length at a time. Each fragment gets a bit for each
minimum length, set if the side that makes it wins, so one table serves every room. A fragment has
two parents: itself without its first letter, and without its last.

A thread fills the table when a round between two sides first starts. Until then the hard bot waits
and a finished round shows no slip, but no person's move waits for it.
"""

from collections import defaultdict
from functools import lru_cache

from game.words.dictionary import Dictionary

MIN_LENGTHS = range(2, 9)
_EVERY_BIT = (1 << len(MIN_LENGTHS)) - 1
_NO_LETTER = 0x80  # added to the bits, to make a character that no fragment holds


class InfixTable:
    """Which fragments win. Filling it takes a second or more, so it starts empty."""

    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        # A million strings would take 100 MB. So fragments that are alike share one, each
        # followed by its bits, and those that never win are left out.
        self._shelves: dict[tuple[int, str], str] = {}
        self.is_ready = False

    def wins(self, fragment: str, min_length: int) -> bool:
        """Whether the side that makes this fragment wins."""
        if not self.is_ready:
            raise LookupError("the table has not been filled")
        shelf = self._shelves.get(_shelf_of(fragment), "")
        at = shelf.find(fragment)
        return at >= 0 and bool(ord(shelf[at + len(fragment)]) & _bit(min_length))

    def fill(self) -> None:
        if self.is_ready:
            return
        words = defaultdict(list)
        for word in self._dictionary:
            words[len(word)].append(word)
        # To make a fragment loses if it is a word that counts, or if it has a winning reply.
        losing: dict[str, int] = {}
        for length in range(max(words, default=0), 0, -1):
            counts = sum(_bit(each) for each in MIN_LENGTHS if each <= length)
            for word in words[length]:
                losing[word] = losing.get(word, 0) | counts
            losing = self._shelve_winners(losing)
        self.is_ready = True

    def _shelve_winners(self, losing: dict[str, int]) -> dict[str, int]:
        """Use up one length's fragments, and give those one shorter with their winning replies."""
        shorter: dict[str, int] = {}
        shelves: dict[tuple[int, str], bytearray] = defaultdict(bytearray)
        while losing:
            fragment, bits = losing.popitem()
            winning = _EVERY_BIT ^ bits
            for part in (fragment[1:], fragment[:-1]):
                shorter[part] = shorter.get(part, 0) | winning
            if winning:
                shelf = shelves[_shelf_of(fragment)]
                shelf += fragment.encode()
                shelf.append(_NO_LETTER | winning)
        self._shelves |= {key: shelf.decode("latin-1") for key, shelf in shelves.items()}
        return shorter


@lru_cache(maxsize=4)
def infix_table(dictionary: Dictionary) -> InfixTable:
    return InfixTable(dictionary)


def _shelf_of(fragment: str) -> tuple[int, str]:
    return len(fragment), fragment[:2]


def _bit(min_length: int) -> int:
    return 1 << MIN_LENGTHS.index(min_length)
