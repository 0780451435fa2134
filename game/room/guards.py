"""Checks that several commands share."""

from game.refusals import RefusalError
from game.room.model import Match, Room, Seat


def require_host(room: Room, seat: Seat) -> None:
    if seat.id != room.host:
        raise RefusalError("not_allowed", "Only the host can do that.")


def require_say(room: Room, seat: Seat) -> None:
    """Friends decide things together; in a class, the instructor does."""
    if room.class_room:
        require_host(room, seat)


def require_waiting(room: Room) -> None:
    if not room.waiting:
        raise RefusalError("wrong_phase", "That has to wait until the match is over.")


def require_match(room: Room) -> Match:
    if not room.match:
        raise RefusalError("wrong_phase", "No match is being played.")
    return room.match


def require_running(room: Room) -> Match:
    match = require_match(room)
    if match.pause:
        raise RefusalError("wrong_phase", "The match is paused.")
    return match
