"""When a board that the whole room shares stops, and when it goes on."""

from game.board import clock
from game.board.model import Board, Pause, PauseCause
from game.payloads import Payload, notice
from game.phrases import phrase
from game.refusals import RefusalError
from game.room import access
from game.room.change import Change
from game.room.model import Room
from game.room.people import Seat

IDLE_TIMEOUTS = 10
WAIT_FOR_OTHERS_SECONDS = 15
_WHY = {
    "host": phrase("The host paused the match"),
    "away": phrase("The match is paused until its players are back"),
    "idle": phrase(
        "The match is paused: {turns} turns in a row ran out of time", turns=IDLE_TIMEOUTS
    ),
}


def paused(cause: PauseCause, by: str | None = None) -> Payload:
    return notice("paused", _WHY[cause], by)


def resumed(by: str | None = None) -> Payload:
    return notice("resumed", phrase("The match goes on"), by)


def require_pausable(current: Pause | None) -> None:
    if current and current.cause == "host":
        raise RefusalError("wrong_phase", phrase("The match is already paused."))


def require_resumable(room: Room, seat: Seat, current: Pause | None) -> None:
    """Any player may end a pause that was not the host's."""
    if not current or current.cause == "host":
        access.require_host(room, seat)
    if not current:
        raise RefusalError("wrong_phase", phrase("The match is not paused."))


def pause(change: Change, board: Board) -> None:
    require_pausable(board.pause)
    _stop(change, board, "host", change.room.host)


def resume(change: Change, board: Board, seat: Seat) -> None:
    require_resumable(change.room, seat, board.pause)
    _go_on(change, board, seat.id)


def pause_if_idle(change: Change, board: Board) -> None:
    if board.timeouts_in_a_row >= IDLE_TIMEOUTS and not board.over and not board.pause:
        _stop(change, board, "idle")


def pause_if_cut_off(change: Change, board: Board) -> bool:
    """Stop short of a second timeout that nobody may be there to see.

    A dead network takes up to 20 s to notice, which is several short turns. Pages answer each
    timeout with `here`, so when not one of them has, the silence is not the players' own.
    """
    here = [seat for seat in audience(change.room, board) if seat.connected]
    if _is_cut_off(board, here) and clock.person_is_out_of_time(board, change.context(board)):
        _stop(change, board, "away")
        return True
    return False


def follow_presence(change: Change, board: Board) -> None:
    if board.pause and board.pause.cause != "away":
        return
    everyone = audience(change.room, board)
    here = [seat for seat in everyone if seat.connected]
    if not board.pause:
        if not here:
            _stop(change, board, "away")
    elif not here or _is_cut_off(board, here):
        board.pause.resume_at = None
    else:
        board.pause.resume_at = board.pause.resume_at or change.now + WAIT_FOR_OTHERS_SECONDS
        if len(here) == len(everyone) or change.now >= board.pause.resume_at:
            _go_on(change, board)


def audience(room: Room, board: Board) -> list[Seat]:
    """The match's humans. Bots alone play for whoever is in the room."""
    players = [seat for seat in map(room.seats.__getitem__, board.members) if not seat.bot]
    return players or [seat for seat in room.humans if seat.instructor or not room.class_room]


def _is_cut_off(board: Board, here: list[Seat]) -> bool:
    return board.unheard_since_timeout and all(seat.attentive for seat in here)


def _stop(change: Change, board: Board, cause: PauseCause, by: str | None = None) -> None:
    board.stop(cause, change.now)
    if cause == "away" and board.unheard_since_timeout:
        board.since = board.clock(change.now)  # the outage has already cost its one turn
    change.announce([paused(cause, by)], board)


def _go_on(change: Change, board: Board, by: str | None = None) -> None:
    board.go_on(change.now)
    change.announce([resumed(by)], board)
