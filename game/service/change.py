"""One attempt to change a room, and who is told of it."""

from dataclasses import dataclass, field
from typing import Literal, Protocol

from game.payloads import Payload
from game.room.model import Room
from game.room.step import Step
from game.words.entries import Entry

Unseating = Literal["replaced", "kicked", "deleted"]


@dataclass
class Change:
    """A private copy of a room. What is noted here takes effect only once the room is stored."""

    room: Room
    step: Step
    payloads: list[Payload] = field(default_factory=list)
    reply: dict[str, object] = field(default_factory=dict)
    reply_with_state: bool = False
    words: list[Entry] | None = None  # a new list of the room's own
    admitted: str | None = None  # a socket that starts getting updates
    dismissed: dict[str, Unseating | None] = field(default_factory=dict)  # those that stop
    deleted: bool = False

    def delete_room(self) -> None:
        self.deleted = True
        links = [*self.room.watchers, *(seat.link for seat in self.room.seats.values())]
        self.dismissed |= {link: "deleted" for link in links if link and link not in self.dismissed}


class Audience(Protocol):
    """The sockets, as the service sees them. A link names one socket of one process."""

    def send(self, code: str, event: str, data: object) -> None: ...

    def admit(self, link: str, code: str) -> None: ...

    def dismiss(self, link: str, code: str, reason: Unseating | None) -> None: ...

    def disconnect_all(self) -> None: ...


def make_link(node: str, sid: str) -> str:
    return f"{node}:{sid}"


def split_link(link: str) -> tuple[str, str]:
    node, _, sid = link.partition(":")
    return node, sid
