"""What is shown of a race."""

from typing import Any

from game.room import view
from game.room.change import Change
from game.room.mode import Display
from game.room.modes import ranking
from game.room.modes.own_boards import owner_of
from game.room.modes.racers import Racers
from game.room.modes.ranking import Lane
from game.room.modes.separate import board_fields
from game.room.people import Seat, Viewer


class RaceDisplay(Display):
    def fields(self, change: Change, viewer: Viewer, *, exact: bool) -> dict[str, Any]:
        room, race = change.room, Racers.of(change)
        is_stale = exact and change.match.standings_at is not None
        lanes = race.current_lanes(change) if is_stale else race.lanes
        shown = board_fields(change, viewer) | _standings(change, viewer, lanes)
        if room.running and "players" not in shown:
            sides = {owner_of(board): board.side for board in change.boards()}
            shown["players"] = [view.player_row(room, s, sides.get(s.id)) for s in room.players]
        return shown

    def standings(self, change: Change) -> list[tuple[list[str], dict[str, Any]]]:
        viewers, lanes = change.room.viewers, Racers.of(change).lanes
        racing = {link: v for link, v in viewers.items() if isinstance(v, Seat) and v.board}
        events = [([link], _standings(change, v, lanes)) for link, v in racing.items()]
        onlookers = [link for link in viewers if link not in racing]
        return [*events, (onlookers, _standings(change, None, lanes))]


def _standings(change: Change, viewer: Viewer, lanes: list[Lane]) -> dict[str, Any]:
    room, race = change.room, Racers.of(change)
    board = change.own_board(viewer) if isinstance(viewer, Seat) else None
    own = race.lane(board) if board else None
    if own and own.client_id != room.host:
        rows = ranking.rows_around(room, lanes, own)
    else:
        newest = (own if own and lane.client_id == own.client_id else lane for lane in lanes)
        rows = ranking.rows(room, sorted(newest, key=ranking.demerit))
    allowed = race.seconds_allowed(change) if room.running else None
    return {
        "standings": rows,
        "team_standings": race.team_rows if lanes is race.lanes else ranking.team_rows(lanes),
        "racers": len(lanes),
        "ends_ms": allowed and max(0, round((allowed - race.elapsed(change)) * 1000)),
    }
