"""Deleting for good, and the round that finds what is due to be deleted.

A deletion is first one small write, after which nothing shows what was deleted. Getting it out of
rooms, reports and files takes many more, so the desk notes that they are owed: if the server dies
halfway, the next round finishes them.
"""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial

from msgspec import DecodeError

from game.desk import classes, digests, filing, kept_reports, media, pin_resets, quotas
from game.desk.desk_store import (
    KIND,
    DeskStore,
    NewerDeskError,
    NoDeskError,
    OpenDesk,
    digest_part,
    owner,
    report_part,
)
from game.desk.history import Offload, add_up_ahead
from game.desk.model import DAY, NO_CLASS, Desk, Erasure, KeptReport
from game.learning.report import Report
from game.refusals import RefusalError
from game.room.desk_link import OpenRooms, RoomSummary

ROUND_SECONDS = 10 * 60
_CROWDED_ROUND_SECONDS = 60
_EMPTY_DESK_SECONDS = 400 * DAY
_SAVING_SECONDS = 60  # a desk hears of a room just before the room is saved

log = logging.getLogger(__name__)


class Housekeeper:
    def __init__(self, desk_store: DeskStore, rooms: OpenRooms, keep_days: int) -> None:
        self._desk_store, self._rooms, self.keep_days = desk_store, rooms, keep_days
        self._last_round: float | None = None
        self._unused: list[str] = []  # empty desks, the oldest last
        self._to_add_up: set[tuple[str, str]] = set()  # desks and classes

    def make_round_if_due(self, seconds: float = ROUND_SECONDS) -> None:
        if self._last_round is None or abs(self._desk_store.clock() - self._last_round) >= seconds:
            self._make_round()

    def note_change(self, desk_id: str, class_id: str) -> None:
        """A merge or a deletion, say, after which all the class's digests are out of date."""
        self._to_add_up.add((desk_id, class_id))

    def add_up_a_class(self, offload: Offload) -> None:
        if self._to_add_up:
            with suppress(RefusalError):
                add_up_ahead(self._desk_store, *self._to_add_up.pop(), offload)

    def make_way(self) -> None:
        """Make sure that there is room for one more desk. Empty ones give way, oldest first."""
        if self._desk_store.store.count(KIND) < quotas.MOST_DESKS:
            return
        if not self._unused:
            self.make_round_if_due(_CROWDED_ROUND_SECONDS)
        while self._unused:
            with suppress(NoDeskError, NewerDeskError):
                if self._delete_if_empty(self._desk_store.read(self._unused.pop())):
                    return
        raise quotas.server_full()

    def open_rooms(self, opened: OpenDesk, class_id: str | None = None) -> Iterator[RoomSummary]:
        """A desk's rooms; or a class's, with their reports."""
        for code in self._codes(opened.desk, class_id):
            room = self._rooms.summary(opened.id, code, with_report=class_id is not None)
            if room and class_id in (None, room.link.class_id or NO_CLASS):
                yield room

    def collect_reports(self, desk_id: str, class_id: str) -> set[str]:
        """File what a class's rooms have by now. Returns the ids of the matches that go on."""

        def file(report: Report, checksum: int | None, opened: OpenDesk) -> None:
            # If the room has delivered it meanwhile, this copy may be the older.
            if checksum == _checksum(opened, class_id, report.id):
                filing.deliver(opened, class_id, report)

        before, going_on = self._desk_store.read(desk_id), set()
        before.index(class_id)
        for room in self.open_rooms(before, class_id):
            if report := room.report:
                checksum = _checksum(before, class_id, report.id)
                self._desk_store.edit(desk_id, partial(file, report, checksum), within_limits=False)
                if room.phase not in ("lobby", "results"):
                    going_on.add(report.id)
        return going_on

    @contextmanager
    def followed_by_rooms(self, desk_id: str) -> Iterator[None]:
        """Open rooms then take up the renames, merges, PINs, decisions and marks of any class."""
        before = {code: kept.decisions for code, kept in self._reports_of_rooms(desk_id)}
        pins = pin_resets.in_use(self._desk_store.read(desk_id))
        yield
        for code in self._codes(self._desk_store.read(desk_id).desk, None):
            self._rooms.follow_roster(desk_id, code)
        pin_resets.sign_out(self._rooms, self._desk_store.read(desk_id), pins)
        for code, kept in self._reports_of_rooms(desk_id):
            # Every discard, in case an earlier try was cut short: its seat's work is not kept.
            owners = {
                client_id: decision.student_id
                for client_id, decision in kept.decisions.items()
                if not decision.student_id or decision != before.get(code, {}).get(client_id)
            }
            if owners:
                self._rooms.settle_sittings(desk_id, code, kept.report.id, owners)
            if kept.report.marking:
                self._rooms.take_marking(desk_id, code, kept.report.marking)

    def delete(self, desk_id: str, deletion: Callable[[OpenDesk], None]) -> None:
        """Delete classes or students, and return once they are out of the files."""
        self._desk_store.edit(desk_id, deletion, within_limits=False)
        self.finish_erasures(desk_id)

    def delete_desk(self, desk_id: str) -> None:
        def lock(opened: OpenDesk) -> None:
            opened.desk.keys = {}

        self._desk_store.edit(desk_id, lock)
        self._empty_out(self._desk_store.read(desk_id, even_deleted=True))

    def delete_expired(self, opened: OpenDesk) -> bool:
        """Whether anything had gone unused for too long. A class with a room open is in use."""
        had_old_reports = self._delete_old_reports(opened)
        if not self._expired(opened):
            return had_old_reports
        in_use = {room.link.class_id for room in self.open_rooms(opened)}

        def expire(opened: OpenDesk) -> None:
            for class_id in self._expired(opened) - in_use:
                classes.expire(opened, class_id)

        self.delete(opened.id, expire)
        return True

    def _delete_old_reports(self, opened: OpenDesk) -> bool:
        """Those with no class, each of which has days of its own."""
        oldest = opened.now - self.keep_days * DAY

        def expire(report_ids: Sequence[str], opened: OpenDesk) -> None:
            for report_id in report_ids:
                card = opened.index(NO_CLASS).reports.get(report_id)
                if card and card.filed_at < oldest:
                    filing.remove(opened, NO_CLASS, report_id)

        if opened.desk.unfiled_since is None or opened.desk.unfiled_since >= oldest:
            return False
        for batch in self._desk_store.in_pieces(list(opened.index(NO_CLASS).reports)):
            self._desk_store.edit(opened.id, partial(expire, batch))
        self._desk_store.store.scrub()
        return True

    def _expired(self, opened: OpenDesk) -> set[str]:
        cards = opened.desk.classes.items()
        return {id_ for id_, card in cards if classes.expires_at(card, self.keep_days) < opened.now}

    def _make_round(self) -> None:
        self._last_round = self._desk_store.clock()
        total_size, unused = 0, []
        for desk_id in self._desk_store.desk_ids():
            try:
                desk = self._tidy(desk_id)
            except (NoDeskError, NewerDeskError):
                continue
            except DecodeError:
                log.error("Desk %s is damaged, and has been left as it is.", desk_id)
                continue
            total_size += desk.size
            if desk.is_empty:
                unused.append((desk.used_at, desk_id))
        self._unused = [desk_id for _, desk_id in sorted(unused, reverse=True)]
        self._desk_store.quotas.total_size = total_size
        self._desk_store.quotas.forget_idle()

    def _tidy(self, desk_id: str) -> Desk:
        """Raises NoDeskError if nothing is left of it."""
        opened = self._desk_store.read(desk_id, even_deleted=True)
        if not opened.desk.keys:
            self._empty_out(opened)
        elif opened.now - opened.desk.used_at > _EMPTY_DESK_SECONDS:
            self._delete_if_empty(opened)
        self.finish_erasures(desk_id)
        self.delete_expired(opened)
        self._forget_closed_rooms(opened)
        for class_id, card in opened.desk.classes.items():
            if card.reports and not opened.read(digest_part(class_id, 0)):  # as after an upgrade
                self.note_change(desk_id, class_id)
        media.sweep(self._desk_store, desk_id)
        return self._desk_store.read(desk_id).desk

    def _forget_closed_rooms(self, opened: OpenDesk) -> None:
        still_open = {room.code for room in self.open_rooms(opened)}
        closed = opened.desk.rooms.keys() - still_open
        settled = opened.now - _SAVING_SECONDS

        def forget(opened: OpenDesk) -> None:
            rooms = opened.desk.rooms.items()
            opened.desk.rooms = {
                code: card for code, card in rooms if code not in closed or card.noted_at > settled
            }

        if closed:
            self._desk_store.edit(opened.id, forget)

    def finish_erasures(self, desk_id: str) -> None:
        opened = self._desk_store.read(desk_id)
        owed = opened.desk.erasures
        if not owed:
            return
        for erasure in owed:
            self._erase_from_rooms(opened, erasure)
        for class_id in dict.fromkeys(erasure.class_id for erasure in owed):
            erase = partial(_erase_from_parts, class_id)
            for prefix in (report_part(class_id, ""), digest_part(class_id, "")):
                for batch in self._desk_store.in_pieces(self._desk_store.parts(desk_id, prefix)):
                    self._desk_store.edit(desk_id, partial(erase, batch), within_limits=False)
        self._desk_store.store.scrub()

        def mark_done(opened: OpenDesk) -> None:
            opened.desk.erasures = [each for each in opened.desk.erasures if each not in owed]

        self._desk_store.edit(opened.id, mark_done)

    def _reports_of_rooms(self, desk_id: str) -> Iterator[tuple[str, KeptReport]]:
        """By the room's code, what the desk has of each one's match."""
        opened = self._desk_store.read(desk_id)
        for class_id in opened.desk.classes:
            for room in self.open_rooms(opened, class_id):
                if kept := room.report and filing.load(opened, class_id, room.report.id):
                    yield room.code, kept

    def _erase_from_rooms(self, opened: OpenDesk, erasure: Erasure) -> None:
        for room in self.open_rooms(opened):
            # From every room, since one may have been this class's before it was another's.
            for student_id in erasure.student_ids:
                self._rooms.forget_student(opened.id, room.code, student_id)
            if room.link.class_id == erasure.class_id and not erasure.student_ids:
                self._rooms.close(opened.id, room.code)

    def _empty_out(self, opened: OpenDesk) -> None:
        store, desk_key = self._desk_store.store, owner(opened.id)
        for code in self._codes(opened.desk, None):
            self._rooms.close(opened.id, code)
        for batch in self._desk_store.in_pieces(store.parts(desk_key)):
            records = store.load_changed(dict.fromkeys(batch, 0))
            seen = {key: record.revision for key, record in records.items() if record}
            store.save(seen, dict.fromkeys(seen))
            store.scrub()  # a whole desk's at once would hold up every room
        if store.delete(desk_key, opened.revision):
            self._desk_store.quotas.count_growth(opened.id, -opened.desk.size)
        store.scrub()

    def _delete_if_empty(self, opened: OpenDesk) -> bool:
        return opened.desk.is_empty and self._desk_store.store.delete(
            owner(opened.id), opened.revision
        )

    def _codes(self, desk: Desk, class_id: str | None) -> Iterator[str]:
        for code, card in list(desk.rooms.items()):
            if class_id in (None, card.class_id or NO_CLASS):
                yield code
                self._desk_store.pause()


def _checksum(opened: OpenDesk, class_id: str, report_id: str) -> int | None:
    card = opened.index(class_id).reports.get(report_id)
    return card.checksum if card else None


def _erase_from_parts(class_id: str, parts: Sequence[str], opened: OpenDesk) -> None:
    """Saving a report leaves out deleted students. Whatever cannot be saved again is deleted."""
    is_kept = class_id in opened.desk.classes
    for part in parts:
        is_a_report = is_kept and part.startswith(report_part(class_id, ""))
        if is_a_report and (kept := kept_reports.decode(opened.read(part))):
            filing.save(opened, class_id, kept)
        elif is_kept and not is_a_report:
            opened.write(part, digests.only_of(opened.register(class_id), opened.read(part)))
        else:
            opened.write(part, None)
