"""Putting reports on a desk: in their class, or among those that have none."""

import zlib
from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from game.desk import classes, kept_reports, roster
from game.desk.desk_store import OpenDesk, digest_part, report_part
from game.desk.model import (
    MOST_REPORTS,
    NO_CLASS,
    WORDS_IN_A_GROUP,
    Decision,
    KeptReport,
    ReportCard,
    ReportIndex,
    later,
    not_found,
    over_limit,
)
from game.learning.report import Report
from game.phrases import phrase
from game.refusals import RefusalError
from game.storage import format

_MOVES_REMEMBERED = 5000


def load(opened: OpenDesk, class_id: str, report_id: str) -> KeptReport | None:
    return kept_reports.decode(opened.read(report_part(class_id, report_id)))


def require(opened: OpenDesk, class_id: str, report_id: str) -> KeptReport:
    is_listed = report_id in opened.index(class_id).reports
    if not (kept := load(opened, class_id, report_id) if is_listed else None):
        raise not_found(phrase("That report is not on this desk."))
    return kept


def require_space(opened: OpenDesk, class_id: str, limit: int = MOST_REPORTS) -> None:
    if len(opened.index(class_id).reports) < limit:
        return
    if class_id == NO_CLASS:
        why = phrase(
            "A desk keeps at most {limit} reports with no class. Choose a class.",
            limit=MOST_REPORTS,
        )
    else:
        why = phrase("A class keeps at most {limit} reports. Make a new class.", limit=MOST_REPORTS)
    raise over_limit(why)


def deliver(opened: OpenDesk, class_id: str, report: Report) -> None:
    """As its room has it now, which is later than any other copy."""
    if not (home := home_of(opened, class_id, report.id)):
        return
    if class_id != NO_CLASS:
        roster.enrol_players(opened.register(class_id), report)
        ours = [each for each in report.sittings if each.student_id or each.attempts]
        report = replace(report, sittings=ours)
    kept = load(opened, home, report.id) or _blank(report)
    before = kept.revised_at
    kept_reports.take_in(kept, report, later(before, opened.now))
    if home != class_id:
        _find_students(opened, home, kept)
    prune(opened, home, kept)
    is_same = replace(kept, revised_at=before) == load(opened, home, report.id)
    if not is_same and save(opened, home, kept) and home != NO_CLASS:
        classes.use(opened, home)


def take_in(
    opened: OpenDesk,
    class_id: str,
    copy: Report,
    revised_at: float,
    decisions: Mapping[str, Decision],
) -> bool:
    """A copy from elsewhere. Returns whether it brought anything new."""
    if not (home := home_of(opened, class_id, copy.id)):
        return False
    kept = load(opened, home, copy.id) or _blank(copy)
    kept_reports.take_in(kept, copy, revised_at)
    kept_reports.take_in_decisions(kept, decisions)
    if home != class_id:
        _find_students(opened, home, kept)
    return save(opened, home, kept)


def home_of(opened: OpenDesk, class_id: str, report_id: str) -> str | None:
    """Where a report belongs now: nowhere, if it or its class has been deleted."""
    if class_id == NO_CLASS:
        class_id = opened.index(NO_CLASS).moved.get(report_id, NO_CLASS)
    return class_id if class_id == NO_CLASS or class_id in opened.desk.classes else None


def move(opened: OpenDesk, report_id: str, class_id: str) -> None:
    """Give a class a report that has none, or with "" delete it. Later copies follow it."""
    kept, index = load(opened, NO_CLASS, report_id), opened.index(NO_CLASS)
    index.moved = dict([*index.moved.items(), (report_id, class_id)][-_MOVES_REMEMBERED:])
    remove(opened, NO_CLASS, report_id)
    if kept:
        take_in(opened, NO_CLASS, kept_reports.whole(kept), kept.revised_at, kept.decisions)


def remove(opened: OpenDesk, class_id: str, report_id: str) -> None:
    index = opened.index(class_id)
    opened.write(report_part(class_id, report_id), None)
    if card := index.reports.pop(report_id, None):
        _drop_digests(opened, class_id, card)


