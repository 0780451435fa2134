"""Exporting a desk, and importing one into another.

An import is a union: files in any order, any number of times, give the same desk.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import IO

from game.desk import (
    classes,
    desk_file,
    filing,
    kept_reports,
    list_versions,
    lists,
    media,
    roster,
    roster_union,
)
from game.desk.desk_file import (
    ClassLine,
    Heading,
    Line,
    ListLine,
    MediaLine,
    RemovalsLine,
    ReportLine,
)
from game.desk.desk_store import DeskStore, OpenDesk, list_part, report_part
from game.desk.history import Offload, add_up_ahead
from game.desk.housekeeper import Housekeeper
from game.desk.model import (
    LARGEST_DESK,
    MOST_REPORTS,
    MOST_ROOMS,
    MOST_STUDENTS,
    NO_CLASS,
    Erasure,
    KeptReport,
    ListCard,
    over_limit,
)
from game.phrases import phrase
from game.refusals import RefusalError
from game.storage import format

# Results are never refused, so a desk may be a little past its limits. Its file must still import.
_LARGEST_DESK = LARGEST_DESK * 11 // 10
_MOST_REPORTS = MOST_REPORTS + MOST_ROOMS
_MOST_STUDENTS = 2 * MOST_STUDENTS
_LINES_AT_ONCE = 3
_OUTCOMES = ("lists", "classes", "reports", "deleted", "left_out")

Outcome = tuple[str, str]  # one of _OUTCOMES, and what it befell


@dataclass(frozen=True)
class Transfer:
    desk_store: DeskStore
    housekeeper: Housekeeper
    offload: Offload

    def export(self, desk_id: str) -> Iterator[bytes]:
        """With neither the key nor the share links, and with the reports of open rooms."""
        writer = desk_file.Writer()
        for line in self._lines(desk_id):
            if packed := self.offload(partial(writer.write, line)):
                yield packed
        yield writer.close()

    def import_file(self, desk_id: str, file: IO[bytes]) -> dict[str, int]:
        """Rehearsed first, so that a file which is damaged or does not fit changes nothing.

        Should the server die during the real thing, importing the file again completes it.
        """
        self.housekeeper.finish_erasures(desk_id)
        rehearsal = self.desk_store.read(desk_id)
        for lines in self._read(file):
            _take_in_all(lines, rehearsal)
            rehearsal.drop_writes()
        if (growth := rehearsal.settle()) > 0:
            self.desk_store.require_space(rehearsal, growth, _LARGEST_DESK)
        outcomes: set[Outcome] = set()
        with self.housekeeper.followed_by_rooms(desk_id):
            for lines in self._read(file):
                take_in = partial(_take_in_all, lines)
                outcomes |= self.desk_store.edit(desk_id, take_in, within_limits=False)
            self.housekeeper.finish_erasures(desk_id)
        for class_id in self.desk_store.read(desk_id).desk.classes:
            add_up_ahead(self.desk_store, desk_id, class_id, self.offload)
        return {name: sum(kind == name for kind, _ in outcomes) for name in _OUTCOMES}

    def _read(self, file: IO[bytes]) -> Iterator[list[Line]]:
        lines = desk_file.read(file)
        while some := self.offload(lambda: list(islice(lines, _LINES_AT_ONCE))):
            yield some

    def _lines(self, desk_id: str) -> Iterator[Line]:
        for class_id in (*self.desk_store.read(desk_id).desk.classes, NO_CLASS):
            self.housekeeper.collect_reports(desk_id, class_id)
        opened = self.desk_store.read(desk_id)
        desk, unfiled = opened.desk, opened.index(NO_CLASS)
        yield Heading(desk_file.VERSION, desk.settings, desk.other_settings)
        yield from map(MediaLine, media.in_use(self.desk_store, desk_id))
        stored = self.desk_store.read_parts(desk_id, [*map(list_part, desk.lists)])
        for (list_id, kept), data in zip(desk.lists.items(), stored, strict=True):
            if data:
                yield _list_line(list_id, kept, data)
        for class_id, card in desk.classes.items():
            register = opened.register(class_id)
            yield ClassLine(
                *(class_id, card.name, card.roster_only, register.students, register.deleted_ids),
                *(card.changed_at, card.active_at, card.young),
            )
            yield from self._report_lines(opened, class_id)
        yield from self._report_lines(opened, NO_CLASS)
        yield RemovalsLine(desk.deleted_lists, desk.deleted_classes, unfiled.moved)

    def _report_lines(self, opened: OpenDesk, class_id: str) -> Iterator[ReportLine]:
        parts = [report_part(class_id, report_id) for report_id in opened.index(class_id).reports]
        stored = self.desk_store.read_parts(opened.id, parts)
        for kept in filter(None, map(kept_reports.decode, stored)):
            filing.prune(opened, class_id, kept)  # a deletion may not have reached it yet
            yield self.offload(partial(_report_line, class_id, kept))


def _list_line(list_id: str, kept: ListCard, words: bytes) -> ListLine:
    return ListLine(
        *(list_id, kept.title, kept.language, kept.updated_at, format.decode_words(words)),
        *(kept.edits, kept.origin, kept.accents, kept.articles),
    )


def _report_line(class_id: str, kept: KeptReport) -> ReportLine:
    whose = None if class_id == NO_CLASS else class_id
    return ReportLine(whose, kept_reports.whole(kept), kept.revised_at, kept.decisions)


def _take_in_all(lines: Sequence[Line], opened: OpenDesk) -> set[Outcome]:
    return {outcome for line in lines for outcome in _take_in(line, opened)}


def _take_in(line: Line, opened: OpenDesk) -> Iterator[Outcome]:
    if isinstance(line, ListLine):
        yield from _take_in_list(line, opened)
    elif isinstance(line, MediaLine):
        media.take_in(opened, line.files)
    elif isinstance(line, ClassLine):
        yield from _take_in_class(line, opened)
    elif isinstance(line, ReportLine):
        yield from _take_in_report(line, opened)
    elif isinstance(line, RemovalsLine):
        yield from _take_in_removals(line, opened)
    else:
        opened.desk.settings = opened.desk.settings or line.settings
        opened.desk.other_settings = line.other_settings | opened.desk.other_settings


def _take_in_list(line: ListLine, opened: OpenDesk) -> Iterator[Outcome]:
    origin = line.origin or line.id
    versions = dict(list_versions.versions(opened, origin))
    if any(list_versions.covers(kept.edits, line.edits) for kept in versions.values()):
        return
    if list_versions.is_deleted(opened, origin, line.edits):
        yield "left_out", f"list {line.id}"
        return
    older = [id_ for id_, kept in versions.items() if list_versions.covers(line.edits, kept.edits)]
    if not older and versions and (twin := lists.twin(opened, line.title, line.packed)):
        if twin in versions:
            versions[twin].edits = list_versions.joined(versions[twin].edits, line.edits)
        return
    if older:
        list_id = origin if origin in older else older[0]
        lists.replace(opened, list_id, line.title, line.language, line.packed)
        for outdated in set(older) - {list_id}:
            lists.delete(opened, outdated)
    else:
        # If it was edited here too, that version stays as it is, and the file's goes beside it.
        free_id = None if line.id in opened.desk.lists else line.id
        list_id = lists.add(opened, line.title, line.language, line.packed, free_id)
    kept = lists.card(opened, list_id)
    kept.edits, kept.origin = line.edits, None if list_id == origin else origin
    kept.updated_at, kept.accents, kept.articles = line.updated_at, line.accents, line.articles
    yield "lists", list_id


def _take_in_class(line: ClassLine, opened: OpenDesk) -> Iterator[Outcome]:
    desk, is_new = opened.desk, line.id not in opened.desk.classes
    if is_new and line.active_at <= desk.deleted_classes.get(line.id, -1):
        yield "left_out", f"class {line.id}"
        return
    if Erasure(line.id) in desk.erasures:
        raise RefusalError("conflict", phrase("A deletion is under way. Try again shortly."))
    if is_new:
        classes.add(opened, line.name, roster_only=line.roster_only, class_id=line.id)
    card, register = opened.class_card(line.id), opened.register(line.id)
    members = roster.current_ids(register)
    before = _outline(opened, line.id)
    if is_new or line.changed_at > card.changed_at:
        card.changed_at, card.name = line.changed_at, line.name
        card.roster_only, card.young = line.roster_only, line.young
    card.active_at = max(0 if is_new else card.active_at, line.active_at)
    card.used_at = desk.used_at = opened.now
    roster_union.take_in(register, line.students, line.deleted_ids)
    if len(register.students) > _MOST_STUDENTS:
        raise over_limit(phrase("A class has at most {limit} students.", limit=MOST_STUDENTS))
    members_now = roster.current_ids(register)
    if deleted := sorted(members.keys() - members_now.keys()):
        desk.erasures.append(Erasure(line.id, tuple(deleted)))
        yield from (("deleted", f"student {members[id_]}") for id_ in deleted)
    if is_new or before != _outline(opened, line.id):
        yield "classes", line.id


def _outline(opened: OpenDesk, class_id: str) -> tuple[object, ...]:
    """What the instructor would notice a change in."""
    card, register = opened.class_card(class_id), opened.register(class_id)
    students = {id_: (each.name, each.support) for id_, each in register.students.items()}
    return card.name, card.roster_only, card.young, roster.current_ids(register), students


def _take_in_report(line: ReportLine, opened: OpenDesk) -> Iterator[Outcome]:
    class_id, report = line.class_id or NO_CLASS, line.report
    home = filing.home_of(opened, class_id, report.id)
    if home and report.id not in opened.index(home).reports:
        filing.require_space(opened, home, _MOST_REPORTS)
    if filing.take_in(opened, class_id, report, line.revised_at, line.decisions):
        yield "reports", f"{home}/{report.id}"


def _take_in_removals(line: RemovalsLine, opened: OpenDesk) -> Iterator[Outcome]:
    """Only what the other desk knew all of: a list or a class that has gone on since is kept."""
    desk = opened.desk
    for report_id, class_id in line.moved.items():
        if report_id not in opened.index(NO_CLASS).moved:
            if not class_id and report_id in opened.index(NO_CLASS).reports:
                yield "deleted", f"report {report_id}"
            filing.move(opened, report_id, class_id if class_id != NO_CLASS else "")
    for origin, edits in line.deleted_lists.items():
        list_versions.note_deletion(opened, origin, edits)
    for list_id, kept in list(desk.lists.items()):
        origin = kept.origin or list_id
        if origin in line.deleted_lists and list_versions.is_deleted(opened, origin, kept.edits):
            lists.delete(opened, list_id)
            yield "deleted", f"list {list_id}"
    for class_id, active_at in line.deleted_classes.items():
        classes.note_deletion(opened, class_id, active_at)
        if class_id in desk.classes and desk.classes[class_id].active_at <= active_at:
            classes.delete(opened, class_id)
            yield "deleted", f"class {class_id}"
