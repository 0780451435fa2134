"""Sockets that follow a room without a seat, such as the projector's."""

from game.phrases import phrase
from game.refusals import RefusalError
from game.room import access, presence
from game.room.change import Change
from game.room.model import Room
from game.room.people import Watcher

MOST_WATCHERS = 50
MOST_FOR_THE_HOST = 10  # on top of those
_PASSES_KEPT = 2 * MOST_WATCHERS


def add(change: Change, link: str, token: str | None) -> str:
    """Let a socket watch, and give the token that will let it back through a closed door."""
    room = change.room
    seat = access.seat_of(room, token) if token else None
    watcher = Watcher(for_host=seat is not None and seat.id == room.host)
    if not token or not access.opens_door(room, token):
        if token is not None and not room.door_open:
            raise access.bad_token()
        access.require_open_door(room)
        token = _issue_pass(room, link)
    others = [each for at, each in room.watchers.items() if at != link and not each.for_host]
    if not watcher.for_host and len(others) >= MOST_WATCHERS:
        why = phrase("A room holds at most {most} watchers.", most=MOST_WATCHERS)
        raise RefusalError("room_full", why)
    presence.disconnect(change, link)
    watcher.pass_hash = None if seat else access.digest(token)
    room.watchers[link] = watcher
    return token


def displace_surplus(room: Room) -> list[str]:
    """The host's newest screen always gets in, if need be in place of their oldest."""
    surplus = [link for link, each in room.watchers.items() if each.for_host][:-MOST_FOR_THE_HOST]
    return _remove(room, surplus)


def clear(room: Room) -> list[str]:
    room.pass_hashes = []
    return _remove(room, [link for link, each in room.watchers.items() if not each.for_host])


def _remove(room: Room, links: list[str]) -> list[str]:
    for link in links:
        del room.watchers[link]
    return links


def _issue_pass(room: Room, link: str) -> str:
    """A socket's new pass replaces its last, and none that is in use is ever pushed out."""
    token, earlier = access.new_token(), room.watchers.get(link)
    in_use = {each.pass_hash for each in room.watchers.values() if each is not earlier}
    kept = [h for h in room.pass_hashes if h in in_use or not earlier or h != earlier.pass_hash]
    kept.sort(key=lambda each: each in in_use)
    room.pass_hashes = [*kept, access.digest(token)][-_PASSES_KEPT:]
    return token
