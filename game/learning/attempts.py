"""What one student made of one question. Attempts are only ever added, and all else follows."""

from typing import Literal

from msgspec import Struct

Result = Literal["knew", "helped", "missed"]
RESULTS: tuple[Result, ...] = ("knew", "helped", "missed")  # desks store positions in this
Verdict = Literal["right", "nearly", "wrong"]

# Two kinds of attempt say nothing of what a student knows.
PUZZLE = "puzzle"  # a word to solve, with no clue to it
LETTERS = "letters"  # only letters, played or voted for on a board that others share


class Attempt(Struct, array_like=True):
    item: str
    result: Result
    at: float
    wrong: list[str] = []  # the words typed
    kind: str = ""  # of question. Earlier releases noted none of this, nor what follows.
    verdict: Verdict | None = None  # on the last answer, if there was any
    help: str | None = None  # why a right answer does not show that they knew it
    seconds: float = 0  # that it took
    number: int = 0  # within its sitting

    @property
    def counts(self) -> bool:
        """Whether it bears on where the student stands."""
        return self.kind not in (PUZZLE, LETTERS)


class History(Struct, omit_defaults=True):
    """All that is known of one student's dealings with some words."""

    attempts: list[Attempt] = []
    shown: dict[str, float] = {}  # by item: when they last saw it outside an attempt at it
    bests: dict[str, int] = {}  # their most points, by a report's `terms`
