"""Keeping a board's sides right as people come and go, and ranking them."""

from typing import NamedTuple

from game.board.model import Board
from game.rules.context import Context
from game.rules.sides import Side


class Placing(NamedTuple):
    side: Side
    rank: int
    won: bool


def away_since(side: Side, context: Context) -> float | None:
    """A side is away from the moment that its last member went."""
    latest = 0.0
    for client_id in side.members:
        since = context.people[client_id].away_since
        if since is None:
            return None
        latest = max(latest, since)
    return latest


def remove_member(board: Board, side: Side, client_id: str) -> None:
    """If their side goes with them, so does its turn."""
    del side.members[client_id]
    if board.turn:
        board.turn.votes.pop(client_id, None)
    if side.members:
        return
    position = board.sides.index(side)
    del board.sides[position]
    if position == board.cursor:
        board.turn = None
    if position <= board.cursor:
        board.cursor = (board.cursor - 1) % max(1, len(board.sides))


def is_deserted(board: Board, context: Context) -> bool:
    game = board.game
    people = sum(not context.people[each].bot for each in board.members)
    return len(context.sides_in) < game.fewest_sides or people < game.fewest_people


def is_unopposed(board: Board) -> bool:
    """Those who have left are no opposition, and nor is a visitor who has not played."""
    return sum(not side.late or side.has_moved for side in board.sides) == 1


def placings(board: Board) -> list[Placing]:
    game, unopposed = board.game, is_unopposed(board)
    merits = [game.merit(side) for side in board.sides]
    ranks = [1 + sum(other > merit for other in merits) for merit in merits]
    return [
        Placing(side, rank, rank == 1 and game.leader_wins(side, unopposed=unopposed))
        for side, rank in zip(board.sides, ranks, strict=True)
    ]
