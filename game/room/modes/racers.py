"""Who is in a race, and how far each has got."""

from dataclasses import dataclass, field

from game.board.model import Board
from game.room.change import Change
from game.room.modes import ranking
from game.room.modes.own_boards import drill_on, owner_of
from game.room.modes.ranking import Lane, TeamRow
from game.room.modes.timed import Timed


@dataclass
class Racer:
    """Its times are by the race's clock."""

    team: int | None
    joined_after: float
    seconds: float | None = None  # that they took
    away_at: float | None = None
    best_before: int | None = None  # on the same terms
    learned: int = 0  # counted at the end


@dataclass
class Goal:
    """What the whole class builds together, in right answers."""

    target: int
    built: int = 0


@dataclass
class Racers(Timed):
    size: int = 0  # of the deck
    goal: Goal | None = None
    racers: dict[str, Racer] = field(default_factory=dict)
    lanes: list[Lane] = field(default_factory=list)  # best first, and up to a second old
    team_rows: list[TeamRow] = field(default_factory=list)  # likewise

    def current_lanes(self, change: Change) -> list[Lane]:
        seats = change.room.seats
        lanes = [self.lane(board) for board in change.boards() if owner_of(board) in seats]
        return sorted(lanes, key=ranking.demerit)

    def lane(self, board: Board) -> Lane:
        """Others see it, so a shorter deck looks like the first part of the whole one."""
        client_id, drill = owner_of(board), drill_on(board)
        racer, size = self.racers[client_id], max(self.size, drill.size)
        return Lane(client_id, racer.team, board.side.points, drill.done, size, racer.seconds)
