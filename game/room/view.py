"""The public state: built field by field, so that a secret cannot show by being forgotten."""

from functools import cache
from typing import Any

from msgspec import Struct

from game.board import view as board_view
from game.board.model import Board
from game.payloads import worded
from game.phrases import player, spell_out
from game.room import loading, lobby, matches
from game.room.change import Change
from game.room.mode import Mode, chosen
from game.room.model import Results, Room, Standing, TeamStanding
from game.room.people import Seat, Viewer
from game.rules.context import Level
from game.rules.sides import Side

_NO_COMMANDS: dict[str, list[str]] = {"host": [], "player": []}


class PlayerRow(Struct):
    client_id: str
    name: str
    bot: Level | None
    connected: bool
    ready: bool
    progress: int | None = None
    points: int = 0
    lives: int | None = None
    team: int | None = None
    in_match: bool = False


def state(change: Change, viewer: Viewer, *, exact: bool = True) -> dict[str, Any]:
    room, match = change.room, change.room.match
    own_list, has_results = room.own_list, room.results and room.phase == "results"
    shown = {
        "code": room.code,
        "version": version(change, viewer),
        "phase": room.phase,
        "host": room.host,
        "class_room": room.class_room,
        "class_id": room.desk.class_id if room.desk else None,
        "door_open": room.door_open,
        "settings": room.settings,  # only declared ones are ever stored, and all are public
        "locked": room.locked,
        "sides_needed": lobby.sides_needed(room) if room.waiting else 0,
        "custom_words": own_list.size if own_list else None,
        "list_title": own_list.title if own_list else None,
        "list_id": own_list.id if own_list else None,
        "units": room.units.get(room.settings["wordlist"], ()),
        "replay": len(room.replay),
        "report": {"to_replay": len(lobby.words_to_replay(room))} if match else None,
        "load_failures": _load_failures(change) if room.failed_loads else [],
        "commands": _commands(chosen(room), room.class_room) if room.running else _NO_COMMANDS,
        "paused": None,
        "standings": None,
        "ends_ms": None,
        "match": None,
        "results": _results(change, room.results) if room.results and has_results else None,
    }
    if match and (room.running or has_results):
        shown |= Mode.of(change).display.fields(change, viewer, exact=exact)
    if "players" not in shown:
        shown["players"] = [player_row(room, seat) for seat in room.players]
    return shown


def version(change: Change, viewer: Viewer) -> int:
    board = change.shown_board(viewer)
    return max(change.room.journal.version, board.journal.version if board else 0)


def of_board(change: Change, board: Board) -> dict[str, Any]:
    return {"match": board_view.match(board, change.context(board), change.name_of)}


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


def pulse(room: Room, board: Board | None) -> dict[str, Any]:
    """The part of the state that votes and heartbeats change."""
    loaders = room.loading.loaders if room.loading else {}
    return {
        "voted": len(board.turn.votes) if board and board.turn and room.running else 0,
        "progress": {client_id: loader.progress for client_id, loader in loaders.items()},
    }


@cache
def _commands(mode: type[Mode], class_room: bool) -> dict[str, list[str]]:
    """Those of the mode's that the host may send, and those that any other player may."""
    commands = mode().commands()
    for_players = ("player",) if class_room else ("player", "host in a class")
    open_to_all = [name for name, each in commands.items() if each.sender in for_players]
    return {"host": [*commands], "player": open_to_all}


def _load_failures(change: Change) -> list[dict[str, Any]]:
    return [
        worded(
            {
                "client_id": client_id,
                "name": spell_out(player(client_id), change.name_of)[0],
                "reason": reason,
                "phrase": loading.what_happened(client_id, reason),
            },
            change.name_of,
        )
        for client_id, reason in change.room.failed_loads.items()
    ]


def _results(change: Change, last: Results) -> dict[str, Any]:
    room, names = change.room, change.name_of
    return {
        "game": last.settings["game"],
        "mode": last.settings["mode"],
        **worded({"phrase": matches.headline(room, last)}, names),
        "ending": last.ending,
        "decided": last.decided,
        "unopposed": last.unopposed,
        "standings": [_standing(each, names(each.client_id)) for each in last.standings],
        "teams": [_team_standing(each) for each in last.teams],
        "rounds": [worded(each, names) for each in last.rounds],
        "missed": [{"word": each.word, "clue": each.clue} for each in last.missed],
        "wins": {seat.id: seat.wins for seat in room.players},
    }


def _standing(standing: Standing, name: str | None) -> dict[str, Any]:
    return {
        "client_id": standing.client_id,
        "name": name or "",
        "team": standing.team,
        "bot": standing.bot,
        **_placing(standing),
        "stats": standing.stats,
    }


def _team_standing(standing: TeamStanding) -> dict[str, Any]:
    return {"team": standing.team, **_placing(standing)}


def _placing(standing: Standing | TeamStanding) -> dict[str, Any]:
    outcome = "win" if standing.won else "lose"
    return {"rank": standing.rank, "points": standing.points, "outcome": outcome}
