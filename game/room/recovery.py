"""Putting a room right after the server was stopped, slept, or had its clock changed."""

from collections.abc import Callable

from game.payloads import Payload, notice
from game.room import loading, lobby, pauses, presence
from game.room.model import Room


def latest_moment(room: Room) -> float:
    """If this is in the future, the clock has been set back."""
    running = room.match or room.loading
    return max(room.active_at, room.waiting_since, running.since if running else 0)


def restart_clocks(room: Room, now: float) -> None:
    """The turn, break or load starts again in full: the server's trouble costs no player time."""
    room.active_at, room.waiting_since = min(room.active_at, now), min(room.waiting_since, now)
    for seat in room.humans:
        seat.away_since = seat.away_since and min(seat.away_since, now)
        longest_lease = now + presence.HTTP_LEASE_SECONDS + 1
        seat.lease_until = seat.lease_until and min(seat.lease_until, longest_lease)
    if room.loading:
        loading.restart_clock(room.loading, now)
    if room.match:
        if pause := room.match.pause:
            pause.since, pause.resume_at = now, None
        pauses.restart_clock(room.match, now)
    # Pages have to be told, or they would go on showing that time is up.
    room.journal.record([], now, economise=False)


def lose_links(room: Room, is_lost: Callable[[str], bool], now: float) -> list[Payload]:
    """Sockets have gone with their server process, through no fault of the players."""
    links = [*room.watchers, *(seat.link for seat in room.seats.values() if seat.link)]
    lost = [link for link in links if is_lost(link)]
    payloads = [payload for link in lost for payload in presence.disconnect(room, link, now)]
    if payloads and room.loading:
        lobby.reopen(room, now)
        payloads.append(notice("reset", "The server restarted while the match was loading"))
    match = room.match
    if payloads and match and not any(seat.connected for seat in pauses.audience(room, match)):
        pauses.restart_clock(match, now)
    return payloads
