"""Who sent a command."""

from msgspec import Struct

from game.phrases import phrase
from game.refusals import RefusalError, invalid
from game.room import access
from game.room.model import Room
from game.room.people import Seat, Viewer


class Caller(Struct, frozen=True):
    """What the transport knows."""

    address: str
    identity: str  # what the rate limit counts by: the seat or the connection
    code: str | None  # the room that a socket is in, or that a URL names
    link: str | None = None  # set for a socket
    token: str | None = None  # set for HTTP, if the request bears one
    key: str | None = None  # from a join link
    device: str | None = None  # set for a socket: the hash of its browser's cookie
    last_seat: str = ""  # where a socket was last found, which saves looking through 200

    def seat_in(self, room: Room) -> Seat | None:
        if self.link:
            seat = room.seats.get(self.last_seat)
            return seat if seat and seat.link == self.link else room.seat_at(self.link)
        return access.seat_of(room, self.token) if self.token else None

    def no_seat(self) -> RefusalError:
        if self.link:
            return RefusalError("not_in_room", phrase("Create or join a room first."))
        return access.bad_token()


class Sender(Struct, frozen=True):
    """A caller, as one room knows them."""

    caller: Caller
    room: Room
    viewer: Viewer

    @property
    def seat(self) -> Seat:
        if not isinstance(self.viewer, Seat):
            raise self.caller.no_seat()
        return self.viewer

    def as_host(self) -> Seat:
        access.require_host(self.room, self.seat)
        return self.seat

    def seat_with_id(self, client_id: str, field: str = "client_id") -> Seat:
        if client_id not in self.room.seats:
            raise invalid(field, phrase("Nobody in this room has that id."))
        return self.room.seats[client_id]
