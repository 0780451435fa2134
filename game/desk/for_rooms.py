"""The desks as rooms see them: `Desks` of room/desk_link.py."""

from collections.abc import Collection
from contextlib import suppress

from game.desk import classes, lists, roster, sheets
from game.desk.desk_store import DeskStore, NoDeskError, OpenDesk, sheet_part
from game.desk.model import MOST_ROOMS, RoomCard, over_limit
from game.learning.attempts import History
from game.learning.report import Report
from game.phrases import phrase
from game.refusals import RefusalError
from game.room.desk_link import DeskLink, Enrolment, KeptList
from game.rules.setting import Settings


class DesksForRooms:
    def __init__(self, desk_store: DeskStore) -> None:
        self._desk_store = desk_store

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
                register = classes.use(opened, link.class_id)
                if settings is not None:
                    # A report is never refused, so a full desk says so before the match is played.
                    classes.require_space_for_report(register)
                    self._desk_store.require_space(opened, 0)

        with suppress(NoDeskError):
            self._desk_store.edit(link.desk_id, note)

    def enrol(self, link: DeskLink, name: str) -> Enrolment | None:
        def enrol(opened: OpenDesk) -> Enrolment | None:
            if link.class_id not in opened.desk.classes:
                return None
            register = classes.use(opened, link.class_id)
            student_id = roster.find(register, name)
            if student_id is None and opened.class_card(link.class_id).roster_only:
                why = phrase("That name is not in this class. Type it as your teacher has it.")
                raise RefusalError("not_allowed", why, "name")
            student_id = student_id or roster.add(register, name)
            return Enrolment(student_id, register.students[student_id].name)

        with suppress(NoDeskError):
            return self._desk_store.edit(link.desk_id, enrol)
        return None

    def history(
        self, link: DeskLink, student_id: str, items: Collection[str], *, but_for: str
    ) -> History:
        try:
            opened = self._desk_store.read(link.desk_id)
        except NoDeskError:
            return History()
        if link.class_id not in opened.desk.classes:
            return History()
        register = opened.register(link.class_id)
        if not (current_id := roster.current_ids(register).get(student_id)):
            return History()
        parts = [sheet_part(link.class_id, report_id) for report_id in register.reports]
        stored = self._desk_store.read_parts(opened.id, parts)
        found = []
        for (report_id, card), data in zip(register.reports.items(), stored, strict=True):
            if data and report_id != but_for:
                sheet = sheets.decode_sheet(data)
                if row := sheets.row_of(sheet.rows, current_id, register.students[current_id]):
                    found += sheets.attempts_in(row, sheet.words, card.at)
        return History([each for each in found if each.item in items])

    def deliver(self, link: DeskLink, report: Report) -> None:
        card, sheet = sheets.pack(report)

        def file(opened: OpenDesk) -> None:
            if link.class_id in opened.desk.classes:
                classes.file_report(opened, link.class_id, report.id, card, sheet)

        with suppress(NoDeskError):
            self._desk_store.edit(link.desk_id, file, within_limits=False)
