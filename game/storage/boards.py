"""How a board is spread over three records, so that the usual change writes little.

b1        the board, with only its newest payloads
b1.log    its older payloads; written when the newest have piled up
b1.turn   what has changed since in silence: votes, mostly. Empty if nothing has
"""

from msgspec import Struct, msgpack
from msgspec.structs import replace

from game.board.journal import Journal, Line
from game.board.model import Board, Pause, Turn
from game.storage import format

LOG, TURN = ".log", ".turn"
_MOST_LINES_IN_A_BOARD = 14  # which keeps a small one within a page of SQLite's


class _Silent(Struct, array_like=True):
    """All that can change on a board without a payload to tell of it."""

    turn: Turn | None
    pause: Pause | None
    since: float
    break_seconds: float | None
    active_at: float
    unheard_since_timeout: bool
    journal: Journal  # without its lines


_decode_silent = msgpack.Decoder(_Silent).decode
_decode_lines = msgpack.Decoder(list[Line]).decode


def encode_board(board: Board) -> tuple[bytes, bytes | None]:
    """The board's own record, and its log if that has to be written too."""
    journal, log = board.journal, None
    newest = journal.since(journal.logged)
    if len(newest) > _MOST_LINES_IN_A_BOARD:
        journal.logged, newest, log = journal.version, [], format.encode(journal.lines)
    return format.encode(replace(board, journal=replace(journal, lines=newest))), log


def encode_turn(board: Board) -> bytes:
    return format.encode(
        _Silent(
            board.turn,
            board.pause,
            board.since,
            board.break_seconds,
            board.active_at,
            board.unheard_since_timeout,
            replace(board.journal, lines=[]),
        )
    )


def decode_board(own: bytes, log: bytes, turn: bytes) -> Board:
    board = format.decode_board(own)
    with format.reporting_damage():
        older = _decode_lines(log) if log else []
        silent = _decode_silent(turn) if turn else None
    journal = board.journal
    journal.lines[:0] = [each for each in older if journal.forgotten < each[0] <= journal.logged]
    if silent:
        silent.journal.lines = journal.lines
        for name in _Silent.__struct_fields__:
            setattr(board, name, getattr(silent, name))
    return board
