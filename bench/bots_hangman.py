"""Measuring the Hangman bots."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from random import Random

from game.bots.strategy import Choice, Level, Sight, Strategy
from game.rules.moves import Move
from game.words.dictionary import Dictionary
from game.words.letters import LATIN

MAX_STRIKES = 6  # a word counts as solved with at most 5 misses
_POINTS_A_SLOT = {"letter": 10, "guess": 20}


@dataclass(frozen=True)
class Board:
    """What the players see of an a-z word."""

    blanks: str
    guessed: str = ""
    wrong_words: tuple[str, ...] = ()
    strikes: int = 0

    @property
    def solved(self) -> bool:
        return "_" not in self.blanks

    def sight(self, sides: int = 1, max_strikes: int = MAX_STRIKES) -> Sight:
        board = {
            "blanks": list(self.blanks),
            "guessed": list(self.guessed),
            "misses": [letter for letter in self.guessed if letter not in self.blanks],
            "wrong_words": list(self.wrong_words),
            "strikes": self.strikes,
            "alphabet": LATIN,
        }
        return Sight(board, {"accents": "ignore", "max_strikes": max_strikes}, sides)

    def reveals(self, move: Move, secret: str) -> str:
        """The blanks after this move."""
        if move.kind == "guess":
            return secret if move.text == secret else self.blanks
        return "".join(
            letter if letter == move.text else shown
            for letter, shown in zip(secret, self.blanks, strict=True)
        )

    def after(self, move: Move, blanks: str) -> "Board":
        if move.kind == "skip" or move.text in (*self.guessed, *self.wrong_words):
            raise ValueError(f"the bot made no progress with {move} on {self}")
        board = replace(self, blanks=blanks, strikes=self.strikes + (blanks == self.blanks))
        if move.kind == "letter":
            return replace(board, guessed=self.guessed + move.text)
        return board if board.solved else replace(board, wrong_words=(*self.wrong_words, move.text))


def count_solved(
    choose: Strategy,
    level: Level,
    dictionary: Dictionary,
    secrets: Iterable[str],
    max_strikes: int = MAX_STRIKES,
) -> int:
    """How many of the secrets the bot solves alone.

    Secrets that have shown the same board so far get the same move, so each board is asked once.
    """
    rng = Random(0)

    def solved_from(board: Board, words: Sequence[str]) -> int:
        if board.solved:
            return len(words)
        if board.strikes == max_strikes:
            return 0
        move = _move(choose(level, board.sight(1, max_strikes), dictionary, rng))
        outcomes = defaultdict(list)
        for word in words:
            outcomes[board.reveals(move, word)].append(word)
        return sum(solved_from(board.after(move, new), same) for new, same in outcomes.items())

    by_length = defaultdict(list)
    for secret in secrets:
        by_length[len(secret)].append(secret)
    return sum(solved_from(Board("_" * length), words) for length, words in by_length.items())


def play_match(
    choose: Strategy,
    levels: Sequence[Level],
    dictionary: Dictionary,
    secrets: Iterable[str],
    rng: Random,
) -> list[int]:
    """Each side's points after a round for each secret."""
    points = [0] * len(levels)
    side = rng.randrange(len(levels))
    for secret in secrets:
        board = Board("_" * len(secret))
        while not board.solved and board.strikes < MAX_STRIKES:
            move = _move(choose(levels[side], board.sight(len(levels)), dictionary, rng))
            blanks = board.reveals(move, secret)
            filled = board.blanks.count("_") - blanks.count("_")
            points[side] += filled * _POINTS_A_SLOT[move.kind]
            board = board.after(move, blanks)
            side = (side + 1) % len(levels)
    return points


def _move(choice: Choice | None) -> Move:
    assert choice, "Hangman's bots never have to wait"
    return choice.move
