"""Who is sitting a test, and how long each of them has."""

from dataclasses import dataclass, field

from game.board.model import Board
from game.learning.marking import Marking
from game.room.change import Change
from game.room.modes.timed import Timed
from game.rules.drills.answer_sheet import AnswerSheet


@dataclass
class Sitter:
    """Its times are by the test's clock."""

    began_after: float
    extra_percent: int = 0  # as their class has arranged
    extra_seconds: float = 0  # as the host has given since
    left_after: float = 0  # when they last gave up their seat


@dataclass
class Sitters(Timed):
    marking: Marking = field(default_factory=lambda: Marking("", 0))
    is_dictation: bool = False
    number: int = 1  # of the word that is being dictated
    sitters: dict[str, Sitter] = field(default_factory=dict)
    handed_in: int = 0  # up to a second old

    def allowance(self, change: Change, client_id: str) -> float | None:
        """The seconds that one student has, from when their own test began."""
        seconds, sitter = self.seconds_allowed(change), self.sitters[client_id]
        return seconds and seconds * (100 + sitter.extra_percent) / 100 + sitter.extra_seconds

    def due_after(self, change: Change, client_id: str) -> float | None:
        """What the test's clock will read when their time is up."""
        allowed = self.allowance(change, client_id)
        return allowed and self.sitters[client_id].began_after + allowed

    def ends_ms(self, change: Change, client_id: str) -> int | None:
        due = self.due_after(change, client_id)
        return None if due is None else max(0, round((due - self.elapsed(change)) * 1000))


def sheet_on(board: Board) -> AnswerSheet:
    assert isinstance(board.game, AnswerSheet)
    return board.game


def is_handed_in(board: Board) -> bool:
    return sheet_on(board).handed_in_at is not None
