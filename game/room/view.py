"""The state for each viewer: built field by field, so that no secret shows by being forgotten."""

from collections.abc import Mapping
from functools import cache

from game.board import view as board_view
from game.board.model import Board
from game.payloads import with_fields
from game.phrases import player, spell_out
from game.room import loading, lobby, privacy
from game.room.change import Change
from game.room.mode import Mode, chosen
from game.room.model import Room
from game.room.people import Seat, Viewer
from game.room.results import ResultsViews
from game.room.state import Commands, FailedLoad, PlayerRow, Pulse, State
from game.rules.sides import Side

_NO_COMMANDS: Commands = {"host": [], "player": []}


class Views:
    """The room at one moment. What its viewers have in common is built once."""

    def __init__(self, change: Change, *, exact: bool) -> None:
        room = change.room
        self._change, self._exact, self._common = change, exact, _common(change)
        has_results = room.phase == "results"
        self._results = ResultsViews(change, room.results) if room.results and has_results else None
        self._match = room.match if room.running or self._results else None
        self._in_room: list[PlayerRow] = []
        self._roster: privacy.Roster | None = None
        if self._match and self._match.shared_board:
            self._add_fields_of_mode(self._common, None)

    def seen_by(self, viewer: Viewer) -> State:
        change, shown = self._change, self._common.copy()
        shown["version"] = version(change, viewer)
        if self._results:
            shown["results"] = self._results.seen_by(viewer)
        if self._match and not self._match.shared_board:
            self._add_fields_of_mode(shown, viewer)
            if shown["match"]:
                return shown  # its players are those at one board, who see each other's points
        shown["players"] = self._players(shown["players"], viewer)
        return shown

    def _add_fields_of_mode(self, shown: State, viewer: Viewer) -> None:
        display = Mode.of(self._change).display
        with_fields(shown, display.fields(self._change, viewer, exact=self._exact))

    def _players(self, of_mode: list[PlayerRow], viewer: Viewer) -> list[PlayerRow]:
        room = self._change.room
        if not of_mode:
            self._in_room = self._in_room or player_rows(room, {})
            return self._in_room
        if privacy.sees_all(room, viewer):
            return of_mode
        if not self._roster or self._roster.rows is not of_mode:
            self._roster = privacy.Roster(room, of_mode)
        return self._roster.seen_by(privacy.own_id(viewer))


def state(change: Change, viewer: Viewer, *, exact: bool = True) -> State:
    return Views(change, exact=exact).seen_by(viewer)


def version(change: Change, viewer: Viewer) -> int:
    board = change.shown_board(viewer)
    return max(change.room.journal.version, board.journal.version if board else 0)


def match(change: Change, board: Board) -> board_view.MatchView:
    return board_view.match(board, change.context(board), change.name_of)


def player_row(room: Room, seat: Seat, side: Side | None = None) -> PlayerRow:
    row = PlayerRow(seat.id, seat.name, seat.bot, seat.away_since is None, seat.ready)
    if room.loading and seat.id in room.loading.loaders:
        row.progress = room.loading.loaders[seat.id].progress
    if side:
        row.points, row.lives, row.team = side.points_of(seat.id), side.lives, side.team
        row.in_match = True
    if seat.team and not row.team and room.team_count > 1:
        row.team = seat.team
    return row


def player_rows(room: Room, side_of: Mapping[str, Side]) -> list[PlayerRow]:
    return [player_row(room, seat, side_of.get(seat.id)) for seat in room.players]


def pulse(room: Room, board: Board | None) -> Pulse:
    """The part of the state that votes and heartbeats change."""
    loaders = room.loading.loaders if room.loading else {}
    return {
        "voted": len(board.turn.votes) if board and board.turn and room.running else 0,
        "progress": {client_id: loader.progress for client_id, loader in loaders.items()},
    }


def _common(change: Change) -> State:
    room, own_list = change.room, change.room.own_list
    return {
        "code": room.code,
        "version": 0,
        "phase": room.phase,
        "host": room.host,
        "class_room": room.class_room,
        "class_id": room.desk.class_id if room.desk else None,
        "young": room.young,
        "door_open": room.door_open,
        "knocks": [id_ for id_, knock in room.knocks.items() if knock.allowed is None],
        "settings": room.settings_in_force,  # only declared ones are stored, and all are public
        "locked": room.locked,
        "sides_needed": lobby.sides_needed(room) if room.waiting else 0,
        "custom_words": own_list.size if own_list else None,
        "list_title": own_list.title if own_list else None,
        "list_id": own_list.id if own_list else None,
        "units": room.units.get(room.settings["wordlist"], ()),
        "replay": len(room.replay),
        "report": {"to_replay": len(lobby.words_to_replay(room))} if room.match else None,
        "load_failures": _load_failures(change) if room.failed_loads else [],
        "commands": _commands(chosen(room), room.class_room) if room.running else _NO_COMMANDS,
        "paused": None,
        "standings": None,
        "ends_ms": None,
        "players": [],
        "match": None,
        "results": None,
    }


@cache
def _commands(mode: type[Mode], class_room: bool) -> Commands:
    """Those of the mode's that the host may send, and those that any other player may."""
    commands = mode().commands()
    hosts_own = ("host", "host in a class") if class_room else ("host",)
    open_to_all = [name for name, each in commands.items() if each.sender not in hosts_own]
    return {"host": [*commands], "player": open_to_all}


def _load_failures(change: Change) -> list[FailedLoad]:
    return [
        FailedLoad(
            client_id,
            spell_out(player(client_id), change.name_of)[0],
            reason,
            *spell_out(loading.what_happened(client_id, reason), change.name_of),
        )
        for client_id, reason in change.room.failed_loads.items()
    ]
