"""Stopping and starting the clocks of a match."""

from game.payloads import Payload, notice
from game.refusals import RefusalError
from game.room.guards import require_host, require_match
from game.room.model import Match, Pause, PauseCause, Room, Seat

IDLE_TIMEOUTS = 10
WAIT_FOR_OTHERS_SECONDS = 15
_MESSAGES: dict[PauseCause, str] = {
    "host": "The host paused the match",
    "away": "The match is paused until its players are back",
    "idle": f"The match is paused: {IDLE_TIMEOUTS} turns in a row ran out of time",
}


def pause(room: Room, now: float) -> list[Payload]:
    match = require_match(room)
    if match.pause and match.pause.cause == "host":
        raise RefusalError("wrong_phase", "The match is already paused.")
    return _stop(match, "host", now, room.host)


def resume(room: Room, seat: Seat, now: float) -> list[Payload]:
    stopped = room.match.pause if room.match else None
    if not stopped or stopped.cause == "host":
        require_host(room, seat)
    match = require_match(room)
    if not stopped:
        raise RefusalError("wrong_phase", "The match is not paused.")
    return _go_on(match, now, seat.id)


def pause_if_idle(room: Room, now: float) -> list[Payload]:
    idle = room.match and room.match.timeouts_in_a_row >= IDLE_TIMEOUTS
    return _stop(room.match, "idle", now) if room.match and idle else []


def pause_if_cut_off(room: Room, match: Match, now: float) -> list[Payload]:
    """Stop short of a second timeout that nobody may be there to see.

    A dead network takes up to 20 s to notice, which is several short turns. Pages answer each
    timeout with a `sync`, so when not one of them has, the silence is not the players' own.
    """
    cut_off = _is_cut_off(match, [seat for seat in audience(room, match) if seat.connected])
    return _stop(match, "away", now) if cut_off else []


def hear_from(room: Room, seat: Seat) -> None:
    """Only players count: an instructor at the server itself outlasts any Wi-Fi."""
    if room.match and room.match.unheard_since_timeout and seat in audience(room, room.match):
        room.match.unheard_since_timeout = False


def settle(room: Room, match: Match, now: float) -> list[Payload]:
    if match.pause and match.pause.cause != "away":
        return []
    everyone = audience(room, match)
    here = [seat for seat in everyone if seat.connected]
    if not match.pause:
        return [] if here else _stop(match, "away", now)
    if not here or _is_cut_off(match, here):
        match.pause.resume_at = None
        return []
    match.pause.resume_at = match.pause.resume_at or now + WAIT_FOR_OTHERS_SECONDS
    if len(here) == len(everyone) or now >= match.pause.resume_at:
        return _go_on(match, now)
    return []


def restart_clock(match: Match, now: float) -> None:
    """The turn or break starts again in full."""
    match.since = match.clock(now)


def audience(room: Room, match: Match) -> list[Seat]:
    """The match's humans. Bots alone play for whoever is in the room."""
    seats = (room.seats[client_id] for side in match.sides for client_id in side.members)
    players = [seat for seat in seats if not seat.bot]
    return players or [seat for seat in room.humans if seat.instructor or not room.class_room]


def _is_cut_off(match: Match, here: list[Seat]) -> bool:
    return match.unheard_since_timeout and all(seat.attentive for seat in here)


def _stop(match: Match, cause: PauseCause, now: float, by: str | None = None) -> list[Payload]:
    match.pause = Pause(cause, match.clock(now))
    if cause == "away" and match.unheard_since_timeout:
        restart_clock(match, now)  # the outage has already cost its one turn
    return [notice("paused", _MESSAGES[cause], by)]


def _go_on(match: Match, now: float, by: str | None = None) -> list[Payload]:
    match.since += now - match.clock(now)
    match.pause, match.timeouts_in_a_row = None, 0
    return [notice("resumed", "The match goes on", by)]
