"""A class's tests: their marks side by side, and marking one from the desk."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from statistics import fmean
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from game.desk import classes, filing, kept_reports, roster
from game.desk.desk_store import OpenDesk
from game.desk.history import ClassHistory
from game.desk.model import MOST_REPORTS, KeptReport, Student, not_found
from game.learning import mark_sheet, marks
from game.learning.marking import Marking
from game.learning.report import Report, Sitting
from game.phrases import phrase
from game.room.modes.exam import Exam

Gradebook = dict[str, Any]
_LATEST_FOR_A_STUDENT = 3


def kept_tests(history: ClassHistory, latest: int = MOST_REPORTS) -> list[KeptReport]:
    """The oldest first. One that nobody has answered is no column."""
    ids = [id_ for id_, card in history.cards.items() if card.mode == Exam.key and card.attempts]
    return [kept for kept in history.reports(ids[-latest:]) if kept.report.marking]


class _Score(NamedTuple):
    mark: float
    out_of: int


def _title(report: Report) -> str | None:
    """With its unit, or a course's weekly tests would all look alike."""
    units = {entry.unit for entry in report.words}
    parts = [report.title, *units] if len(units) == 1 else [report.title]
    return " · ".join(filter(None, parts)) or None


def gradebook(
    tests: Iterable[KeptReport], students: Mapping[str, Student], members: Mapping[str, str]
) -> Gradebook:
    """An average is of shares, so that a long test weighs no more. An absence is not in it."""
    columns, by_student = [], defaultdict[str, dict[str, _Score]](dict)
    for kept in tests:
        report, scores = kept.report, _scores_in(kept, members)
        for student_id, score in scores.items():
            by_student[student_id][report.id] = score
        columns.append(
            {"id": report.id, "at": report.at, "title": _title(report), "out_of": len(report.words)}
            | {"released": marks.is_released(report), "sat": len(scores)}
            | {"average": _mean(scores.values(), out_of=len(report.words))}
        )
    rows = [
        {"id": id_, "name": student.name, "average": _mean(by_student[id_].values(), out_of=1)}
        | {"marks": {test: score.mark for test, score in by_student[id_].items()}}
        | {"out_of": {test: score.out_of for test, score in by_student[id_].items()}}
        for id_, student in students.items()
    ]
    return {"tests": columns, "students": rows}


def released_to(history: ClassHistory, student_id: str) -> list[dict[str, Any]]:
    """One student's latest marks with their corrections, the newest first."""
    found, current_id = [], history.members.get(student_id)
    for kept in reversed(kept_tests(history, _LATEST_FOR_A_STUDENT)):
        report, marking = kept.report, kept.report.marking or Marking("", 0)
        attempts = [
            attempt
            for whose, sitting in kept_reports.counted(kept, history.members)
            if whose == current_id and marking.has_released(sitting.handed_in_at)
            for attempt in kept_reports.history_of(kept, sitting).attempts
        ]
        if attempts:
            own = asdict(mark_sheet.own_mark(report.words, attempts, marking))
            found.append({"id": report.id, "at": report.at, "title": _title(report), **own})
    return found


def whole_test(opened: OpenDesk, class_id: str, test_id: str) -> Report:
    """With a sitting for each student of the class, which is empty if they were absent."""
    opened.class_card(class_id)
    kept, register = _require(opened, class_id, test_id), opened.register(class_id)
    theirs = _sittings_in(kept, roster.current_ids(register))
    sittings = [
        Sitting(
            id_,
            student.name,
            attempts=[attempt for each in theirs[id_] for attempt in each.attempts],
            student_id=id_,
            handed_in_at=max(filter(None, (s.handed_in_at for s in theirs[id_])), default=None),
            out_of=marks.out_of(theirs[id_], len(kept.report.words)),
        )
        for id_, student in roster.in_order(register).items()
    ]
    return replace(kept.report, sittings=sittings)


def mark(opened: OpenDesk, class_id: str, test_id: str, how: Callable[[Report], None]) -> Report:
    """`how` changes the report's marking."""
    test = whole_test(opened, class_id, test_id)
    how(test)
    kept = _require(opened, class_id, test_id)
    kept.report.marking = test.marking
    classes.use(opened, class_id)
    filing.save(opened, class_id, kept)
    return test


def _require(opened: OpenDesk, class_id: str, test_id: str) -> KeptReport:
    kept = filing.require(opened, class_id, test_id)
    if not kept.report.marking:
        raise not_found(phrase("That report is not of a test."))
    return kept


def _sittings_in(kept: KeptReport, members: Mapping[str, str]) -> dict[str, list[Sitting]]:
    """By student, with their attempts."""
    found: dict[str, list[Sitting]] = defaultdict(list)
    for student_id, sitting in kept_reports.counted(kept, members):
        attempts = kept_reports.history_of(kept, sitting).attempts
        found[student_id].append(replace(sitting, attempts=attempts))
    return found


def _scores_in(kept: KeptReport, members: Mapping[str, str]) -> dict[str, _Score]:
    credits, scores = (kept.report.marking or Marking("", 0)).credits(), {}
    for student_id, own in _sittings_in(kept, members).items():
        earned = marks.mark_of((attempt for each in own for attempt in each.attempts), credits)
        if earned is not None:
            scores[student_id] = _Score(earned, marks.out_of(own, len(kept.report.words)))
    return scores


def _mean(scores: Iterable[_Score], *, out_of: int) -> float | None:
    shares = [score.mark / score.out_of for score in scores]
    return round(fmean(shares) * out_of, 4) if shares else None
