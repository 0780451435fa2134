"""What is shown of a tournament."""

from typing import Any

from game.board.model import Board
from game.phrases import phrase
from game.refusals import RefusalError, invalid
from game.room import view
from game.room.change import Change
from game.room.mode import Display
from game.room.model import Room
from game.room.modes.heats import Heats
from game.room.modes.league import Place, Table
from game.room.modes.ranking import LEADERS
from game.room.modes.separate import board_fields
from game.room.people import Seat, Viewer

LIVE_TABLES = 4  # as many as can be read from the back of a room


class TournamentDisplay(Display):
    def fields(self, change: Change, viewer: Viewer, *, exact: bool) -> dict[str, Any]:
        shown = board_fields(change, viewer)
        if shown.get("match") and isinstance(viewer, Seat) and not viewer.instructor:
            shown["players"] = with_row_of(change.room, viewer, shown["players"])
        return shown | _fields(change, Heats.of(change), viewer)

    def standings(self, change: Change) -> list[tuple[list[str], dict[str, Any]]]:
        """Players have their own tables to look at."""
        links = [link for link, viewer in change.room.viewers.items() if looks_on(viewer)]
        return [(links, bulletin(change, Heats.of(change)))] if links else []

    def require_may_watch(self, change: Change, viewer: Viewer, board_id: str) -> None:
        if board_id not in change.match.boards:
            raise invalid("board", phrase("This heat has no such table."))
        own = change.own_board(viewer) if isinstance(viewer, Seat) else None
        if own and not own.over:
            raise RefusalError("wrong_phase", phrase("Finish your own table first."))
        if not may_watch(change.room, viewer):
            why = phrase("The tables share their words, so only those who have finished may watch.")
            raise RefusalError("not_allowed", why)


def looks_on(viewer: Viewer) -> bool:
    return not isinstance(viewer, Seat) or viewer.instructor


def may_watch(room: Room, viewer: Viewer) -> bool:
    """Shared words are only for those who have played them: a latecomer may be a second phone."""
    is_trusted = isinstance(viewer, Seat) and (viewer.instructor or viewer.board is not None)
    return is_trusted or not room.rules.has_secret


def _fields(change: Change, mode: Heats, viewer: Viewer) -> dict[str, Any]:
    room, current = change.room, mode.current_tables
    player = viewer if isinstance(viewer, Seat) and not viewer.instructor else None
    entrant = player if player and player.id != room.host else None  # who is told only their part
    tables = _tables_for(change, mode, entrant) if entrant else mode.tables
    ends_at = mode.break_ends_at(change) if room.running else None
    shown = {"standings": _rows(change, mode, entrant)} if player else bulletin(change, mode)
    return shown | {
        "tournament": {
            "heat": mode.heat,
            "heats": mode.heats,
            "entrants": len(mode.places),
            "playing": sum(table.points is None for table in current),
            "in_break": mode.break_since is not None,
            "break_ms": ends_at and max(0, round((ends_at - mode.clock(change.now)) * 1000)),
            "may_watch": may_watch(room, viewer),
            "watching": viewer.watching if viewer else None,
            "tables": [_table(change, table) for table in tables],
        },
    }


def with_row_of(room: Room, seat: Seat, rows: list[view.PlayerRow]) -> list[view.PlayerRow]:
    """A player finds themselves in `players` even while they watch another table."""
    is_there = any(row.client_id == seat.id for row in rows)
    return rows if is_there else [*rows, view.player_row(room, seat)]


def bulletin(change: Change, mode: Heats) -> dict[str, Any]:
    """The standings, the score at every table, and the top tables, those still playing first."""
    tables = sorted(mode.current_tables, key=lambda table: table.points is not None)
    boards = [change.board(table.board) for table in tables]
    return {
        "standings": _rows(change, mode, None),
        "ends_ms": None,
        "table_scores": {board.id: _score(board) for board in boards},
        "top_tables": [_live(change, board) for board in boards[:LIVE_TABLES]],
    }


def _tables_for(change: Change, mode: Heats, player: Seat) -> list[Table]:
    """Their own, and once it is done a few to watch: 200 players cannot each be sent them all."""
    if not change.room.running:
        return [table for table in mode.tables if player.id in table.players]
    current = mode.current_tables
    chosen = [table for table in current if table.board in (player.board, player.watching)]
    if any(table.board == player.board and not table.points for table in chosen):
        return chosen
    going = [table for table in current if not table.points and table.board != player.watching]
    return chosen + going[:LIVE_TABLES]


def _rows(change: Change, mode: Heats, player: Seat | None) -> list[dict[str, Any]]:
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
        "ending": table.ending,
    }


def _score(board: Board) -> dict[str, Any]:
    return {
        "round": board.round,
        "points": [side.points for side in board.sides],
        "lives": [side.lives for side in board.sides],
    }


def _live(change: Change, board: Board) -> dict[str, Any]:
    """Where the tables share their words, there is no match to show."""
    match = None if board.game.has_secret else view.of_board(change, board)["match"]
    return {"board": board.id, "match": match}
