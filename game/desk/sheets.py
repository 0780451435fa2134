"""Between a room's report and a desk's: the same attempts, smaller, and with no names."""

import logging
from collections.abc import Iterable, Mapping
from operator import attrgetter

from msgspec import DecodeError, Raw, msgpack

from game.desk.model import ReportCard, Row, Sheet, Student, Try
from game.learning.attempts import RESULTS, Attempt
from game.learning.report import Report
from game.storage import format
from game.words.entries import Entry

log = logging.getLogger(__name__)

_decode_sheet = msgpack.Decoder(Sheet[Raw]).decode
decode_row = msgpack.Decoder(Row).decode
_seconds = attrgetter("seconds")


def decode_sheet(data: bytes) -> Sheet[Raw]:
    """A damaged one reads as empty, so that it costs its class no other report."""
    try:
        return _decode_sheet(data)
    except (DecodeError, UnicodeError):
        log.error("A report on a desk is damaged, and is left out.")
        return Sheet([], {})


def pack(report: Report) -> tuple[ReportCard, Sheet[Raw]]:
    """Seats that are not a class's students are left out. Two seats of one student are one row."""
    entries = {entry.word: entry for entry in report.words}
    positions = {word: position for position, word in enumerate(entries)}
    rows: dict[str, Row] = {}
    for student in report.sittings:
        if student.student_id:
            row = rows.setdefault(student.student_id, Row(0, []))
            row.points += student.points
            row.tries += [_packed(attempt, positions, report.at) for attempt in student.attempts]
            row.tries.sort(key=_seconds)
    words = [entries.get(word) or Entry(word) for word in positions]
    attempts = sum(len(row.tries) for row in rows.values())
    card = ReportCard(
        report.at, report.mode, report.list_id, report.title, report.language, attempts
    )
    return card, with_rows_encoded(Sheet(words, rows))


def with_rows_encoded(sheet: Sheet[Row]) -> Sheet[Raw]:
    return Sheet(sheet.words, {id_: Raw(format.encode(row)) for id_, row in sheet.rows.items()})


def only(sheet: Sheet[Raw], student_ids: Iterable[str]) -> Sheet[Raw]:
    wanted = set(student_ids)
    return Sheet(sheet.words, {id_: row for id_, row in sheet.rows.items() if id_ in wanted})


def row_of(rows: Mapping[str, Raw], student_id: str, student: Student) -> Row | None:
    """With the attempts of whoever has been merged into this student."""
    found = [decode_row(rows[id_]) for id_ in (student_id, *student.merged_ids) if id_ in rows]
    if len(found) < 2:
        return found[0] if found else None
    tries = sorted((each for row in found for each in row.tries), key=_seconds)
    return Row(sum(row.points for row in found), tries)


def attempts_in(row: Row, words: list[Entry], began: float) -> list[Attempt]:
    return [
        Attempt(words[each.word].word, RESULTS[each.result], began + each.seconds, [*each.wrong])
        for each in row.tries
    ]


def _packed(attempt: Attempt, positions: dict[str, int], began: float) -> Try:
    position = positions.setdefault(attempt.item, len(positions))
    return Try(position, RESULTS.index(attempt.result), int(attempt.at - began), (*attempt.wrong,))
