"""Reports added up: who knew which word, in one match or over many."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from game.learning.attempts import RESULTS, Result
from game.learning.report import Report, Sitting

Summary = dict[str, Any]
# An attempt's word, result, time and wrong spellings. A plain tuple: a class's year has 200,000.
Tried = tuple[str, Result, float, Sequence[str]]

MOST_WRONG = 5  # spellings kept for one student and one word
KNOWN_WELL_ENOUGH = 70  # percent of those who met a word


class Cell(Struct, gc=False):
    """One student's attempts at one word."""

    first: Result
    first_at: float
    last: Result
    last_at: float
    tries: int = 0
    wrong: tuple[str, ...] = ()


def summarise(reports: Iterable[Report]) -> Summary:
    """`{words, students}`, from reports that come oldest first.

    Seats with one `student_id` are one row, whose points add up, and whose other fields are the
    newest seat's.
    """
    clues: dict[str, str | None] = {}
    seats_of: dict[str, list[Sitting]] = {}
    for report in reports:
        clues.update((entry.word, entry.clue) for entry in report.words)
        for seat in report.sittings:
            seats_of.setdefault(seat.student_id or seat.client_id, []).append(seat)
    students = []
    for seats in seats_of.values():
        attempts = ((a.item, a.result, a.at, a.wrong) for seat in seats for a in seat.attempts)
        student = replace(seats[-1], points=sum(seat.points for seat in seats))
        students.append(student_row(student, cells_of(attempts)))
    return {"words": word_rows(clues, students), "students": students}


def cells_of(attempts: Iterable[Tried]) -> dict[str, Cell]:
    cells: dict[str, Cell] = {}
    for word, result, at, wrong in attempts:
        cell = cells.get(word)
        if cell is None:
            cell = cells[word] = Cell(result, at, result, at)
        # By each attempt's own time: a week's practice may begin before a race and end after it.
        elif at >= cell.last_at:
            cell.last, cell.last_at = result, at
        elif at < cell.first_at:
            cell.first, cell.first_at = result, at
        cell.tries += 1
        if wrong:
            cell.wrong = tuple(dict.fromkeys((*cell.wrong, *wrong)))[-MOST_WRONG:]
    return cells


def student_row(student: Sitting, cells: dict[str, Cell]) -> dict[str, Any]:
    attempts = {
        word: {"first": cell.first, "last": cell.last, "tries": cell.tries, "wrong": [*cell.wrong]}
        for word, cell in cells.items()
    }
    who = {"client_id": student.client_id, "name": student.name, "team": student.team}
    return {**who, "points": student.points, "attempts": attempts}


def is_weak(knew: int, met: int) -> bool:
    return knew * 100 < met * KNOWN_WELL_ENOUGH


def tried(counts: dict[str, Any]) -> int:
    return sum(counts[result] for result in RESULTS)


def word_rows(clues: dict[str, str | None], students: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The hardest first. A word's counts are of each student's first attempt at it."""
    firsts = Counter(
        (word, cell["first"]) for student in students for word, cell in student["attempts"].items()
    )
    rows = []
    for word, clue in clues.items():
        counts: dict[str, int] = {result: firsts[word, result] for result in RESULTS}
        rows.append({"word": word, "clue": clue, **counts, "unseen": len(students) - tried(counts)})
    return sorted(rows, key=_ease)


def _ease(word: dict[str, Any]) -> tuple[bool, float, float, int]:
    """The share who knew it, then the share who missed it. Words that nobody met come last."""
    met = tried(word)
    return (False, word["knew"] / met, -word["missed"] / met, -met) if met else (True, 0, 0, 0)
