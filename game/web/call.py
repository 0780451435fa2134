"""Who sent a command, and the room that it is being applied to."""

from dataclasses import dataclass

from game.refusals import RefusalError, invalid
from game.room import guards, tokens
from game.room.model import Room, Seat
from game.room.step import Step
from game.service.change import Change


@dataclass(frozen=True)
class Caller:
    address: str
    identity: str  # what the rate limit counts by: the seat or the connection
    code: str | None  # the room that a socket is in, or that a URL names
    link: str | None = None  # set for a socket
    token: str | None = None  # set for HTTP, if the request bears one

    def seat_in(self, room: Room) -> Seat | None:
        if self.link:
            return room.seat_at(self.link)
        return tokens.seat_of(room, self.token) if self.token else None

    def no_seat(self) -> RefusalError:
        if self.link:
            return RefusalError("not_in_room", "Create or join a room first.")
        return bad_token()


@dataclass(frozen=True)
class Call:
    change: Change
    caller: Caller
    own_seat: Seat | None

    @property
    def room(self) -> Room:
        return self.change.room

    @property
    def step(self) -> Step:
        return self.change.step

    @property
    def now(self) -> float:
        return self.change.step.now

    @property
    def seat(self) -> Seat:
        if not self.own_seat:
            raise self.caller.no_seat()
        return self.own_seat

    def require_host(self) -> Seat:
        guards.require_host(self.room, self.seat)
        return self.seat

    def seat_with_id(self, client_id: str) -> Seat:
        if client_id not in self.room.seats:
            raise invalid("client_id", "nobody in this room has that id")
        return self.room.seats[client_id]


def bad_token() -> RefusalError:
    return RefusalError("bad_token", "That token has no seat in this room. Join again.")
