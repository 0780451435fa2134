"""What a room asks its class about who a student is."""

from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple, Protocol

from game.learning.support import Support
from game.room.desk_link import DeskLink


class Proof(NamedTuple):
    """What comes with a name."""

    request: str  # the hash of this join, which is the same if it is repeated
    device: str | None = None  # the hash of the browser's cookie
    pin: str | None = None
    beside: tuple[str, ...] = ()  # the names of those who are known to be other people


class Identity(NamedTuple):
    """Whom a name means in a class."""

    student_id: str | None  # None for a name that is new to it
    name: str  # as the class has it
    known_by: Literal["proof", "name", "unclaimed name"] = "name"


class Admissions(Protocol):
    """Like all that a room asks of a desk, these are safe to repeat, and the class may be gone."""

    def identify(self, link: DeskLink, name: str, proof: Proof) -> Identity | None:
        """Refuse a wrong PIN, a name that fits several, or one that a closed roster lacks.

        A right PIN signs the browser in.
        """

    def claim(self, link: DeskLink, member: Identity, proof: Proof) -> Identity:
        """Give an unclaimed name to this request, unless another has had it since."""

    def sign_in(self, link: DeskLink, student_id: str, device: str) -> None:
        """A seat that is signed in has come back on another browser."""

    def sign_out(self, link: DeskLink, student_id: str, device: str) -> None: ...

    def signed_in_on(self, link: DeskLink, device: str) -> list[Identity]: ...

    def pins(self, link: DeskLink, student_ids: Collection[str]) -> dict[str, str]: ...

    def adopt_pins(self, link: DeskLink, pins: Mapping[str, str]) -> None:
        """These students were given PINs by a room, which from now on work in the whole class."""

    def members(self, link: DeskLink, student_ids: Collection[str]) -> dict[str, Identity]:
        """Who these are now, after any renames and merges."""

    def is_young(self, link: DeskLink) -> bool: ...

    def enrolled(self, link: DeskLink) -> list[Identity]:
        """The roster, in the order of its names."""

    def support(self, link: DeskLink, student_id: str) -> Support: ...

    def is_enrolled(self, link: DeskLink, student_id: str) -> bool:
        """Whether they are on the roster, and not merely a newcomer who has yet to play."""

    def drop_newcomer(self, link: DeskLink, student_id: str) -> None: ...

    def correct(self, link: DeskLink, seated: "Seated", name: str) -> Identity | None:
        """The instructor says that this is the seat's name. It may be another student's."""

    def refile(self, link: DeskLink, report_id: str, sitting_id: str, student_id: str) -> None:
        """The sitting is this student's, whatever the desk has been told before."""

    def refile_earlier(
        self, link: DeskLink, seated: "Seated", member: Identity, match_ids: Collection[str]
    ) -> None:
        """The seat, as it was, has turned out to be this student. So was its work in these."""

    def disown(self, link: DeskLink, seated: "Seated") -> None:
        """The seat was not that student: sign its browser out, and reset a PIN that it got."""

    def rooms(self, link: DeskLink) -> list[str]:
        """The codes of the class's rooms."""


class PinReset(NamedTuple):
    """A student whose seats are to be signed out, once the room that found this is unlocked."""

    desk_id: str
    student_id: str
    codes: list[str]


class Seated(NamedTuple):
    """What a room knows of who is in a seat."""

    client_id: str
    student_id: str | None
    signed_in: bool
    claimed: bool
    newcomer: bool
    device: str | None
