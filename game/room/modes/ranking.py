"""The order of a race."""

import math
from bisect import bisect_left
from typing import Any, NamedTuple

from msgspec import Struct

from game.room.model import Room

LEADERS = 5  # a player sees these, and themselves


class Lane(Struct, array_like=True):
    """How far one racer has got."""

    client_id: str
    team: int | None
    points: int
    done: int
    total: int
    seconds: float | None  # that they took, once they have finished


class TeamLane(NamedTuple):
    team: int
    points: float  # each of these three is its members' average
    done: float
    seconds: float | None  # once all have finished


def demerit(lane: Lane | TeamLane) -> tuple[float, float]:
    """Lowest first: most points, and then the quicker."""
    return -lane.points, math.inf if lane.seconds is None else lane.seconds


def rank_among(
    ranked: list[Lane] | list[TeamLane] | list[Lane | TeamLane], lane: Lane | TeamLane
) -> int:
    return 1 + bisect_left(ranked, demerit(lane), key=demerit)


def team_lanes(lanes: list[Lane]) -> list[TeamLane]:
    members: dict[int, list[Lane]] = {}
    for lane in lanes:
        if lane.team:
            members.setdefault(lane.team, []).append(lane)
    return sorted((_average(team, some) for team, some in sorted(members.items())), key=demerit)


def rows(room: Room, ranked: list[Lane]) -> list[dict[str, Any]]:
    """Equal results share a rank."""
    shown: list[dict[str, Any]] = []
    for place, lane in enumerate(ranked):
        is_tied = place and demerit(lane) == demerit(ranked[place - 1])
        shown.append(_row(room, lane, shown[-1]["rank"] if is_tied else place + 1))
    return shown


def rows_around(room: Room, ranked: list[Lane], own: Lane) -> list[dict[str, Any]]:
    """The leaders and one racer, whose lane may be newer than the rest. Nobody loses points."""
    leaders = [lane for lane in ranked[:LEADERS] if lane.client_id != own.client_id]
    shown = rows(room, sorted([*leaders, own], key=demerit))
    if len(shown) > LEADERS and shown[-1]["client_id"] == own.client_id:
        shown[-1]["rank"] = rank_among(ranked, own)
        return shown
    return shown[:LEADERS]


def team_rows(lanes: list[Lane]) -> list[dict[str, Any]]:
    teams = team_lanes(lanes)
    return [
        {
            "team": each.team,
            "rank": rank_among(teams, each),
            "points": rounded(each.points),
            "done": round(each.done, 1),
            "total": lanes[0].total,
        }
        for each in teams
    ]


def rounded(points: float) -> int:
    """Halves go up, as they do at school."""
    return math.floor(points + 0.5)


def _average(team: int, lanes: list[Lane]) -> TeamLane:
    times = [lane.seconds for lane in lanes if lane.seconds is not None]
    return TeamLane(
        team,
        sum(lane.points for lane in lanes) / len(lanes),
        sum(lane.done for lane in lanes) / len(lanes),
        sum(times) / len(times) if len(times) == len(lanes) else None,
    )


def _row(room: Room, lane: Lane, rank: int) -> dict[str, Any]:
    return {
        "client_id": lane.client_id,
        "name": room.name_of(lane.client_id) or "",
        "team": lane.team,
        "rank": rank,
        "points": lane.points,
        "done": lane.done,
        "total": lane.total,
        "finished": lane.seconds is not None,
    }
