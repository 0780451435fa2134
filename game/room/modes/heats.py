"""How far a tournament has got, and its report."""

from bisect import bisect_left
from dataclasses import dataclass, field

from msgspec.structs import replace

from game.learning.attempts import Attempt
from game.learning.report import Sitting
from game.room import reporting
from game.room.change import Change
from game.room.mode import Reporter
from game.room.modes import league
from game.room.modes.league import Place, Table
from game.room.modes.separate import SeparateBoards
from game.room.modes.tournament_table import Career
from game.room.people import Seat
from game.words.entries import Entry


@dataclass
class Heats(SeparateBoards):
    heat: int = 0
    heats: int = 0
    careers: dict[str, Career] = field(default_factory=dict)  # of all who have entered
    tables: list[Table] = field(default_factory=list)
    places: list[Place] = field(default_factory=list)
    words_dealt: list[Entry] = field(default_factory=list)
    break_since: float | None = None
    running_since: float = 0  # time away before this is held against nobody

    @property
    def current_tables(self) -> list[Table]:
        return self.tables[bisect_left(self.tables, self.heat, key=lambda table: table.heat) :]

    def break_ends_at(self, change: Change) -> float | None:
        seconds = change.match.settings["break_seconds"]
        return None if self.break_since is None or seconds is None else self.break_since + seconds

    def career(self, change: Change, client_id: str) -> Career:
        """With the current heat."""
        career = self.careers[client_id]
        table = next((each for each in self.current_tables if client_id in each.players), None)
        return career.after(change.board(table.board), client_id) if table else career


class HeatsReporter(Reporter):
    def words(self, change: Change) -> list[Entry]:
        return Heats.of(change).words_dealt

    def sittings(self, change: Change) -> list[Sitting]:
        mode = Heats.of(change)
        entrants = league.entrants(list(mode.careers), mode.tables)
        return [replace(self._sitting(change, each.id), points=each.points) for each in entrants]

    def review(self, change: Change, seat: Seat) -> list[Attempt]:
        has_entered = seat.id in Heats.of(change).careers
        return self._sitting(change, seat.id).attempts if has_entered else []

    def forget(self, change: Change, client_id: str) -> None:
        mode = Heats.of(change)
        mode.careers.pop(client_id, None)
        others = [place.client_id for place in mode.places if place.client_id != client_id]
        mode.places = league.places(others, mode.tables)
        for board in change.boards():
            board.game.forget(client_id)
            for each in board.rounds:
                each.attempts.pop(client_id, None)

    def _sitting(self, change: Change, client_id: str) -> Sitting:
        attempts = Heats.of(change).career(change, client_id).attempts
        return reporting.shared_sitting(change, client_id, attempts, {})
