"""What is shown of a tournament."""

from typing import TypedDict

from msgspec import Struct

from game.board.model import Board
from game.board.view import MatchView
from game.phrases import phrase
from game.refusals import RefusalError, invalid
from game.room import privacy, view
from game.room.change import Change
from game.room.mode import Display
from game.room.model import Room
from game.room.modes import league
from game.room.modes.heats import Heats
from game.room.modes.league import Table, TableEnding
from game.room.modes.separate import board_fields
from game.room.people import Seat, Viewer
from game.room.state import BoardFields, PlayerRow

LIVE_TABLES = 4  # as many as can be read from the back of a room


class EntrantRow(Struct):
    client_id: str
    name: str
    team: None
    rank: int
    points: int
    tiebreak: int
    done: int
    total: int
    named: bool  # the projector may show it


class TableRow(TypedDict):
    heat: int
    board: str
    players: tuple[str, str | None]
    names: list[str | None]
    winner: str | None
    points: tuple[int, int] | None
    done: bool
    ending: TableEnding | None


class TableScore(TypedDict):
    round: int
    points: list[int]
    lives: list[int | None]


class LiveTable(TypedDict):
    board: str
    match: MatchView | None  # None where the tables share their words


class TournamentView(TypedDict):
    heat: int
    heats: int
    entrants: int
    playing: int
    in_break: bool
    break_ms: int | None
    may_watch: bool
    watching: str | None
    tables: list[TableRow]


class Bulletin(TypedDict, total=False):
    standings: list[EntrantRow]
    ends_ms: None
    table_scores: dict[str, TableScore]
    top_tables: list[LiveTable]


class TournamentFields(BoardFields, Bulletin):
    tournament: TournamentView


class TournamentDisplay(Display):
    def fields(self, change: Change, viewer: Viewer, *, exact: bool) -> TournamentFields:
        mode, player = Heats.of(change), _player(viewer)
        board = board_fields(change, viewer)
        if player and "players" in board:
            board["players"] = _with_row_of(change.room, player, board["players"])
        if player:
            news: Bulletin = {"standings": _rows(change, mode, viewer)}
        else:
            news = _bulletin(change, mode, viewer)
        return {**board, **news, "tournament": _tournament(change, mode, viewer)}

    def standings(self, change: Change) -> list[tuple[list[str], Bulletin]]:
        """Players have their own tables to look at."""
        room, mode = change.room, Heats.of(change)
        host = room.seats.get(room.host or "")
        events = [([*room.watchers], _bulletin(change, mode, None))] if room.watchers else []
        if host and host.instructor and host.link:
            events.append(([host.link], _bulletin(change, mode, host)))
        return events

    def require_may_watch(self, change: Change, viewer: Viewer, board_id: str) -> None:
        if board_id not in change.match.boards:
            raise invalid("board", phrase("This heat has no such table."))
        own = change.own_board(viewer) if isinstance(viewer, Seat) else None
        if own and not own.over:
            raise RefusalError("wrong_phase", phrase("Finish your own table first."))
        if not _may_watch(change.room, viewer):
            why = phrase("The tables share their words, so only those who have finished may watch.")
            raise RefusalError("not_allowed", why)
        open_to_them = _tables_for(change, Heats.of(change), viewer)
        is_hidden = all(table.board != board_id for table in open_to_them)
        if is_hidden and not privacy.sees_all(change.room, viewer):
            why = phrase("Only the tables that are on the projector can be watched.")
            raise RefusalError("not_allowed", why)


def _player(viewer: Viewer) -> Seat | None:
    return viewer if isinstance(viewer, Seat) and not viewer.instructor else None


def _may_watch(room: Room, viewer: Viewer) -> bool:
    """Shared words are only for those who have played them: a latecomer may be a second phone."""
    is_trusted = isinstance(viewer, Seat) and (viewer.instructor or viewer.board is not None)
    return is_trusted or not room.rules.has_secret


def _is_told_all(room: Room, viewer: Viewer) -> bool:
    """Even among friends, 200 players cannot each be sent every row and table."""
    player = _player(viewer)
    return privacy.sees_all(room, viewer) and (not player or player.id == room.host)


