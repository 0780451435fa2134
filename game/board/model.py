"""Everything that a board is. These structures are stored: see storage/format.py."""

from typing import Any, Literal

from msgspec import Struct, field

from game.board.journal import Journal
from game.learning.attempts import Attempt
from game.rules.game import Game
from game.rules.moves import Move
from game.rules.sides import Side
from game.words.entries import Entry

PauseCause = Literal["host", "away", "idle"]


class Turn(Struct, omit_defaults=True):
    id: int
    votes: dict[str, Move] = {}  # earliest first
    away_after: float | None = None  # how far into the turn its side went away


class Pause(Struct, omit_defaults=True):
    cause: PauseCause
    since: float
    resume_at: float | None = None


class Camp(Struct):
    """The votes for one choice. A guessed word is not kept: an outvoted one may be the answer."""

    kind: str
    letter: str | None
    detail: str
    votes: int
    played: bool


class Round(Struct, omit_defaults=True):
    ending: dict[str, Any]  # the fields of its `round_end`
    asked: Entry | None = None
    attempts: dict[str, Attempt] = {}
    at: float = 0  # when it ended


class Board(Struct, omit_defaults=True):
    id: str
    game: Game
    sides: list[Side]
    cursor: int  # the side whose turn it is, or last was
    since: float  # when this turn or break began, not counting pauses
    turn_seconds: float | None
    break_seconds: float | None
    turns_made: int  # it counts on from the room's earlier boards, so no turn's id is used twice
    round: int = 0
    turn: Turn | None = None  # None in a break, and once it is over
    ending: dict[str, Any] | None = None  # in a break, of the round before
    over: bool = False
    pause: Pause | None = None
    rounds: list[Round] = []  # finished, and not yet taken by the room's mode
    ballot: list[Camp] | None = None
    timeouts_in_a_row: int = 0
    unheard_since_timeout: bool = False
    active_at: float = 0  # a human's last accepted command
    journal: Journal = field(default_factory=Journal)

    @property
    def side(self) -> Side:
        return self.sides[self.cursor]

    @property
    def members(self) -> list[str]:
        return [client_id for side in self.sides for client_id in side.members]

    @property
    def seconds_for_turn(self) -> float | None:
        return self.turn_seconds and self.turn_seconds * self.game.turn_factor()

    def side_of(self, client_id: str) -> Side | None:
        return next((side for side in self.sides if client_id in side.members), None)

    def clock(self, now: float) -> float:
        """The time as the match sees it, which stands still in a pause."""
        return self.pause.since if self.pause else now

    def stop(self, cause: PauseCause, now: float) -> None:
        self.pause = Pause(cause, self.clock(now))

    def go_on(self, now: float) -> None:
        self.since += now - self.clock(now)
        self.pause, self.timeouts_in_a_row = None, 0

    def restart_clock(self, now: float) -> None:
        """The turn or break starts again in full."""
        if self.pause:
            self.pause.since, self.pause.resume_at = now, None
        self.since = now

    def take_rounds(self) -> list[Round]:
        taken, self.rounds = self.rounds, []
        return taken
