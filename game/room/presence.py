"""Who is here: connections, going away and coming back, and who is host."""

import math

from game.payloads import notice
from game.phrases import phrase, player
from game.room.change import Change
from game.room.model import Room
from game.room.people import Seat

HTTP_LEASE_SECONDS = 60
HOST_GRACE_SECONDS = 30
# How long a start or an end waits for someone who has dropped, and for a page that is reloading.
DROP_GRACE_SECONDS = 2
RELOAD_GRACE_SECONDS = 10


def connect(change: Change, seat: Seat, link: str | None) -> None:
    """Give the seat to a socket, or with no `link`, to whoever polls for it over HTTP."""
    if link and seat.link != link:
        disconnect(change, link)
    seat.link = link
    seat.lease_until = None if link else _lease_from(change.now)
    _arrive(change, seat)


def renew_lease(change: Change, seat: Seat) -> None:
    until = _lease_from(change.now)
    if seat.lease_until not in (None, until):
        seat.lease_until, change.room_is_open = until, True
        _arrive(change, seat)


def hear_from(change: Change, seat: Seat, *, keeps_room: bool) -> None:
    """A seat has sent more than a question. With no board in play, that is the room's affair."""
    board = change.own_board(seat)
    change.room_is_open |= not board or board.over
    # Only players count: an instructor at the server itself outlasts any Wi-Fi.
    if board and board.unheard_since_timeout and board.side_of(seat.id):
        board.unheard_since_timeout = False
    if keeps_room:
        (board if board and not change.room_is_open else change.room).active_at = change.now


def disconnect(change: Change, link: str) -> None:
    """A socket has gone. If another has taken its seat since, nothing changes."""
    change.room.watchers.pop(link, None)
    if seat := change.room.seat_at(link):
        _go_away(change, seat)


def expect_reload(change: Change, seat: Seat) -> None:
    """The page's word may arrive before its socket closes, or after."""
    seat.reloading, seat.awaited_until = True, change.now + RELOAD_GRACE_SECONDS
    if not seat.connected:
        change.refresh()  # it counts towards the sides that a match needs


def is_awaited(seat: Seat) -> bool:
    """Away, but so briefly that it may be only a reload."""
    return not seat.connected and seat.awaited_until is not None


def settle(change: Change) -> None:
    room, now = change.room, change.now
    for seat in room.seats.values():
        if seat.connected and seat.lease_until is not None and now >= seat.lease_until:
            _go_away(change, seat)
            seat.awaited_until = None  # it has had a minute already
        if seat.awaited_until is not None and now >= seat.awaited_until:
            if seat.reloading and not seat.connected:
                change.refresh()
            seat.awaited_until, seat.reloading = None, False
    due = _handover_due(room)
    if due is not None and now >= due:
        heir = next(seat for seat in room.humans if seat.connected)
        room.host = heir.id
        change.tell(
            notice("host", phrase("{player} is now the host", player=player(heir.id)), heir.id)
        )


def deadlines(room: Room) -> list[float | None]:
    seats = room.seats.values()
    leases = (seat.lease_until for seat in seats if seat.away_since is None)
    return [_handover_due(room), *leases, *(seat.awaited_until for seat in seats)]


def _lease_from(now: float) -> float:
    # Whole seconds, so that a burst of requests is one write.
    return float(math.ceil(now + HTTP_LEASE_SECONDS))


def _handover_due(room: Room) -> float | None:
    host = room.seats.get(room.host or "")
    if room.class_room or (host and host.connected):
        return None
    if not any(seat.connected for seat in room.humans):
        return None
    return (host.away_since or 0) + HOST_GRACE_SECONDS if host else 0


def _arrive(change: Change, seat: Seat) -> None:
    seat.left_by, seat.awaited_until, seat.reloading = None, None, False
    if not seat.connected:
        seat.away_since = None
        change.tell(notice("back", phrase("{player} is back", player=player(seat.id)), seat.id))


def _go_away(change: Change, seat: Seat) -> None:
    seat.link, seat.left_by, seat.away_since = None, seat.link, change.now
    seat.awaited_until = max(seat.awaited_until or 0, change.now + DROP_GRACE_SECONDS)
    if change.room.waiting:
        seat.ready = False
    change.tell(notice("away", phrase("{player} is away", player=player(seat.id)), seat.id))
