"""Enough of a room to answer most `sync` commands without loading it.

Every open page sends one every few seconds, so on a busy server they far outnumber moves.
"""

from typing import NamedTuple, Self

from game.room.model import Room


class Glance(NamedTuple):
    versions: range  # a page that has any of these has missed nothing
    links: tuple[str | None, ...]  # the sockets whose `sync` would tell the room nothing new

    @classmethod
    def at(cls, room: Room) -> Self:
        listening = room.match and room.match.unheard_since_timeout
        known = () if listening else (seat.link for seat in room.seats.values() if seat.attentive)
        return cls(room.journal.current_versions, (*room.watchers, *known))
