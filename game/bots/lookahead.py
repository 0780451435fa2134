"""Choosing a Hangman letter by playing the rest of the round in advance.

The usual method takes the letter that is in most of the words that fit. It can walk into a family
such as bills, fills, hills, mills, pills with too few lives left. So each promising letter is
tried against every word that fits, with the usual method finishing the round, and the letter that
loses the fewest words is played.

The search's limit counts boards, not seconds, so that every machine plays the same move.
"""

from collections.abc import Iterable, Sequence

from game.bots.candidates import Shelf
from game.words import bitsets

COMMON_WEIGHT = 4  # a secret is far more often "house" than "houri"
# These bound a move's time. They count work, not seconds, so a move is the same on any machine.
MOST_WORDS = 500
MOST_TRIES = 12
MOST_BOARDS = 200


def by_likelihood(shelf: Shelf, words: int, letters: Iterable[str]) -> list[str]:
    """Those of the letters that are in any of the words, the likeliest first."""
    common = words & shelf.common
    weights = {
        letter: (words & having).bit_count() + (COMMON_WEIGHT - 1) * (common & having).bit_count()
        for letter in letters
        if (having := shelf.having.get(letter, 0)) & words
    }
    return sorted(weights, key=lambda letter: -weights[letter])


def best_letter(shelf: Shelf, words: int, letters: Sequence[str], lives: int) -> str:
    """Of `letters`, likeliest first, the one that solves most words before `lives` misses."""
    best = letters[0]
    certain = words & shelf.having[best] == words
    if certain or not 1 <= lives < words.bit_count() <= MOST_WORDS:
        return best
    rehearsal = _Rehearsal(shelf, words)
    fewest = rehearsal.everything.bit_count()
    for letter in letters[:MOST_TRIES]:
        lost = rehearsal.lost_after(letter, rehearsal.everything, letters, lives, fewest)
        if lost < fewest:
            best, fewest = letter, lost
        if fewest == 0 or rehearsal.boards > MOST_BOARDS:
            break
    return best


class _Rehearsal:
    """Imagined rounds, on a small shelf of only the words that fit: small bitsets are faster.

    A common word stands on it several times, so that the size of a set is its weight.
    """

    def __init__(self, shelf: Shelf, words: int) -> None:
        distinct = shelf.spell(words)
        repeats = shelf.spell(words & shelf.common) * (COMMON_WEIGHT - 1)
        self._shelf = Shelf(distinct + repeats, common=())
        self._distinct = bitsets.first(len(distinct))
        self._known: dict[tuple[int, int], int] = {}
        self.everything = self._shelf.everything

    @property
    def boards(self) -> int:
        """How many boards have been thought through."""
        return len(self._known)

    def lost_after(
        self, letter: str, words: int, letters: Sequence[str], lives: int, enough: int
    ) -> int:
        """The weight of the words lost if `letter` is next. Counting stops at `enough`."""
        hits = words & self._shelf.having[letter]
        others = [other for other in letters if other != letter]
        lost = self._lost(words ^ hits, others, lives - 1)
        for group in self._by_places(hits, letter):
            if lost >= enough:
                break
            lost += self._lost(group, others, lives)
        return lost

    def _lost(self, words: int, letters: Sequence[str], lives: int) -> int:
        """The weight of the words that the usual method loses from here."""
        if lives == 0:
            return words.bit_count()
        if (words & self._distinct).bit_count() <= lives:
            return 0  # each miss rules out at least one word
        if (words, lives) not in self._known:
            having = self._shelf.having
            counts = {
                each: count for each in letters if (count := (words & having[each]).bit_count())
            }
            likeliest = max(counts, key=counts.__getitem__)
            lost = self.lost_after(likeliest, words, list(counts), lives, words.bit_count())
            self._known[words, lives] = lost
        return self._known[words, lives]

    def _by_places(self, words: int, letter: str) -> list[int]:
        """The words in groups, by the slots that the letter would fill."""
        groups = [words]
        for here in self._shelf.at[letter]:
            if _splits(words, here):
                groups = [
                    part for group in groups for part in (group & here, group & ~here) if part
                ]
        return groups


def _splits(words: int, part: int) -> bool:
    """Whether some of the words are in `part`, and some are not."""
    return words & part not in (0, words)
