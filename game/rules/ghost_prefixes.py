"""The quick solver for plain Ghost, for any number of sides. `ghost_solver.py` has the plain one.

It works backwards from the longest fragments, a whole length at a time. A set of fragments of one
length is a bitset over the sorted dictionary, in which a fragment is the bit of the last word that
starts with it. docs/strategy.md has a worked example.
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


class Position:
    """A fragment and all that can follow it, as seen by the side about to move.

    A *step* is the fragment that a move makes.
    """

    def __init__(self, dictionary: Dictionary, fragment: str, min_length: int, sides: int = 2):
        self._length = len(fragment)
        self._sides = sides
        span = dictionary.span(fragment)
        self._everything = bitsets.first(len(span))
        # Both are indexed by the number of letters played from here on.
        self._alive: list[int] = []
        self._safe: list[int] = []
        for length, layer in enumerate(layers(dictionary)[self._length :], self._length):
            alive = layer.alive >> span.start & self._everything
            if not alive:
                break
            losing = layer.words >> span.start & alive if length >= min_length else 0
            self._alive.append(alive)
            self._safe.append(alive ^ losing)
        self._bit_of = {
            fragment + letter: words[-1] - span.start
            for letter in LATIN
            if (words := dictionary.span(fragment + letter))
        }

    def winning_steps(self) -> list[str]:
        """The steps after which the others, even together, cannot make this side lose."""
        return self._steps_that_survive(len(self._alive))

    def longest_defence(self) -> tuple[list[str], int]:
        """In a lost position: the steps that hold out longest, and the length that then loses.

        There are no such steps if every letter loses at once.
        """
        best: list[str] = []
        for moves in range(1, len(self._alive) + self._sides, self._sides):
            survivors = self._steps_that_survive(moves)
            if not survivors:
                return best, self._length + moves
            best = survivors
        raise ValueError("this position is not lost")

    def _steps_that_survive(self, moves: int) -> list[str]:
        """The steps with which this side is sure not to lose in the round's next `moves`."""
        trapped = 0  # the fragments, one letter longer, from which this side can be made to lose
        for played in reversed(range(1, min(moves, len(self._alive)))):
            alive, safe = self._alive[played], self._safe_after(played + 1)
            if played % self._sides == 0:  # our turn: trapped unless some letter escapes
                trapped = alive ^ carry_up(safe & ~trapped, alive, self._everything)
            else:  # their turn: one letter that traps us is enough
                trapped = carry_up(safe & trapped, alive, self._everything)
        survivors = self._safe_after(1) & ~trapped
        return [step for step, bit in self._bit_of.items() if survivors >> bit & 1]

    def _safe_after(self, played: int) -> int:
        return self._safe[played] if played < len(self._safe) else 0


@lru_cache(maxsize=8)
def layers(dictionary: Dictionary) -> tuple[_Layer, ...]:
    """A layer for each length from 0 up. They serve every minimum length and number of sides."""
    if not dictionary:
        return ()
    lengths = bytes(map(len, dictionary))
    longest = max(lengths)
    grid = "".join(word.ljust(longest) for word in dictionary).encode()
    everything = bitsets.first(len(dictionary))
    last = 1 << len(dictionary) - 1  # the words that start differently from the next one
    found = [_Layer(alive=last, words=0)]
    for length in range(1, longest + 1):
        last |= _changes(grid[length - 1 :: longest])
        alive = last & bitsets.where(lengths, range(length, longest + 1))
        found.append(_Layer(alive, carry_up(bitsets.where(lengths, [length]), alive, everything)))
    return tuple(found)


def carry_up(bits: int, stops: int, everything: int) -> int:
    """Move each bit up to the nearest stop, which takes each fragment to its prefix. Plainly:

        {min(stop for stop in stops if stop >= bit) for bit in bits}

    One addition does it for all. The gaps between the stops are runs of ones, so a bit that is
    added inside a gap carries along it, and comes to rest on the stop at its end.
    """
    gaps = everything ^ stops
    carried = (gaps + (bits & gaps)) & stops
    already_there = bits & stops
    return carried | already_there


def _changes(column: bytes) -> int:
    """The places whose letter differs from the one below it."""
    differences = int.from_bytes(column[:-1]) ^ int.from_bytes(column[1:])
    return bitsets.where(differences.to_bytes(len(column) - 1), range(1, 256))
