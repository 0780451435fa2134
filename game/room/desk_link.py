"""What rooms and instructors' desks know of each other."""

from typing import NamedTuple, Protocol

from msgspec import Struct

from game.learning.marking import Marking
from game.learning.report import Report
from game.rules.setting import Settings
from game.words.entries import Entry
from game.words.languages import AUTO

LIST_SETTINGS = ("language", "accents", "articles")  # a list's own, which no other list inherits


class DeskLink(Struct, omit_defaults=True):
    """Whose room this is. It never holds the desk's key."""

    desk_id: str
    class_id: str | None = None
    class_name: str | None = None


class KeptList(NamedTuple):
    title: str
    language: str | None
    words: list[Entry]
    accents: str
    articles: str

    @property
    def settings(self) -> Settings:
        own = (self.language or AUTO, self.accents, self.articles)
        return dict(zip(LIST_SETTINGS, own, strict=True))


class RoomSummary(NamedTuple):
    code: str
    link: DeskLink
    phase: str
    mode: str
    game: str
    title: str | None
    players: int
    closes_at: float | None
    report: Report | None  # of the current or last match, which may have been delivered already


class OpenRooms(Protocol):
    """What a desk asks of its rooms. A room that has gone, or is another desk's, gives None."""

    def summary(self, desk_id: str, code: str, *, with_report: bool) -> RoomSummary | None: ...

    def new_host_token(self, desk_id: str, code: str) -> str | None:
        """One more token for the host's seat."""

    def forget_student(self, desk_id: str, code: str, student_id: str) -> None:
        """Remove their seat, name and attempts."""

    def follow_list(self, desk_id: str, code: str, list_id: str, kept: KeptList) -> None:
        """This list has been edited. A room that has another one is left as it is."""

    def follow_roster(self, desk_id: str, code: str) -> None:
        """Students have been renamed or merged."""

    def sign_out(self, desk_id: str, code: str, student_id: str, *, spare_vouched: bool) -> None:
        """Their PIN has been reset, so whoever holds their seat must prove themselves again."""

    def settle_sittings(
        self, desk_id: str, code: str, report_id: str, owners: dict[str, str | None]
    ) -> None:
        """The instructor has said whose work these seats' is, or with None, to discard it."""

    def take_marking(self, desk_id: str, code: str, marking: Marking) -> None:
        """A test has been marked on the desk. A room that has another match is left as it is."""

    def close(self, desk_id: str, code: str) -> None:
        """Delete the room, and deliver nothing."""
