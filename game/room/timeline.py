"""What happens without being asked: the consequences of a change, and the passing of time."""

import math

from game.board import clock
from game.board.model import Board
from game.room import knocks, loading, lobby, presence, reporting, seats, teams
from game.room.change import Change
from game.room.mode import running

ROOM_KEPT_SECONDS = 24 * 60 * 60
REPORT_KEPT_SECONDS = 7 * ROOM_KEPT_SECONDS  # after a match that closes with nobody there


def settle(change: Change) -> None:
    """Run after every change: a completed vote, a new host, an automatic start, a pause."""
    room = change.room
    for board in [] if change.room_is_open else list(change.open_boards.values()):
        if mode := running(room):
            change.room_is_open |= mode.settle_board(change, board)
    if not change.room_is_open:
        return
    seats.settle(change)
    knocks.settle(change)
    presence.settle(change)
    teams.settle(change)
    if lobby.starts_by_itself(room):
        loading.begin(change)
    if room.loading:
        loading.settle(change, room.loading)
    if mode := running(room):
        mode.settle(change)


def wake_room(change: Change) -> None:
    """Act on whatever is due. Calling early, late or twice is harmless."""
    match = change.room.match
    if match and match.deliver_at is not None and change.now >= match.deliver_at:
        reporting.deliver(change)
    settle(change)
    for board in change.boards():
        _wake(change, board)


def wake_board(change: Change, board: Board) -> None:
    settle(change)
    _wake(change, board)


def room_deadline(change: Change) -> float:
    room, match = change.room, change.room.match
    times = [room.journal.update_at, room.journal.pulse_at, expiry(change)]
    times += seats.deadlines(room) + presence.deadlines(room) + knocks.deadlines(room)
    if room.loading:
        times += loading.deadlines(room, room.loading)
    if match:
        times += [match.deliver_at, match.standings_at]
    if mode := running(room):
        times += mode.deadlines(change)
    return min(time for time in times if time is not None)


def board_deadline(change: Change, board: Board) -> float:
    times = [board.journal.pulse_at]
    if change.room.running and not board.over:
        times += clock.deadlines(board, change.context(board))
    return min((time for time in times if time is not None), default=math.inf)


def expiry(change: Change) -> float:
    room = change.room
    active_at = max([room.active_at, *(board.active_at for board in change.boards())])
    closes_at = room.match.closes_at if room.match else None
    return max(active_at + ROOM_KEPT_SECONDS, closes_at + REPORT_KEPT_SECONDS if closes_at else 0)


def _wake(change: Change, board: Board) -> None:
    if (mode := running(change.room)) and not board.over and board.id in change.open_boards:
        mode.wake_board(change, board)
