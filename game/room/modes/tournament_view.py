"""What is shown and said of a tournament."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from game.board.model import Board
from game.phrases import Phrase, phrase
from game.room import view
from game.room.change import Change
from game.room.model import Seat, Viewer
from game.room.modes.league import DRAW, Place, Table
from game.room.modes.ranking import LEADERS

if TYPE_CHECKING:
    from game.room.modes.tournament import Tournament

LIVE_TABLES = 6


def looks_on(viewer: Viewer) -> bool:
    return not isinstance(viewer, Seat) or viewer.instructor


def fields(change: Change, mode: Tournament, viewer: Viewer) -> dict[str, Any]:
    room = change.room
    player = viewer if isinstance(viewer, Seat) and not viewer.instructor and room.running else None
    sees_all = not player or player.id == room.host
    own = change.own_board(player) if player else None
    tables = mode.tables if sees_all else mode.current_tables
    if own and not own.over and not sees_all:
        tables = [table for table in tables if table.board == own.id]
    ends_at = mode.break_ends_at(change) if room.running else None
    return {
        **(bulletin(change, mode) if not player else {}),
        "standings": _rows(change, mode, None if sees_all else player),
        "tournament": {
            "heat": mode.heat,
            "heats": mode.heats,
            "in_break": mode.break_since is not None,
            "break_ms": ends_at and max(0, round((ends_at - mode.clock(change.now)) * 1000)),
            "watching": viewer.watching if viewer else None,
            "tables": [_table(change, table) for table in tables],
        },
    }


def bulletin(change: Change, mode: Tournament) -> dict[str, Any]:
    """The standings, and the top tables as they are. Those still playing come first."""
    tables = sorted(mode.current_tables, key=lambda table: table.points is not None)
    live = [_live(change, change.board(table.board)) for table in tables[:LIVE_TABLES]]
    return {"standings": _rows(change, mode, None), "ends_ms": None, "top_tables": live}


def verdict(board: Board, points: tuple[int, int], by_forfeit: bool) -> Phrase:
    winner, loser = (side.name for side in board.sides[:: 1 if points[0] >= points[1] else -1])
    if points == (0, 0):
        return phrase("{one} and {other} were both away", one=winner, other=loser)
    if points == (DRAW, DRAW):
        return phrase("{one} and {other} drew", one=winner, other=loser)
    if by_forfeit:
        return phrase("{winner} wins, since {loser} has gone", winner=winner, loser=loser)
    return phrase("{winner} beat {loser}", winner=winner, loser=loser)


def _rows(change: Change, mode: Tournament, player: Seat | None) -> list[dict[str, Any]]:
    places = mode.places
    if player:
        places = places[:LEADERS] + [
            each for each in places[LEADERS:] if each.client_id == player.id
        ]
    return [_row(change, each, mode.heats) for each in places]


def _row(change: Change, place: Place, heats: int) -> dict[str, Any]:
    return {
        "client_id": place.client_id,
        "name": change.name_of(place.client_id) or "",
        "team": None,
        "rank": place.rank,
        "points": place.points,
        "tiebreak": place.tiebreak,
        "done": place.played,
        "total": heats,
    }


def _table(change: Change, table: Table) -> dict[str, Any]:
    return {
        "heat": table.heat,
        "board": table.board,
        "players": table.players,
        "names": [each and change.name_of(each) for each in table.players],
        "winner": table.winner,
        "points": table.points,
        "done": table.points is not None,
    }


def _live(change: Change, board: Board) -> dict[str, Any]:
    """Where the tables share their words, only the scores."""
    sides = [
        {
            "client_id": side.id,
            "name": change.name_of(str(side.id)),
            "points": side.points,
            "lives": side.lives,
        }
        for side in board.sides
    ]
    match = None if board.game.has_secret else view.of_board(change, board)["match"]
    return {
        "board": board.id,
        "round": board.round,
        "done": board.over,
        "sides": sides,
        "match": match,
    }
