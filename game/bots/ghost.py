"""The computer's Ghost strategies."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

from game.bots.strategy import Choice, Level, Sight
from game.rules.ghost_solver import Position, is_word, safe_letters, solver_tables
from game.rules.moves import Move
from game.words.dictionary import Dictionary
from game.words.filter import is_unsuitable
from game.words.letters import LATIN


@dataclass(frozen=True)
class _Turn:
    dictionary: Dictionary
    fragment: str
    min_length: int
    sides: int
    rng: Random

    def narrow(self, letters: str, *wishes: Callable[[str], object]) -> str:
        """The best of these letters, granting in order each wish that can be granted.

        A wish is a test of the new fragment. The first is always that it be fit for a classroom.
        """
        for wish in (lambda played: not is_unsuitable(played), *wishes):
            letters = "".join(each for each in letters if wish(self.fragment + each)) or letters
        return letters

    def pick(self, letters: str, *wishes: Callable[[str], object]) -> str:
        return self.rng.choice(self.narrow(letters, *wishes))

    def example(self, played: str) -> str | None:
        return self.dictionary.example(played, self.min_length)

    def safe_steps(self, known: Dictionary, played: str) -> Iterator[str]:
        """The fragments, one letter longer, that start a known word and complete none.

        Unlike `safe_letters` it is lazy, which keeps a look two letters ahead quick.
        """
        steps = filter(known.has_prefix, (played + letter for letter in LATIN))
        return (step for step in steps if not is_word(self.dictionary, step, self.min_length))

    def has_everyday_reply(self, played: str) -> bool:
        return any(self.safe_steps(self.dictionary.common, played))

    def invites_a_trap(self, played: str) -> bool:
        """Whether an everyday reply leaves no safe letter at all."""
        replies = self.safe_steps(self.dictionary.common, played)
        return any(not any(self.safe_steps(self.dictionary, reply)) for reply in replies)

    def position(self, known: Dictionary) -> Position:
        return Position(known, self.fragment, self.min_length, self.sides)


def prepare(dictionary: Dictionary) -> None:
    """Build the solver's tables now, so that no move has to."""
    solver_tables(dictionary)
    solver_tables(dictionary.common)


def choose(level: Level, sight: Sight, dictionary: Dictionary, rng: Random) -> Choice:
    fragment, min_length = sight.board["fragment"], sight.settings["min_length"]
    turn = _Turn(dictionary, fragment, min_length, max(sight.sides, 2), rng)
    safe = safe_letters(dictionary, fragment, min_length)
    if not safe:
        letter, why = _give_in(turn)
    elif level == "easy":
        letter, why = _play_safe(turn, safe, turn.invites_a_trap)
    elif level == "medium":
        letter, why = _plan_with_common_words(turn, safe)
    else:
        letter, why = _play_perfectly(turn)
    return Choice(Move("letter", letter), why)


def _give_in(turn: _Turn) -> tuple[str, str]:
    letter = turn.pick(LATIN, turn.dictionary.common.has_prefix, turn.dictionary.has_prefix)
    if is_word(turn.dictionary, turn.fragment + letter, turn.min_length):
        return letter, "I am trapped: every letter that fits completes a word."
    return letter, "I am trapped: no letter is safe here."


def _play_safe(turn: _Turn, safe: str, *wishes: Callable[[str], object]) -> tuple[str, str]:
    # Keeping to the beaten track, where a beginner knows the words, makes this level beatable.
    common = turn.dictionary.common
    letters = turn.narrow(safe, common.has_prefix, turn.has_everyday_reply, *wishes, turn.example)
    weights = [len(common.span(turn.fragment + letter)) or 1 for letter in letters]
    [letter] = turn.rng.choices(letters, weights)
    if word := turn.example(turn.fragment + letter):
        return letter, f"I am thinking of {word}, and have no plan to trap you."
    return letter, "This letter is safe for now, and I have no plan beyond it."


def _plan_with_common_words(turn: _Turn, safe: str) -> tuple[str, str]:
    position = turn.position(turn.dictionary.common)
    if winning := position.winning_letters():
        planned, why = winning, "Among everyday words, this leaves the last letter to someone else."
    else:
        planned, _ = position.longest_defence()
        why = "Everyday words look bad for me, so I am playing for time."
    # The plan knows nothing of rare words, and one of its letters may complete one.
    if letters := "".join(letter for letter in planned if letter in safe):
        return turn.pick(letters, turn.example), why
    return _play_safe(turn, safe)


def _play_perfectly(turn: _Turn) -> tuple[str, str]:
    position = turn.position(turn.dictionary)
    if winning := position.winning_letters():
        letter = turn.pick(winning, turn.example)
        if turn.sides > 2:
            return letter, "After this letter, even all of you together cannot trap me."
        return letter, "Whatever you add now, I can leave the last letter to you."
    letters, length = position.longest_defence()
    threat = "Together you can" if turn.sides > 2 else "With best play you can"
    why = f"{threat} trap me at letter {length}, so I am taking the longest way."
    return turn.pick(letters, turn.example), why
