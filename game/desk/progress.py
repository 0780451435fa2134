"""A class's matches added up. Nothing here touches the store, so it can run off the event loop."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec import Raw, to_builtins

from game.desk import sheets
from game.desk.model import RESULTS, Member, ReportCard, Sheet, over_limit
from game.phrases import phrase
from game.reports.model import Report, Student
from game.reports.summary import Summary, summarise

LARGEST_GRID = 600_000  # students times words; its summary takes about 300 MB to build
LONGEST_TREND = 30
MOST_HARDEST = 40
KNOWN_BY_ENOUGH = 0.7
_KNEW = RESULTS.index("knew")


class Match(NamedTuple):
    id: str
    card: ReportCard
    data: bytes  # its Sheet
    is_open: bool


class History(NamedTuple):
    students: dict[str, Member]
    matches: list[Match]  # oldest first


def list_key(card: ReportCard) -> str:
    """Lists that were never kept are told apart by their titles."""
    return card.list_id or f"title:{card.title or ''}"


def grid(history: History) -> Summary:
    """As a room's report, with a row for each student on the roster."""
    return summarise(_reports(history))


def trends(history: History) -> dict[str, Any]:
    """Each match's totals, each student's trend, and the words that the class knows least now."""
    played = [(match, sheets.decode_sheet(match.data)) for match in history.matches]
    totals = {match.id: Counter[str]() for match in history.matches}
    seen, known = Counter[str](), Counter[str]()
    students = []
    for student_id, student in history.students.items():
        trend, knows_now = _follow(student_id, student, played)
        for point in trend:
            totals[point["match"]].update(students=1, knew=point["knew"], tried=point["tried"])
        words_known = [word for word, knows in knows_now.items() if knows]
        seen.update(knows_now.keys())
        known.update(words_known)
        counts = {"known": len(words_known), "seen": len(knows_now)}
        students.append(
            {"id": student_id, "name": student.name, **counts, "trend": trend[-LONGEST_TREND:]}
        )
    matches = [_match_row(match, totals[match.id]) for match in history.matches if totals[match.id]]
    return {"matches": matches, "students": students, "hardest": _hardest(played, seen, known)}


def _reports(history: History) -> Iterator[Report]:
    names = {id_: student.name for id_, student in history.students.items()}
    yield Report("roster", "", 0, students=[Student(id_, name) for id_, name in names.items()])
    words: set[str] = set()
    for match in history.matches:
        sheet, began = sheets.decode_sheet(match.data), match.card.at
        words.update(entry.word for entry in sheet.words)
        if len(words) * len(names) > LARGEST_GRID:
            raise over_limit(phrase("That is too much for one grid. Choose one list."))
        students = [
            Student(id_, names[id_], None, row.points, sheets.attempts_in(row, sheet.words, began))
            for id_, student in history.students.items()
            if (row := sheets.row_of(sheet.rows, id_, student))
        ]
        yield Report(match.id, match.card.mode, began, words=sheet.words, students=students)


def _follow(
    student_id: str, student: Member, played: list[tuple[Match, Sheet[Raw]]]
) -> tuple[list[dict[str, Any]], dict[str, bool]]:
    """A student's first tries in each match, and whether they knew each word when they last met."""
    trend = []
    met_at: dict[str, float] = {}
    knows_now: dict[str, bool] = {}
    for match, sheet in played:
        row = sheets.row_of(sheet.rows, student_id, student)
        if not row or not row.tries:
            continue
        firsts: dict[int, int] = {}
        began, words = match.card.at, sheet.words
        for position, result, seconds, _ in row.tries:
            firsts.setdefault(position, result)
            # By each attempt's own time: a practice may begin before a race and end after it.
            word, at = words[position].word, began + seconds
            if at >= met_at.get(word, at):
                met_at[word], knows_now[word] = at, result == _KNEW
        knew = list(firsts.values()).count(_KNEW)
        trend.append({"match": match.id, "at": began, "knew": knew, "tried": len(firsts)})
    return trend, knows_now


def _match_row(match: Match, totals: Counter[str]) -> dict[str, Any]:
    card = match.card
    about = {"at": card.at, "mode": card.mode, "list": list_key(card), "title": card.title}
    return {"id": match.id, **about, "open": match.is_open, **totals}


def _hardest(
    played: list[tuple[Match, Sheet[Raw]]], seen: Counter[str], known: Counter[str]
) -> list[dict[str, Any]]:
    latest = {
        entry.word: (entry, match.card.language) for match, sheet in played for entry in sheet.words
    }
    hard = [word for word in seen if known[word] < KNOWN_BY_ENOUGH * seen[word]]
    hard.sort(key=lambda word: (known[word] / seen[word], -seen[word], word))
    rows = []
    for word in hard[:MOST_HARDEST]:
        entry, language = latest[word]
        counts = {"known": known[word], "seen": seen[word]}
        rows.append({**to_builtins(entry), "language": language, **counts})
    return rows
