"""What the modes with many boards share: one pause stops them all."""

from dataclasses import dataclass

from game.board import rounds
from game.board.model import Board, Pause, PauseCause
from game.room import view
from game.room.change import Change
from game.room.mode import Mode, ModeCommand
from game.room.modes import pauses
from game.room.people import Seat, Viewer
from game.room.state import BoardFields


@dataclass
class SeparateBoards(Mode):
    stopped: Pause | None = None

    def commands(self) -> dict[str, ModeCommand]:
        return {
            "next_round": ModeCommand(self.next_round, "player"),
            "pause": ModeCommand(self._pause, "host"),
            "resume": ModeCommand(self._resume, "player in a pause"),
        }

    def next_round(self, change: Change, seat: Seat, sent: object) -> None:
        board = change.require_own_board(seat)
        change.announce(rounds.end_break(board, change.context(board)), board)

    def clock(self, now: float) -> float:
        return self.stopped.since if self.stopped else now

    def stop(self, change: Change, cause: PauseCause, by: str | None = None) -> None:
        self.stopped = Pause(cause, self.clock(change.now))
        for board in change.boards():
            board.stop(cause, change.now)
        change.tell(pauses.paused(cause, by))

    def go_on(self, change: Change, by: str | None = None) -> None:
        self.stopped = None
        for board in change.boards():
            board.go_on(change.now)
        change.tell(pauses.resumed(by))

    def wait_while(self, change: Change, *, nobody_is_here: bool) -> None:
        if nobody_is_here and not self.stopped:
            self.stop(change, "away")
        elif not nobody_is_here and self.stopped and self.stopped.cause == "away":
            self.go_on(change)

    def restart_clocks(self, change: Change) -> None:
        super().restart_clocks(change)
        if self.stopped:
            self.stopped.since = change.now

    def open_board(self, change: Change, board: Board) -> None:
        """Start play on a new board, unless everything is paused."""
        if self.stopped:
            board.stop(self.stopped.cause, change.now)
        change.announce(rounds.start_round(board, change.context(board)), board)

    def _pause(self, change: Change, host: Seat, sent: object) -> None:
        pauses.require_pausable(self.stopped)
        self.stop(change, "host", host.id)

    def _resume(self, change: Change, seat: Seat, sent: object) -> None:
        pauses.require_resumable(change.room, seat, self.stopped)
        self.go_on(change, seat.id)


def board_fields(change: Change, viewer: Viewer) -> BoardFields:
    """`paused`, and for one who sees a board, `match` and `players`."""
    room, stopped = change.room, SeparateBoards.of(change).stopped
    paused = stopped.cause if stopped else None
    board = change.shown_board(viewer) if room.running else None
    if not board:
        return {"paused": paused}
    people = change.people()
    rows = [
        view.player_row(room, people[client_id], side)
        for side in board.sides
        for client_id in side.members
        if client_id in people
    ]
    return {"paused": paused, "match": view.match(change, board), "players": rows}
