"""Putting a room right after the server was stopped, slept, or had its clock changed."""

from collections.abc import Callable

from game.payloads import notice
from game.phrases import phrase
from game.room import loading, lobby, presence
from game.room.change import Change
from game.room.mode import running

RETURN_GRACE_SECONDS = 15  # for the pages of a server that has gone to find the next one


def latest_moment(change: Change) -> float:
    """Of the room and its open boards. If this is in the future, the clock has been set back."""
    room = change.room
    moments = [room.active_at, room.waiting_since, room.loading.since if room.loading else 0]
    for board in change.open_boards.values():
        moments += (board.since if room.running and not board.over else 0, board.active_at)
    return max(moments)


def restart_clocks(change: Change, *, sockets_survived: bool) -> None:
    """The turn, break or load starts again in full: the server's trouble costs no player time."""
    room, now = change.room, change.now
    change.refresh()  # pages have to be told, or they would go on showing that time is up
    if mode := running(room):
        mode.restart_clocks(change)
    if room.loading:
        loading.restart_clock(room.loading, now)
    # Those who are connected still have not been idle for a day: it is the clock that has leapt.
    in_use = sockets_survived and any(seat.connected for seat in room.humans)
    room.active_at = now if in_use else min(room.active_at, now)
    room.waiting_since = min(room.waiting_since, now)
    for board in change.boards():
        board.active_at = min(board.active_at, now)
    for seat in room.humans:
        seat.away_since = seat.away_since and min(seat.away_since, now)
        seat.lease_until = seat.lease_until and min(
            seat.lease_until, now + presence.HTTP_LEASE_SECONDS + 1
        )
        seat.awaited_until = seat.awaited_until and min(
            seat.awaited_until, now + RETURN_GRACE_SECONDS
        )
    if match := room.match:
        match.deliver_at = match.deliver_at and min(match.deliver_at, now)
        match.standings_at = match.standings_at and min(match.standings_at, now)
    change.urgent = change.has_recovered = True


def lose_links(change: Change, is_lost: Callable[[str], bool]) -> None:
    """Sockets have gone with their server process, through no fault of the players."""
    room = change.room
    lost = [seat for seat in room.seats.values() if seat.link and is_lost(seat.link)]
    for link in filter(is_lost, room.viewers):
        presence.disconnect(change, link)
    for seat in lost:
        seat.awaited_until = change.now + RETURN_GRACE_SECONDS
    if lost and room.loading:
        lobby.reopen(change)
        change.tell(notice("reset", phrase("The server restarted while the match was loading")))
    for board in change.boards() if lost and room.running else ():
        people = (room.seats[each] for each in board.members if each in room.seats)
        if not any(seat.connected and not seat.bot for seat in people):
            board.since = board.clock(change.now)  # the turn starts again when they are back
