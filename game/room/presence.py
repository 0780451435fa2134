"""Who is here: connections, going away and coming back, and who is host."""

import math

from game.payloads import Payload, notice
from game.room.model import Room, Seat

HTTP_LEASE_SECONDS = 60
HOST_GRACE_SECONDS = 30


def connect(room: Room, seat: Seat, link: str | None, now: float) -> list[Payload]:
    """Give the seat to a socket, or with no `link`, to whoever polls for it over HTTP."""
    payloads = disconnect(room, link, now) if link and seat.link != link else []
    seat.link, seat.attentive = link, False
    seat.lease_until = None if link else now
    return payloads + (_arrive(seat) if link else renew_lease(seat, now))


def renew_lease(seat: Seat, now: float) -> list[Payload]:
    if seat.lease_until is None:
        return []
    # Whole seconds, so that a burst of requests is one write.
    seat.lease_until = float(math.ceil(now + HTTP_LEASE_SECONDS))
    return _arrive(seat)


def disconnect(room: Room, link: str, now: float) -> list[Payload]:
    """A socket has gone. If another has taken its seat since, nothing changes."""
    if link in room.watchers:
        room.watchers.remove(link)
    seat = room.seat_at(link)
    return _go_away(room, seat, now) if seat else []


def settle(room: Room, now: float) -> list[Payload]:
    payloads = []
    for seat in _on_lease(room):
        if now >= (seat.lease_until or 0):
            payloads += _go_away(room, seat, now)
    due = _handover_due(room)
    if due is not None and now >= due:
        heir = next(seat for seat in room.humans if seat.connected)
        room.host = heir.id
        payloads.append(notice("host", f"{heir.name} is now the host", heir.id))
    return payloads


def deadlines(room: Room) -> list[float | None]:
    return [_handover_due(room), *(seat.lease_until for seat in _on_lease(room))]


def _on_lease(room: Room) -> list[Seat]:
    return [seat for seat in room.seats.values() if seat.lease_until is not None and seat.connected]


def _handover_due(room: Room) -> float | None:
    host = room.seats.get(room.host or "")
    if room.class_room or (host and host.connected):
        return None
    if not any(seat.connected for seat in room.humans):
        return None
    return (host.away_since or 0) + HOST_GRACE_SECONDS if host else 0


def _arrive(seat: Seat) -> list[Payload]:
    if seat.connected:
        return []
    seat.away_since = None
    return [notice("back", f"{seat.name} is back", seat.id)]


def _go_away(room: Room, seat: Seat, now: float) -> list[Payload]:
    seat.link, seat.away_since = None, now
    if room.waiting:
        seat.ready = False
    return [notice("away", f"{seat.name} is away", seat.id)]
