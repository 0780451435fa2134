"""Perfect play in Ghost, for any number of sides.

The solver works backwards from the longest fragments, a whole length at a time. A set of fragments
of one length is a bitset over the sorted dictionary, in which a fragment is the bit of the last
word that starts with it. docs/strategy.md has a worked example.
"""

from functools import lru_cache
from typing import NamedTuple

from game.words import bitsets
from game.words.dictionary import Dictionary
from game.words.letters import LATIN


class _Layer(NamedTuple):
    """The fragments of one length."""

    alive: int  # those that start a word
    words: int  # those that are words


def is_word(dictionary: Dictionary, fragment: str, min_length: int) -> bool:
    """Whether the fragment is a word that is long enough to lose a round."""
    return len(fragment) >= min_length and fragment in dictionary


def safe_letters(dictionary: Dictionary, fragment: str, min_length: int) -> str:
    """The letters that do not lose at once."""
    return "".join(
        letter
        for letter in LATIN
        if dictionary.has_prefix(fragment + letter)
        and not is_word(dictionary, fragment + letter, min_length)
    )


class Position:
    """A fragment and all that can follow it, as seen by the side about to move."""

    def __init__(self, dictionary: Dictionary, fragment: str, min_length: int, sides: int = 2):
        self._length = len(fragment)
        self._sides = sides
        span = dictionary.span(fragment)
        self._everything = bitsets.first(len(span))
        self._bit_of = {
            letter: dictionary.span(fragment + letter)[-1] - span.start
            for letter in safe_letters(dictionary, fragment, min_length)
        }
        # Both are indexed by the number of letters played from here on.
        self._alive: list[int] = []
        self._safe: list[int] = []
        for length, layer in enumerate(solver_tables(dictionary)[self._length :], self._length):
            alive = layer.alive >> span.start & self._everything
            if not alive:
                break
            losing = layer.words >> span.start & alive if length >= min_length else 0
            self._alive.append(alive)
            self._safe.append(alive ^ losing)

    def winning_letters(self) -> str:
        """The letters after which the others, even together, cannot make this side lose."""
        return self._letters_that_survive(len(self._alive))

    def longest_defence(self) -> tuple[str, int]:
        """In a lost position: the letters that hold out longest, and the length that then loses.

        There are no such letters if every letter loses at once.
        """
        best = ""
        for moves in range(1, len(self._alive) + self._sides, self._sides):
            survivors = self._letters_that_survive(moves)
            if not survivors:
                return best, self._length + moves
            best = survivors
        raise ValueError("this position is not lost")

    def _letters_that_survive(self, moves: int) -> str:
        """The letters with which this side is sure not to lose in the round's next `moves`."""
        trapped = 0  # the fragments, one letter longer, from which this side can be made to lose
        for played in reversed(range(1, min(moves, len(self._alive)))):
            alive = self._alive[played]
            safe = self._safe[played + 1] if played + 1 < len(self._safe) else 0
            if played % self._sides == 0:  # our turn: trapped unless some letter escapes
                trapped = alive ^ _prefixes(safe ^ (safe & trapped), alive, self._everything)
            else:  # their turn: one letter that traps us is enough
                trapped = _prefixes(safe & trapped, alive, self._everything)
        return "".join(letter for letter, bit in self._bit_of.items() if not trapped >> bit & 1)


def winning_letters(dictionary: Dictionary, fragment: str, min_length: int) -> str:
    """The letters with which the player to move wins a two-sided round."""
    if is_word(dictionary, fragment, min_length):
        return ""
    return Position(dictionary, fragment, min_length).winning_letters()


def explain(dictionary: Dictionary, fragment: str, min_length: int) -> list[str]:
    """An account of a two-sided position, as lines to print."""
    if is_word(dictionary, fragment, min_length):
        lines = [f'"{fragment}" is already a word: whoever completed it has lost.']
    elif not dictionary.has_prefix(fragment):
        lines = [f'No word starts with "{fragment}": whoever played it has lost.']
    else:
        lines = _explain_letters(dictionary, fragment, min_length)
    winning = " ".join(winning_letters(dictionary, fragment, min_length))
    return [*lines, f"winning letters: {winning or 'none'}"]


def _explain_letters(dictionary: Dictionary, fragment: str, min_length: int) -> list[str]:
    where = f'After "{fragment}"' if fragment else "From the start"
    lines = [f"{where}, with words of {min_length} or more letters and best play by two sides:"]
    playable = [letter for letter in LATIN if dictionary.has_prefix(fragment + letter)]
    for letter in playable:
        lines.append(f"  {letter}  {_verdict(dictionary, fragment + letter, min_length)}")
    if len(playable) < len(LATIN):
        lines.append(f"Any {'other ' if playable else ''}letter loses at once: it starts no word.")
    return lines


def _verdict(dictionary: Dictionary, played: str, min_length: int) -> str:
    """What comes of the move that made the fragment `played`."""
    if is_word(dictionary, played, min_length):
        return "loses  at once: it completes a word"
    last = _play_out(dictionary, played, min_length)
    outcome = "wins " if (len(last) - len(played)) % 2 == 0 else "loses"
    word = dictionary.example(last, min_length) or dictionary.example(played, min_length)
    return f"{outcome}  at letter {len(last) + 1}" + (f", as in {word}" if word else "")


def _play_out(dictionary: Dictionary, fragment: str, min_length: int) -> str:
    """The last safe fragment of a round in which the winner hurries and the loser holds out."""
    while True:
        position = Position(dictionary, fragment, min_length)
        if winning := position.winning_letters():
            ends = {
                letter: Position(dictionary, fragment + letter, min_length).longest_defence()[1]
                for letter in winning
            }
            soonest = min(ends.values())
            best = "".join(letter for letter in winning if ends[letter] == soonest)
        else:
            best, _ = position.longest_defence()
        if not best:
            return fragment
        fragment = max((fragment + letter for letter in best), key=dictionary.common.has_prefix)


@lru_cache(maxsize=8)
def solver_tables(dictionary: Dictionary) -> tuple[_Layer, ...]:
    """A layer for each length from 0 up. They serve every minimum length and number of sides."""
    if not dictionary:
        return ()
    lengths = bytes(map(len, dictionary))
    longest = max(lengths)
    grid = "".join(word.ljust(longest) for word in dictionary).encode()
    everything = bitsets.first(len(dictionary))
    last = 1 << len(dictionary) - 1  # the words that start differently from the next one
    layers = [_Layer(alive=last, words=0)]
    for length in range(1, longest + 1):
        last |= _changes(grid[length - 1 :: longest])
        alive = last & bitsets.where(lengths, range(length, longest + 1))
        layers.append(_Layer(alive, _prefixes(bitsets.where(lengths, [length]), alive, everything)))
    return tuple(layers)


def _prefixes(longer: int, alive: int, everything: int) -> int:
    """Those of the `alive` fragments that begin a member of `longer`.

    Each bit of `longer` has to move up to the nearest bit of `alive`. Addition does that for all
    at once: fill the gaps between the alive bits with ones, and a carry runs to the end of its gap.
    """
    gaps = everything ^ alive
    return ((longer & gaps) + gaps | longer) & alive


def _changes(column: bytes) -> int:
    """The places whose letter differs from the one below it."""
    differences = int.from_bytes(column[:-1]) ^ int.from_bytes(column[1:])
    return bitsets.where(differences.to_bytes(len(column) - 1), range(1, 256))
