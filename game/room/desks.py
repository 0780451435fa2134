"""What a room asks of the instructors' desks."""

from collections.abc import Collection
from typing import Any, Protocol

from game.learning.attempts import History
from game.learning.report import Report
from game.room.admissions import Admissions
from game.room.desk_link import DeskLink, KeptList
from game.rules.setting import Settings


class Desks(Protocol):
    """These are called under the room's lock, and again if the room's change is retried. So each
    must be safe to repeat, and must not call `OpenRooms`. A desk or class that has been deleted
    is no error, except in `link` and `kept_list`.
    """

    @property
    def admissions(self) -> Admissions: ...

    def link(self, key: str, class_id: str | None) -> DeskLink:
        """Refuse a wrong key, or a class that is not this desk's."""

    def require_password(self, password: str | None, address: str) -> None:
        """Refuse a class room with no desk, if the server has a password and this is not it."""

    def kept_list(self, link: DeskLink, list_id: str) -> KeptList: ...

    def last_settings(self, link: DeskLink) -> dict[str, Settings]:
        """By mode, those that each was last played with. The latest is last."""

    def note_room(self, link: DeskLink, code: str, settings: Settings | None) -> None:
        """The desk has this room. With `settings`, a match is starting there."""

    def history(
        self, link: DeskLink, student_id: str, items: Collection[str], *, but_for: str
    ) -> History:
        """A student's dealings with these items, in every report delivered but that one."""

    def kept_test(self, link: DeskLink, test_id: str) -> Report:
        """One of the class's, with a sitting for each student. Refuse any other id."""

    def marks_of(self, link: DeskLink, student_id: str) -> list[dict[str, Any]]:
        """Their latest that have been released."""

    def deliver(self, link: DeskLink, report: Report) -> None:
        """Keep a report, in place of any with the same id."""

    def discard(self, link: DeskLink, report_id: str, sitting_id: str) -> None:
        """For good, wherever the report is by now. There may be no such sitting."""
