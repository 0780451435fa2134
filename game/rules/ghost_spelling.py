"""How a fragment may grow: at its end in Ghost, and at either end in Superghost.

A *step* is the fragment that a move makes.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import ClassVar, Self

from game.rules.ghost_infixes import infix_table
from game.rules.ghost_prefixes import Position
from game.rules.moves import Move
from game.words.dictionary import Dictionary
from game.words.filter import is_unsuitable
from game.words.letters import LATIN

Test = Callable[[str], object]
# A miss reads the whole dictionary, and a team's votes ask the same few questions.
_has_infix = lru_cache(maxsize=128)(Dictionary.has_infix)


def _anything(text: str) -> bool:
    return True


@dataclass(frozen=True)
class Spelling:
    """Plain Ghost: a word fits if it starts with the fragment."""

    ends: ClassVar[tuple[str, ...]] = ("right",)

    dictionary: Dictionary
    min_length: int

    @property
    def common(self) -> Self:
        """The same game, if only common words existed."""
        return replace(self, dictionary=self.dictionary.common)

    def holds(self, word: str, fragment: str) -> bool:
        return word.startswith(fragment)

    def fits(self, fragment: str) -> bool:
        """Whether any word holds the fragment."""
        return self.dictionary.has_prefix(fragment)

    def words(self, fragment: str) -> list[str]:
        return list(self.dictionary.starting_with(fragment))

    def is_word(self, fragment: str) -> bool:
        """Whether the fragment is a word that is long enough to lose a round."""
        return len(fragment) >= self.min_length and fragment in self.dictionary

    def steps(self, fragment: str) -> list[str]:
        """All that one move can make of the fragment, good or bad."""
        made = (extend(fragment, letter, end) for end in self.ends for letter in LATIN)
        return list(dict.fromkeys(made))

    def fitting_steps(self, fragment: str) -> list[str]:
        return list(filter(self.fits, self.steps(fragment)))

    def safe_steps(self, fragment: str) -> list[str]:
        """The steps that do not lose at once."""
        return [step for step in self.fitting_steps(fragment) if not self.is_word(step)]

    @property
    def is_solved(self) -> bool:
        """Whether `winning_steps` can answer."""
        return True

    def solve(self) -> None:
        """Do whatever slow work `winning_steps` needs."""

    def winning_steps(self, fragment: str) -> list[str]:
        """The steps with which the side to move wins a two-sided round."""
        return Position(self.dictionary, fragment, self.min_length).winning_steps()

    def example(self, fragment: str) -> str | None:
        """A word for a hint: one that ends the round if there is one, or else one too short to."""
        if word := self.target(fragment):
            return word
        too_short = (word for word in self.words(fragment) if len(word) < self.min_length)
        return max(_suitable(too_short), key=len, default=None)

    def target(self, fragment: str, wanted: Test = _anything, via: Test = _anything) -> str | None:
        """A `wanted` word, fit to show, that play can reach from here and that ends the round.

        It is common if it can be, and then short. Each step before it must pass `via`.
        """
        passable = cache(lambda step: not self.is_word(step) and via(step))
        return self._first_reached(self.common, fragment, wanted, passable) or self._first_reached(
            self, fragment, wanted, passable
        )

    def common_target(self, fragment: str, wanted: Test = _anything) -> str | None:
        """As `target`, but never a rare word."""
        return self._first_reached(self.common, fragment, wanted, lambda s: not self.is_word(s))

    def _first_reached(
        self, known: "Spelling", fragment: str, wanted: Test, passable: Test
    ) -> str | None:
        shortest = max(self.min_length, len(fragment) + 1)
        for word in _suitable(sorted(known.words(fragment), key=len)):
            if len(word) >= shortest and wanted(word) and self._reaches(word, fragment, passable):
                return word
        return None

    def _reaches(self, word: str, fragment: str, passable: Test) -> bool:
        """Whether some order of play spells the word, and ends nowhere on the way."""
        reached = {fragment}
        for length in range(len(fragment) + 1, len(word)):
            parts = {word[start : start + length] for start in range(len(word) - length + 1)}
            reached = {
                part
                for part in parts
                if self.holds(word, part)
                and any(self.holds(part, earlier) for earlier in reached)
                and passable(part)
            }
            if not reached:
                return False
        return True


class SuperSpelling(Spelling):
    """Superghost: a word fits if the fragment is anywhere inside it."""

    ends = ("right", "left")

    def holds(self, word: str, fragment: str) -> bool:
        return fragment in word

    def fits(self, fragment: str) -> bool:
        return _has_infix(self.dictionary, fragment)

    def words(self, fragment: str) -> list[str]:
        return self.dictionary.containing(fragment)

    def fitting_steps(self, fragment: str) -> list[str]:
        # One pass over the dictionary, instead of one for each of 52 steps.
        nearby = " ".join(self.words(fragment))
        return [step for step in self.steps(fragment) if step in nearby]

    @property
    def is_solved(self) -> bool:
        return infix_table(self.dictionary).is_ready

    def solve(self) -> None:
        infix_table(self.dictionary).fill()

    def winning_steps(self, fragment: str) -> list[str]:
        table = infix_table(self.dictionary)
        return [step for step in self.steps(fragment) if table.wins(step, self.min_length)]


SPELLINGS = {"right": Spelling, "both": SuperSpelling}  # by the setting `ends`


def extend(fragment: str, letter: str, end: str) -> str:
    return letter + fragment if end == "left" else fragment + letter


def move_to(fragment: str, step: str) -> Move:
    """The move that makes this step. Its `detail` is `left`, or empty for the usual end."""
    return (
        Move("letter", step[-1]) if step.startswith(fragment) else Move("letter", step[0], "left")
    )


def _suitable(words: Iterable[str]) -> Iterator[str]:
    return (word for word in words if not is_unsuitable(word))