def _tournament(change: Change, mode: Heats, viewer: Viewer) -> TournamentView:
    room = change.room
    ends_at = mode.break_ends_at(change) if room.running else None
    return {
        "heat": mode.heat,
        "heats": mode.heats,
        "entrants": len(_places(change, mode)),
        "playing": sum(table.points is None for table in mode.current_tables),
        "in_break": mode.break_since is not None,
        "break_ms": max(0, round((ends_at - mode.clock(change.now)) * 1000)) if ends_at else None,
        "may_watch": _may_watch(room, viewer),
        "watching": viewer.watching if viewer else None,
        "tables": [_table(change, table) for table in _tables_for(change, mode, viewer)],
    }


def _with_row_of(room: Room, seat: Seat, rows: list[PlayerRow]) -> list[PlayerRow]:
    """A player finds themselves in `players` even while they watch another table."""
    is_there = any(row.client_id == seat.id for row in rows)
    return rows if is_there else [*rows, view.player_row(room, seat)]


def _bulletin(change: Change, mode: Heats, viewer: Viewer) -> Bulletin:
    top = _top_tables(mode) if change.room.running else []
    scored = mode.current_tables if privacy.sees_all(change.room, viewer) else top
    return {
        "standings": _rows(change, mode, viewer),
        "ends_ms": None,
        "table_scores": {table.board: _score(change.board(table.board)) for table in scored},
        "top_tables": [_live(change, change.board(table.board)) for table in top],
    }


def _top_tables(mode: Heats) -> list[Table]:
    """Those on the projector: the best placed, with those still playing first."""
    return sorted(mode.current_tables, key=lambda table: table.points is not None)[:LIVE_TABLES]


def _tables_for(change: Change, mode: Heats, viewer: Viewer) -> list[Table]:
    """A player has their own, and once it is done a few to watch."""
    room, player = change.room, _player(viewer)
    if _is_told_all(room, viewer):
        return mode.tables
    if not room.running:
        return [table for table in mode.tables if player and player.id in table.players]
    boards = (player and player.board, viewer and viewer.watching)
    chosen = [table for table in mode.current_tables if table.board in boards]
    if player and any(table.board == player.board and not table.points for table in chosen):
        return chosen
    others = [table for table in _top_tables(mode) if table not in chosen]
    return chosen + [table for table in others if not (player and table.points)]


def _places(change: Change, mode: Heats) -> list[league.Place]:
    """After the match, the host may have removed someone."""
    if change.room.running:
        return mode.places
    ids = [each.client_id for each in mode.places if change.name_of(each.client_id) is not None]
    return mode.places if len(ids) == len(mode.places) else league.places(ids, mode.tables)


def _rows(change: Change, mode: Heats, viewer: Viewer) -> list[EntrantRow]:
    room, places, own = change.room, _places(change, mode), privacy.own_id(viewer)
    most = privacy.places_named(room)
    named = privacy.count_named(places, lambda place: place.rank, most, in_teams=False)
    shown = named if room.class_room else len(places)
    if _is_told_all(room, viewer):
        shown = len(places)
    elif _player(viewer):
        shown = min(shown, privacy.LEADERS)
    return [
        _row(change, each, mode.heats, named=at < named)
        for at, each in enumerate(places)
        if at < shown or each.client_id == own
    ]


def _row(change: Change, place: league.Place, heats: int, *, named: bool) -> EntrantRow:
    name, figures = change.name_of(place.client_id) or "", place[1:]
    return EntrantRow(place.client_id, name, None, *figures, heats, named)


def _table(change: Change, table: Table) -> TableRow:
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


def _score(board: Board) -> TableScore:
    return {
        "round": board.round,
        "points": [side.points for side in board.sides],
        "lives": [side.lives for side in board.sides],
    }


def _live(change: Change, board: Board) -> LiveTable:
    return {
        "board": board.id,
        "match": None if board.game.has_secret else view.match(change, board),
    }
