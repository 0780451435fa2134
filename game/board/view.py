"""A board as `state.match`: built field by field, so that no secret shows by being forgotten."""

from typing import Any

from game.board import turns
from game.board.model import Board, Camp, Turn
from game.payloads import worded
from game.phrases import Names
from game.rules.context import Context


def match(board: Board, context: Context, names: Names) -> dict[str, Any]:
    turn, now = board.turn, context.now
    voted = len(turn.votes) if turn else 0
    in_break = board.ending and not board.over
    return {
        "round": board.round,
        "rounds": None,
        "finished": board.over,
        "turn": _turn(board, turn, now) if turn else None,
        "break_ms": _left(board, board.break_seconds, now) if in_break else None,
        "teams": [
            {"team": side.team, "points": side.points, "lives": side.lives}
            for side in board.sides
            if side.team
        ],
        "voted": voted,
        "voters": voted + len(turns.yet_to_vote(board, turn, context)) if turn else 0,
        "ballot": board.ballot and [_camp(camp) for camp in board.ballot],
        "outcome": board.ending and worded(board.ending, names),
        **board.game.view(context),
    }


def own_vote(board: Board, client_id: str) -> dict[str, str] | None:
    move = board.turn.votes.get(client_id) if board.turn else None
    return {"kind": move.kind, "text": move.text} | _detail(move.detail) if move else None


def _turn(board: Board, turn: Turn, now: float) -> dict[str, Any]:
    seconds = board.seconds_for_turn
    return {
        "id": turn.id,
        "client_id": board.side.client_id,
        "team": board.side.team,
        "remaining_ms": _left(board, seconds, now),
        "total_ms": seconds and round(seconds * 1000),
    }


def _camp(camp: Camp) -> dict[str, Any]:
    shown = {"kind": camp.kind, "letter": camp.letter, "votes": camp.votes, "played": camp.played}
    return shown | _detail(camp.detail)


def _detail(detail: str) -> dict[str, str]:
    return {"detail": detail} if detail else {}


def _left(board: Board, seconds: float | None, now: float) -> int | None:
    """Time left, not a deadline: a device's own clock may be wrong."""
    if seconds is None:
        return None
    return max(0, round((board.since + seconds - board.clock(now)) * 1000))
