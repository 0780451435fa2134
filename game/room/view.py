"""The public state: built field by field, so that a secret cannot show by being forgotten."""

from typing import Any

from game.room import lobby, results, rounds, sides
from game.room.model import Match, Results, Room, Seat
from game.room.step import Step
from game.rules.table import Side


def state(room: Room, step: Step) -> dict[str, Any]:
    match = room.match
    side_of = {id_: side for side in match.sides for id_ in side.members} if match else {}
    return {
        "code": room.code,
        "version": room.journal.version,
        "phase": room.phase,
        "host": room.host,
        "class_room": room.class_room,
        "door_open": room.door_open,
        "settings": room.settings,
        "locked": room.locked,
        "sides_needed": sides.shortfall(room, lobby.entrants(room)) if room.waiting else 0,
        "custom_words": room.custom_words,
        "replay": len(room.replay),
        "load_failures": room.failed_loads,
        "players": [_player(room, seat, side_of.get(seat.id)) for seat in room.players],
        "match": _match(room, match, step) if match else None,
        "results": _results(room.results) if room.results and room.phase == "results" else None,
    }


def pulse(room: Room) -> dict[str, Any]:
    """The part of the state that votes and heartbeats change."""
    turn = room.match.turn if room.match else None
    loaders = room.loading.loaders if room.loading else {}
    return {
        "voted": len(turn.votes) if turn else 0,
        "progress": {client_id: loader.progress for client_id, loader in loaders.items()},
    }


def own_vote(room: Room, seat: Seat | None) -> object:
    turn = room.match.turn if room.match else None
    return turn.votes.get(seat.id) if turn and seat else None


def _player(room: Room, seat: Seat, side: Side | None) -> dict[str, Any]:
    loader = room.loading.loaders.get(seat.id) if room.loading else None
    return {
        "client_id": seat.id,
        "name": seat.name,
        "bot": seat.bot,
        "connected": seat.connected,
        "ready": seat.ready,
        "progress": loader.progress if loader else None,
        "points": side.points_of(seat.id) if side else 0,
        "lives": side.lives if side else None,
        "team": side.team if side else None,
        "in_match": side is not None,
    }


def _match(room: Room, match: Match, step: Step) -> dict[str, Any]:
    turn, on_break = match.turn, rounds.in_break(match)
    voting = turn and match.side.team
    return {
        "round": match.round,
        "rounds": None,
        "paused": match.pause is not None,
        "pause": match.pause.cause if match.pause else None,
        "turn": _turn(room, match, turn.id, step.now) if turn else None,
        "break_ms": _left(match, room.settings["break_seconds"], step.now) if on_break else None,
        "teams": [
            {"team": side.team, "points": side.points, "lives": side.lives}
            for side in match.sides
            if side.team
        ],
        "voted": len(turn.votes) if turn else 0,
        "voters": len(sides.connected_members(room, match.side)) if voting else 0,
        "tally": match.tally,
        "outcome": match.outcomes[-1] if on_break else None,
        **match.game.view(step.table(room, match.sides)),
    }


def _turn(room: Room, match: Match, turn_id: int, now: float) -> dict[str, Any]:
    seconds = room.settings["turn_seconds"]
    return {
        "id": turn_id,
        "client_id": match.side.client_id,
        "team": match.side.team,
        "remaining_ms": _left(match, seconds, now),
        "total_ms": seconds and seconds * 1000,
    }


def _left(match: Match, seconds: int | None, now: float) -> int | None:
    """Time left, not a deadline: a device's own clock may be wrong."""
    if seconds is None:
        return None
    return max(0, round((match.since + seconds - match.clock(now)) * 1000))


def _results(last: Results) -> dict[str, Any]:
    return {
        "game": last.game,
        "message": results.headline(last),
        "standings": last.standings,
        "teams": last.teams,
        "rounds": last.rounds,
        "missed": last.missed,
    }
