"""The order of a race."""

import math
from bisect import bisect_left
from typing import NamedTuple

from msgspec import Struct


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
    points: int  # each of these three is its members' average
    done: float
    seconds: float | None  # once all have finished


class TeamRow(Struct):
    team: int
    rank: int
    points: int
    done: float
    total: int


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


def team_rows(lanes: list[Lane]) -> list[TeamRow]:
    teams = team_lanes(lanes)
    return [
        TeamRow(t.team, rank_among(teams, t), t.points, round(t.done, 1), lanes[0].total)
        for t in teams
    ]


def _rounded(points: float) -> int:
    """Halves go up, as they do at school. Teams that are shown as level must be level."""
    return math.floor(points + 0.5)


def _average(team: int, lanes: list[Lane]) -> TeamLane:
    times = [lane.seconds for lane in lanes if lane.seconds is not None]
    return TeamLane(
        team,
        _rounded(sum(lane.points for lane in lanes) / len(lanes)),
        sum(lane.done for lane in lanes) / len(lanes),
        sum(times) / len(times) if len(times) == len(lanes) else None,
    )
