"""The desks as rooms see them: `Desks` of room/desk_link.py."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any

from game.desk import classes, filing, gradebook, lists, sittings
from game.desk.admissions import ClassAdmissions
from game.desk.desk_store import DeskStore, NoDeskError, OpenDesk
from game.desk.history import ClassHistory, Sittings, history_in
from game.desk.model import MOST_ROOMS, NO_CLASS, RoomCard, over_limit
from game.learning.attempts import History
from game.learning.report import Report
from game.phrases import phrase
from game.refusals import RefusalError
from game.room.desk_link import DeskLink, KeptList
from game.rules.setting import Settings


class DesksForRooms:
    def __init__(self, desk_store: DeskStore) -> None:
        self._desk_store, self.admissions = desk_store, ClassAdmissions(desk_store)
        # A race asks the same for each of its students in turn.
        self._last_read: tuple[object, dict[str, Sittings]] = None, {}

    def link(self, key: str, class_id: str | None) -> DeskLink:
        opened = self._desk_store.unlock(key)
        class_name = None if class_id is None else opened.class_card(class_id).name
        return DeskLink(opened.id, class_id, class_name)

    def require_password(self, password: str | None, address: str) -> None:
        self._desk_store.quotas.require_password(password, address)

    def kept_list(self, link: DeskLink, list_id: str) -> KeptList:
        return lists.to_play(self._desk_store.read(link.desk_id), list_id)

    def last_settings(self, link: DeskLink) -> dict[str, Settings]:
        with suppress(NoDeskError):
            desk = self._desk_store.read(link.desk_id).desk
            latest = {desk.settings["mode"]: desk.settings} if "mode" in desk.settings else {}
            return {k: each for k, each in desk.other_settings.items() if k not in latest} | latest
        return {}

    def note_room(self, link: DeskLink, code: str, settings: Settings | None) -> None:
        def note(opened: OpenDesk) -> None:
            desk = opened.desk
            if code not in desk.rooms and len(desk.rooms) >= MOST_ROOMS:
                why = phrase("A desk has at most {limit} rooms open.", limit=MOST_ROOMS)
                raise over_limit(why)
            desk.rooms[code], desk.used_at = RoomCard(link.class_id, opened.now), opened.now
            if settings is not None:
                if "mode" in desk.settings:
                    desk.other_settings[desk.settings["mode"]] = desk.settings
                desk.settings = settings
            if link.class_id in desk.classes:
                classes.use(opened, link.class_id)
            if settings is not None and link.class_id in (None, *desk.classes):
                # A report is never refused, so a full desk says so before the match is played.
                filing.require_space(opened, link.class_id or NO_CLASS)
                self._desk_store.require_space(opened, 0)

        with suppress(NoDeskError):
            self._desk_store.edit(link.desk_id, note)

    def history(
        self, link: DeskLink, student_id: str, items: Collection[str], *, but_for: str
    ) -> History:
        try:
            opened = self._desk_store.read(link.desk_id)
        except NoDeskError:
            return History()
        if link.class_id not in opened.desk.classes:
            return History()
        wanted, (last_asked, found) = set(items), self._last_read
        asked = opened.id, opened.revision, link.class_id, wanted, but_for
        if asked != last_asked:
            history = ClassHistory(self._desk_store, opened, link.class_id)
            found = history.sittings_with(wanted, but_for=but_for)
            self._last_read = asked, found
        return history_in(found.get(student_id, []), wanted)

    def kept_test(self, link: DeskLink, test_id: str) -> Report:
        opened = self._desk_store.read(link.desk_id)
        return gradebook.whole_test(opened, link.class_id or NO_CLASS, test_id)

    def marks_of(self, link: DeskLink, student_id: str) -> list[dict[str, Any]]:
        with suppress(NoDeskError):
            opened = self._desk_store.read(link.desk_id)
            if link.class_id in opened.desk.classes:
                history = ClassHistory(self._desk_store, opened, link.class_id)
                return gradebook.released_to(history, student_id)
        return []

    def deliver(self, link: DeskLink, report: Report) -> None:
        def file(opened: OpenDesk) -> None:
            filing.deliver(opened, link.class_id or NO_CLASS, report)

        with suppress(NoDeskError):
            self._desk_store.edit(link.desk_id, file, within_limits=False)

    def discard(self, link: DeskLink, report_id: str, sitting_id: str) -> None:
        def discard(opened: OpenDesk) -> None:
            if home := filing.home_of(opened, link.class_id or NO_CLASS, report_id):
                with suppress(RefusalError):  # the seat may have done no work
                    sittings.discard(opened, home, report_id, sitting_id)

        with suppress(NoDeskError):
            self._desk_store.edit(link.desk_id, discard, within_limits=False)
