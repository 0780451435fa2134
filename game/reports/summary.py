"""Reports added up: who knew which word, in one match or over many."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from game.reports.model import Attempt, Report, Student

Summary = dict[str, Any]

RESULTS = ("knew", "helped", "missed")
MOST_WRONG = 5  # spellings kept for one student and one word


class _Cell(Struct, gc=False):
    """One student's attempts at one word."""

    first: Attempt
    last: Attempt
    tries: int = 0
    wrong: tuple[str, ...] = ()


def summarise(reports: Iterable[Report]) -> Summary:
    """`{words, students}`, from one pass over reports that come oldest first.

    A word's counts are of each student's first attempt at it. Seats with one `student_id` are one
    row, whose points add up, and whose other fields are the newest seat's.
    """
    clues: dict[str, str | None] = {}
    rows: dict[str, dict[str, Any]] = {}
    for report in reports:
        clues.update((entry.word, entry.clue) for entry in report.words)
        for student in report.students:
            _add_student(rows.setdefault(student.student_id or student.client_id, {}), student)
    students = [{**row, "attempts": _spelled_out(row["attempts"])} for row in rows.values()]
    return {"words": word_rows(clues, students), "students": students}


def tried(counts: dict[str, Any]) -> int:
    return sum(counts[result] for result in RESULTS)


def _add_student(row: dict[str, Any], student: Student) -> None:
    row.update(client_id=student.client_id, name=student.name, team=student.team)
    row["points"] = row.get("points", 0) + student.points
    cells: dict[str, _Cell] = row.setdefault("attempts", {})
    for attempt in student.attempts:
        cell = cells.get(attempt.word)
        # By each attempt's own time: a week's practice may begin before a race and end after it.
        if cell is None:
            cell = cells[attempt.word] = _Cell(attempt, attempt)
        elif attempt.at >= cell.last.at:
            cell.last = attempt
        elif attempt.at < cell.first.at:
            cell.first = attempt
        cell.tries += 1
        if attempt.wrong:
            cell.wrong = tuple(dict.fromkeys((*cell.wrong, *attempt.wrong)))[-MOST_WRONG:]


def _spelled_out(cells: dict[str, _Cell]) -> dict[str, dict[str, Any]]:
    return {
        word: {
            "first": cell.first.result,
            "last": cell.last.result,
            "tries": cell.tries,
            "wrong": list(cell.wrong),
        }
        for word, cell in cells.items()
    }


def word_rows(clues: dict[str, str | None], students: list[dict[str, Any]]) -> list[dict[str, Any]]:
    firsts = Counter(
        (word, cell["first"]) for student in students for word, cell in student["attempts"].items()
    )
    rows = []
    for word, clue in clues.items():
        counts = {result: firsts[word, result] for result in RESULTS}
        rows.append({"word": word, "clue": clue, **counts, "unseen": len(students) - tried(counts)})
    return sorted(rows, key=_ease)


def _ease(word: dict[str, Any]) -> tuple[bool, float, float, int]:
    """The share who knew it, then the share who missed it. Words that nobody met come last."""
    met = tried(word)
    return (False, word["knew"] / met, -word["missed"] / met, -met) if met else (True, 0, 0, 0)
