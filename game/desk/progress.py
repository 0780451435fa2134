"""A class's matches added up. Nothing here touches the store, so it can run off the event loop."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec import Raw, to_builtins

from game.desk import sheets
from game.desk.model import ReportCard, Row, Student, over_limit
from game.learning.attempts import RESULTS
from game.learning.report import Sitting
from game.learning.summary import Summary, Tried, cells_of, is_weak, student_row, word_rows
from game.phrases import phrase
from game.words.entries import Entry

LARGEST_GRID = 600_000  # students times words; its summary takes about 300 MB to build
LONGEST_TREND = 30
MOST_HARDEST = 40
_KNEW = RESULTS.index("knew")


class PlayedMatch(NamedTuple):
    id: str
    card: ReportCard
    data: bytes  # its Sheet
    is_open: bool


class History(NamedTuple):
    students: dict[str, Student]
    matches: list[PlayedMatch]  # oldest first


class _Opened(NamedTuple):
    match: PlayedMatch
    entries: list[Entry]
    words: list[str]
    rows: dict[str, Raw]


def list_key(card: ReportCard) -> str:
    """Lists that were never kept are told apart by their titles."""
    return card.list_id or f"title:{card.title or ''}"


def grid(history: History) -> Summary:
    played = _opened(history)
    clues = {entry.word: entry.clue for each in played for entry in each.entries}
    if len(clues) * len(history.students) > LARGEST_GRID:
        raise over_limit(phrase("That is too much for one grid. Choose one list."))
    students = []
    for student_id, student in history.students.items():
        rows = _rows_of(student_id, student, played)
        points = sum(row.points for _, row in rows)
        who = Sitting(student_id, student.name, points=points)
        students.append(student_row(who, cells_of(_attempts(rows))))
    return {"words": word_rows(clues, students), "students": students}


def trends(history: History) -> dict[str, Any]:
    """Each match's totals, each student's trend, and the words that the class knows least now."""
    played = _opened(history)
    totals = {match.id: {"students": 0, "knew": 0, "tried": 0} for match in history.matches}
    seen, known = Counter[str](), Counter[str]()
    students = []
    for student_id, student in history.students.items():
        rows = _rows_of(student_id, student, played)
        trend = [_first_tries(each.match, row) for each, row in rows if row.tries]
        cells = cells_of(_attempts(rows))
        for point in trend:
            total = totals[point["match"]]
            total["students"] += 1
            total["knew"] += point["knew"]
            total["tried"] += point["tried"]
        words_known = [word for word, cell in cells.items() if cell.last == "knew"]
        seen.update(cells.keys())
        known.update(words_known)
        counts = {"known": len(words_known), "seen": len(cells)}
        students.append(
            {"id": student_id, "name": student.name, **counts, "trend": trend[-LONGEST_TREND:]}
        )
    matches = [_match_row(match, totals[match.id]) for match in history.matches]
    return {
        "matches": [row for row in matches if row["tried"]],
        "students": students,
        "hardest": _hardest(played, seen, known),
    }


def _opened(history: History) -> list[_Opened]:
    decoded = ((match, sheets.decode_sheet(match.data)) for match in history.matches)
    return [
        _Opened(match, sheet.words, [entry.word for entry in sheet.words], sheet.rows)
        for match, sheet in decoded
    ]


def _rows_of(student_id: str, student: Student, played: list[_Opened]) -> list[tuple[_Opened, Row]]:
    found = ((each, sheets.row_of(each.rows, student_id, student)) for each in played)
    return [(each, row) for each, row in found if row]


def _attempts(rows: list[tuple[_Opened, Row]]) -> Iterator[Tried]:
    for played, row in rows:
        words, began = played.words, played.match.card.at
        for each in row.tries:
            yield words[each.word], RESULTS[each.result], began + each.seconds, each.wrong


def _first_tries(match: PlayedMatch, row: Row) -> dict[str, Any]:
    firsts = [*{each.word: each.result for each in reversed(row.tries)}.values()]
    return {
        "match": match.id,
        "at": match.card.at,
        "knew": firsts.count(_KNEW),
        "tried": len(firsts),
    }


def _match_row(match: PlayedMatch, totals: dict[str, int]) -> dict[str, Any]:
    card = match.card
    about = {"at": card.at, "mode": card.mode, "list": list_key(card), "title": card.title}
    return {"id": match.id, **about, "open": match.is_open, **totals}


def _hardest(
    played: list[_Opened], seen: Counter[str], known: Counter[str]
) -> list[dict[str, Any]]:
    latest = {
        entry.word: (entry, each.match.card.language) for each in played for entry in each.entries
    }
    hard = [word for word in seen if is_weak(known[word], seen[word])]
    hard.sort(key=lambda word: (known[word] / seen[word], -seen[word], word))
    rows = []
    for word in hard[:MOST_HARDEST]:
        entry, language = latest[word]
        counts = {"known": known[word], "seen": seen[word]}
        rows.append({**to_builtins(entry), "language": language, **counts})
    return rows
