"""What is shown of a race."""

import math
from hashlib import sha256
from typing import NotRequired, TypedDict

from msgspec import Struct

from game.room import privacy, view
from game.room.change import STANDINGS_SECONDS, Change
from game.room.mode import Display
from game.room.model import Room
from game.room.modes import ranking
from game.room.modes.own_boards import owner_of
from game.room.modes.racers import Goal, Racers
from game.room.modes.ranking import Lane, TeamRow
from game.room.modes.separate import board_fields
from game.room.people import Seat, Viewer
from game.room.state import BoardFields

MOST_NAMED_RUNNERS = 39  # as many lanes as fit on a projector


class RacerRow(Struct):
    client_id: str
    name: str
    team: int | None
    rank: int
    points: int
    done: int
    total: int
    finished: bool
    named: bool  # the projector may show it
    # At the results, for the racer and the host:
    learned: int | None = None
    best_before: int | None = None


class Runner(Struct):
    id: str  # in a crowd, it does not say who
    name: str | None
    done: int


class Track(TypedDict):
    total: int
    finished: int
    runners: list[Runner]  # none where teams race


class MostImproved(TypedDict):
    names: list[str]
    learned: int


class RaceStandings(TypedDict):
    standings: list[RacerRow]
    team_standings: list[TeamRow]
    racers: int
    ends_ms: int | None
    goal: Goal | None
    most_improved: NotRequired[MostImproved]  # at the results
    track: NotRequired[Track]  # for those who look on


class RaceFields(BoardFields, RaceStandings):
    pass


class RaceDisplay(Display):
    def fields(self, change: Change, viewer: Viewer, *, exact: bool) -> RaceFields:
        room, race = change.room, Racers.of(change)
        is_stale = exact and change.match.standings_at is not None
        lanes = race.current_lanes(change) if is_stale else race.lanes
        shown: RaceFields = {**board_fields(change, viewer), **_standings(change, viewer, lanes)}
        if room.running and "players" not in shown:
            sides = {owner_of(board): board.side for board in change.boards()}
            shown["players"] = view.player_rows(room, sides)
        return shown

    def standings(self, change: Change) -> list[tuple[list[str], RaceStandings]]:
        """In a large room, one who has just been sent them with a move waits for the next."""
        room, lanes, events = change.room, Racers.of(change).lanes, []
        since = change.now - STANDINGS_SECONDS if room.is_large else math.inf
        for seat in room.seats.values():
            if seat.board and since < change.board(seat.board).active_at <= change.now:
                change.post_standings()
            elif seat.link:
                events.append(([seat.link], _standings(change, seat, lanes)))
        return [*events, ([*room.watchers], _standings(change, None, lanes))]


def _standings(change: Change, viewer: Viewer, lanes: list[Lane]) -> RaceStandings:
    room, race = change.room, Racers.of(change)
    teams = race.team_rows if lanes is race.lanes else ranking.team_rows(lanes)
    if not room.running:
        lanes = [lane for lane in lanes if room.name_of(lane.client_id) is not None]
    board_id = viewer.board if isinstance(viewer, Seat) else None
    own = race.lane(change.board(board_id)) if board_id else None
    allowed = race.seconds_allowed(change) if room.running else None
    demerit = privacy.by_points if teams else ranking.demerit
    count = privacy.count_named(lanes, demerit, privacy.places_named(room), in_teams=bool(teams))
    shown: RaceStandings = {
        "standings": _rows(room, viewer, lanes, own, count),
        "team_standings": teams,
        "racers": len(lanes),
        "goal": race.goal,
        "ends_ms": max(0, round((allowed - race.elapsed(change)) * 1000)) if allowed else None,
    }
    if room.running and not own:
        shown["track"] = _track(change, lanes, count, in_teams=bool(teams))
    if not room.running:
        _add_gains(change, viewer, shown)
    return shown


def _add_gains(change: Change, viewer: Viewer, shown: RaceStandings) -> None:
    room, racers = change.room, Racers.of(change).racers
    for row in shown["standings"]:
        if privacy.sees_all(room, viewer) or row.client_id == privacy.own_id(viewer):
            racer = racers[row.client_id]
            row.learned, row.best_before = racer.learned, racer.best_before
    learned = {seat.id: racers[seat.id].learned for seat in room.humans if seat.id in racers}
    most = max(learned.values(), default=0)
    names = [room.seats[each].name for each in learned if learned[each] == most]
    if most and len(learned) > 1 and len(names) <= privacy.LEADERS:
        shown["most_improved"] = {"names": names, "learned": most}


def _rows(
    room: Room, viewer: Viewer, lanes: list[Lane], own: Lane | None, named: int
) -> list[RacerRow]:
    """A racer's own lane may be newer than the rest, which are up to a second old."""
    is_host = isinstance(viewer, Seat) and viewer.id == room.host
    sees_all = privacy.sees_all(room, viewer)
    front = lanes if sees_all else lanes[:named]
    if own and not is_host and room.running:
        front = front[: privacy.LEADERS]  # 200 who are level cannot each be sent them all
    leaders = {lane.client_id for lane in front[:named]}
    if own:
        front = [lane for lane in front if lane.client_id != own.client_id]
        front = sorted([*front, own], key=ranking.demerit)
    rows: list[RacerRow] = []
    for place, lane in enumerate(front):
        is_tied = place and ranking.demerit(lane) == ranking.demerit(front[place - 1])
        rank = rows[-1].rank if is_tied else place + 1
        if lane is own and not is_tied:
            rank = max(rank, ranking.rank_among(lanes, lane))
        is_done = lane.seconds is not None if lane is own or sees_all else _is_at_the_line(lane)
        name = room.name_of(lane.client_id) or ""
        figures = rank, lane.points, lane.done, lane.total, is_done
        rows.append(RacerRow(lane.client_id, name, lane.team, *figures, lane.client_id in leaders))
    return rows


def _track(change: Change, lanes: list[Lane], named: int, *, in_teams: bool) -> Track:
    """In an order that says nothing. The slowest run together, so nobody is seen to be last."""
    back, is_crowd = _back_of_the_pack(lanes), len(lanes) > MOST_NAMED_RUNNERS
    runners = []
    for place, lane in enumerate([] if in_teams else lanes):
        runner = Runner(lane.client_id, change.name_of(lane.client_id), max(lane.done, back))
        if is_crowd and place >= min(named, privacy.LEADERS):
            alias = sha256(f"{change.match.id} {runner.id}".encode()).digest()[:4]
            runner.id, runner.name = str(int.from_bytes(alias)), None
        runners.append(runner)
    return {
        "total": lanes[0].total if lanes else 0,
        "finished": sum(map(_is_at_the_line, lanes)),
        "runners": sorted(runners, key=lambda runner: runner.id),
    }


def _is_at_the_line(lane: Lane) -> bool:
    """To be seen to finish short of it would give away that they have fewer words."""
    return lane.seconds is not None and lane.done >= lane.total


def _back_of_the_pack(lanes: list[Lane]) -> int:
    """How far the slowest quarter are shown to have got, and never fewer than two."""
    if len(lanes) < 3:
        return 0
    return sorted(lane.done for lane in lanes)[max(2, math.ceil(len(lanes) / 4)) - 1]
