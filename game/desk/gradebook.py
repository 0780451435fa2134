"""A class's tests: their marks side by side, and marking one from the desk."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from statistics import fmean
from typing import Any

from msgspec.structs import replace

from game.desk import classes, filing, kept_reports, roster
from game.desk.desk_store import OpenDesk
from game.desk.history import ClassHistory
from game.desk.model import KeptReport, Student, not_found
from game.learning import marks
from game.learning.attempts import Attempt
from game.learning.marking import Marking
from game.learning.report import Report, Sitting
from game.phrases import phrase
from game.room.modes.exam import Exam

Gradebook = dict[str, Any]


def tests_of(history: ClassHistory) -> list[KeptReport]:
    """The oldest first. One that nobody has answered is no column."""
    cards = history.cards.items()
    found = history.reports([id_ for id_, card in cards if card.mode == Exam.key and card.attempts])
    return [kept for kept in found if kept.report.marking]


def gradebook(
    tests: Iterable[KeptReport], students: Mapping[str, Student], members: Mapping[str, str]
) -> Gradebook:
    """An average is of shares, so that a long test weighs no more. An absence is not in it."""
    columns, by_student = [], defaultdict[str, dict[str, float]](dict)
    for kept in tests:
        report, earned = kept.report, _marks_in(kept, members)
        for student_id, mark in earned.items():
            by_student[student_id][report.id] = mark
        columns.append(
            {"id": report.id, "at": report.at, "title": report.title, "out_of": len(report.words)}
            | {"released": marks.is_released(report), "sat": len(earned)}
            | {"average": _mean(earned.values())}
        )
    out_of = {column["id"]: column["out_of"] for column in columns}
    rows = [
        {"id": id_, "name": student.name, "marks": by_student[id_]}
        | {"average": _mean(mark / out_of[test] for test, mark in by_student[id_].items())}
        for id_, student in students.items()
    ]
    return {"tests": columns, "students": rows}


def whole_test(opened: OpenDesk, class_id: str, test_id: str) -> Report:
    """With a sitting for each student of the class, which is empty if they were absent."""
    opened.class_card(class_id)
    kept, register = _require(opened, class_id, test_id), opened.register(class_id)
    attempts = _attempts_in(kept, members := roster.current_ids(register))
    sittings = {
        id_: Sitting(id_, student.name, attempts=attempts[id_], student_id=id_)
        for id_, student in roster.in_order(register).items()
    }
    for id_, each in kept_reports.counted(kept, members):
        sittings[id_].handed_in_at = max(
            filter(None, (each.handed_in_at, sittings[id_].handed_in_at)), default=None
        )
    return replace(kept.report, sittings=[*sittings.values()])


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


def _attempts_in(kept: KeptReport, members: Mapping[str, str]) -> dict[str, list[Attempt]]:
    attempts: dict[str, list[Attempt]] = defaultdict(list)
    for student_id, sitting in kept_reports.counted(kept, members):
        attempts[student_id] += kept_reports.history_of(kept, sitting).attempts
    return attempts


def _marks_in(kept: KeptReport, members: Mapping[str, str]) -> dict[str, float]:
    credits = (kept.report.marking or Marking("", 0)).credits()
    found = {id_: marks.mark_of(own, credits) for id_, own in _attempts_in(kept, members).items()}
    return {id_: mark for id_, mark in found.items() if mark is not None}


def _mean(numbers: Iterable[float]) -> float | None:
    listed = list(numbers)
    return round(fmean(listed), 4) if listed else None
