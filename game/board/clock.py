"""What happens on a board without being asked: a completed vote, and the passing of time."""

from game.board import rounds, sides, turns
from game.board.model import Board
from game.payloads import Payload
from game.rules.context import Context

# Where the rotation passes nobody over, a side that is away must not hold up an untimed game.
AWAY_TURN_SECONDS = 60


def settle(board: Board, context: Context) -> list[Payload]:
    """Run after a move, and after anyone has come or gone."""
    payloads = []
    if board.turn and not board.pause and turns.vote_is_complete(board, board.turn, context):
        payloads = turns.play_votes(board, board.turn, context)
    if board.turn and sides.away_since(board.side, context) is None:
        board.turn.away_after = None
    elif board.turn and board.turn.away_after is None:
        board.turn.away_after = board.clock(context.now) - board.since
    return payloads


def wake(board: Board, context: Context) -> list[Payload]:
    """End the turn or break if its time has come. Calling early, late or twice is harmless.

    It ends one at most, so that bots playing at full speed leave time for other boards.
    """
    if board.pause or board.over:
        return []
    if _has_come(_runs_out_at(board, context), context):
        if board.turn:
            return turns.run_out(board, board.turn, context)
        return rounds.start_round(board, context)
    if board.turn and _has_come(_passed_over_at(board, context), context):
        if board.turn.votes:
            return turns.play_votes(board, board.turn, context)
        return rounds.follow(board, board.game.pass_turn(board.side, context), context)
    return []


def deadlines(board: Board, context: Context) -> list[float | None]:
    if board.pause:
        return [board.pause.resume_at]
    return [] if board.over else [_runs_out_at(board, context), _passed_over_at(board, context)]


def person_is_out_of_time(board: Board, context: Context) -> bool:
    if not board.turn or board.pause or turns.bot_on_turn(board, context):
        return False
    return _has_come(_runs_out_at(board, context), context)


def _has_come(time: float | None, context: Context) -> bool:
    return time is not None and context.now >= time


def _runs_out_at(board: Board, context: Context) -> float | None:
    if not board.turn:
        seconds = board.break_seconds
    elif turns.bot_on_turn(board, context):
        seconds = context.settings["bot_delay_ms"] / 1000
    else:
        seconds = board.seconds_for_turn
        if seconds is None and board.game.pass_over_seconds is None:
            away_after = board.turn.away_after
            seconds = None if away_after is None else away_after + AWAY_TURN_SECONDS
    return None if seconds is None else board.since + seconds


def _passed_over_at(board: Board, context: Context) -> float | None:
    """Only while there is someone present to pass the turn to."""
    due = rounds.pass_over_at(board, board.side, context) if board.turn else None
    if due is None:
        return None
    movers = filter(board.game.may_move, board.sides)
    return due if any(sides.away_since(side, context) is None for side in movers) else None
