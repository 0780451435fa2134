"""What a command comes to, and the sockets that hear of it."""

from typing import Any, Literal, Protocol

from msgspec import Struct

from game.room.admissions import PinReset
from game.room.people import Viewer

Unseating = Literal["replaced", "kicked", "deleted", "cleared", "signed_out"]


class Effects(Struct):
    """All of it takes effect only once the change is stored."""

    reply: dict[str, Any] = {}
    viewer: Viewer = None  # whom the reply is for
    shows: Literal["nothing", "state", "history"] = "nothing"  # with history comes the state
    since: int | None = None  # also show the payloads after this version
    entered: str | None = None  # the code of a room that the sender is now in
    has_left: bool = False
    subscribed: str | None = None  # a socket that starts getting updates
    dismissed: dict[str, Unseating | None] = {}  # those that stop
    pin_resets: list[PinReset] = []
    deletes_room: bool = False
    is_answer: bool = False  # to a question, which changes nothing unless it opens the room


class Audience(Protocol):
    """The sockets, as the service sees them. A link names one socket of one process."""

    def send(self, to: str | list[str], event: str, data: object) -> None:
        """To everyone in the room with this code, or to these links."""

    def subscribe(self, link: str, code: str) -> None: ...

    def dismiss(self, link: str, code: str, reason: Unseating | None) -> None: ...

    def disconnect_all(self) -> None: ...


def make_link(node: str, sid: str) -> str:
    return f"{node}:{sid}"


def split_link(link: str) -> tuple[str, str]:
    node, _, sid = link.partition(":")
    return node, sid
