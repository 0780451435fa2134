"""A board as `state.match`: built field by field, so that no secret shows by being forgotten."""

from typing import Any, NotRequired, TypedDict

from game.board import turns
from game.board.model import Board, Camp, Turn
from game.payloads import with_fields, worded
from game.phrases import Names
from game.rules.context import Context


class TurnView(TypedDict):
    id: int
    client_id: str | None
    team: int | None
    remaining_ms: int | None
    total_ms: int | None


class TeamView(TypedDict):
    team: int
    points: int
    lives: int | None


class CampView(TypedDict):
    kind: str
    letter: str | None
    votes: int
    played: bool
    detail: NotRequired[str]


class MatchView(TypedDict):
    """With the fields of its game's `view`."""

    round: int
    rounds: int | None
    finished: bool
    turn: TurnView | None
    break_ms: int | None
    teams: list[TeamView]
    voted: int
    voters: int
    ballot: list[CampView] | None
    outcome: dict[str, Any] | None


def match(board: Board, context: Context, names: Names) -> MatchView:
    turn, now = board.turn, context.now
    voted = len(turn.votes) if turn else 0
    in_break = board.ending and not board.over
    shown: MatchView = {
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
        "ballot": [_camp(camp) for camp in board.ballot] if board.ballot else None,
        "outcome": board.ending and worded(board.ending, names),
    }
    return with_fields(shown, board.game.view(context))


def own_vote(board: Board, client_id: str) -> dict[str, str] | None:
    move = board.turn.votes.get(client_id) if board.turn else None
    if not move:
        return None
    return {"kind": move.kind, "text": move.text} | ({"detail": move.detail} if move.detail else {})


def _turn(board: Board, turn: Turn, now: float) -> TurnView:
    seconds, side = board.seconds_for_turn, board.side
    return {
        "id": turn.id,
        "client_id": side.client_id,
        "team": side.team,
        "remaining_ms": _left(board, seconds, now),
        "total_ms": round(seconds * 1000) if seconds else None,
    }


def _camp(camp: Camp) -> CampView:
    shown = CampView(kind=camp.kind, letter=camp.letter, votes=camp.votes, played=camp.played)
    if camp.detail:
        shown["detail"] = camp.detail
    return shown


def _left(board: Board, seconds: float | None, now: float) -> int | None:
    """Time left, not a deadline: a device's own clock may be wrong."""
    if seconds is None:
        return None
    return max(0, round((board.since + seconds - board.clock(now)) * 1000))