def save(opened: OpenDesk, class_id: str, kept: KeptReport) -> bool:
    """Without what has been deleted or discarded. Returns whether anything has changed."""
    prune(opened, class_id, kept)
    report_id, data = kept.report.id, format.encode(kept)
    before = opened.read(report_part(class_id, report_id))
    if not (kept.report.sittings or kept.decisions):
        remove(opened, class_id, report_id)
        return before is not None
    if kept == (stored := kept_reports.decode(before)):
        return False
    opened.write(report_part(class_id, report_id), data)
    index = opened.index(class_id)
    if stored and stored.report.words == kept.report.words and report_id in index.reports:
        groups = index.reports[report_id].groups
    else:
        groups = [] if class_id == NO_CLASS else _groups(index, kept.report)
    index.reports[report_id] = card = _card(kept, groups, zlib.crc32(data), opened.now)
    if stored and _has_lost_work(opened, class_id, stored, kept):
        _drop_digests(opened, class_id, card)
    return True


def _blank(report: Report) -> KeptReport:
    return KeptReport(replace(report, words=[], sittings=[]), revised_at=0)


def prune(opened: OpenDesk, class_id: str, kept: KeptReport) -> None:
    """Take out what is discarded or a deleted student's, and the names that the roster has."""
    members = {} if class_id == NO_CLASS else roster.current_ids(opened.register(class_id))
    kept_reports.drop_doubles(kept, members)
    staying = []
    for sitting in kept.report.sittings:
        student_id = kept_reports.owner(kept, sitting)
        if student_id in members:
            staying.append(replace(sitting, name=""))
        elif student_id is None and sitting.client_id not in kept.decisions:
            staying.append(sitting)
    kept_reports.keep_only(kept, staying)
    kept.decisions = dict(sorted(kept.decisions.items()))


def _find_students(opened: OpenDesk, class_id: str, kept: KeptReport) -> None:
    """By name. Whoever played and cannot be put on the roster waits for the instructor."""
    register, is_closed = opened.register(class_id), opened.class_card(class_id).roster_only
    staying, present = [], [sitting.name for sitting in kept.report.sittings]
    for sitting in kept.report.sittings:
        has_played = kept.work[sitting.client_id].attempts > 0
        if sitting.client_id not in kept.decisions:
            meant = roster.meant_by(register, sitting.name, present)
            fits_several = len(meant) > 1
            student_id = meant[0] if len(meant) == 1 and meant[0] in register.students else None
            if not (student_id or fits_several) and has_played and not is_closed:
                with suppress(RefusalError):
                    student_id = roster.add(
                        register, sitting.name, roster.holder(register, sitting.name)
                    )
            if student_id:
                kept.decisions[sitting.client_id] = Decision(opened.now, student_id)
        if has_played or sitting.client_id in kept.decisions:
            staying.append(sitting)
    kept_reports.keep_only(kept, staying)


def _groups(index: ReportIndex, report: Report) -> list[int]:
    """One with no words is in the first group, which adds up its points."""
    items = dict.fromkeys(entry.item for entry in report.words)
    known = items.keys() & index.items
    index.items += [item for item in items if item not in known]
    return sorted(groups_of(index, items)) or [0]


def groups_of(index: ReportIndex, items: Mapping[str, object] | set[str]) -> set[int]:
    return {at // WORDS_IN_A_GROUP for at, item in enumerate(index.items) if item in items}


def _card(kept: KeptReport, groups: list[int], checksum: int, now: float) -> ReportCard:
    report = kept.report
    card = ReportCard(report.at, report.mode, report.list_id, report.title, report.language)
    card.groups, card.checksum, card.filed_at = groups, checksum, now
    card.sittings = len(report.sittings)
    for sitting in report.sittings:
        work = kept.work[sitting.client_id]
        if kept_reports.is_confirmed(kept, sitting):
            card.attempts += work.attempts
            card.counting += work.counting
        elif work.attempts:
            card.waiting += 1
    return card


def _has_lost_work(opened: OpenDesk, class_id: str, before: KeptReport, now: KeptReport) -> bool:
    """Whether a sitting has left a student who is still in the class."""
    members = {} if class_id == NO_CLASS else roster.current_ids(opened.register(class_id))
    had, has = (
        {(student_id, each.client_id) for student_id, each in kept_reports.counted(kept, members)}
        for kept in (before, now)
    )
    return not had <= has


def _drop_digests(opened: OpenDesk, class_id: str, card: ReportCard) -> None:
    """They would be brought up to date when next read, but till then would hold what has gone."""
    for group in card.groups:
        opened.write(digest_part(class_id, group), None)
