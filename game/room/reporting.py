"""Who knew which word in the room's match, for its host, for each student, and for the desk."""

from collections import Counter
from typing import Any

from msgspec import msgpack

from game.learning.attempts import Attempt, Result
from game.learning.report import Report
from game.learning.summary import is_weak
from game.room.change import Change
from game.room.people import Seat
from game.words.entries import Entry


def report(change: Change) -> Report:
    room, match = change.room, change.match
    students = []
    for student in match.mode.sittings(change):
        seat = room.seats.get(student.client_id)
        known = seat or room.departed.get(student.client_id)
        if known and not known.bot and (seat or student.attempts):
            student.name, student.student_id = known.name, known.student_id
            students.append(student)
    label, language = match.word_list, match.settings.get("language")
    return Report(
        match.id,
        match.mode.key,
        match.began_at,
        label.id,
        label.title,
        None if language == "auto" else language,
        match.mode.asked(change),
        students,
    )


def report_for(change: Change, host: Seat) -> Report:
    """A host who plays must not learn a word before meeting it."""
    whole = report(change)
    if mode := None if host.instructor else change.room.running:
        met = {attempt.item for attempt in mode.attempts_of(change, host)}
        whole.words = [entry for entry in whole.words if entry.word in met]
        for student in whole.sittings:
            student.attempts = [each for each in student.attempts if each.item in met]
    return whole


def detached(of: Report) -> Report:
    """A copy, to be read while the room goes on changing."""
    return msgpack.decode(msgpack.encode(of), type=Report)


def review(change: Change, seat: Seat) -> list[dict[str, Any]]:
    """A player's own finished attempts, word by word."""
    match = change.room.match
    by_word: dict[str, list[Attempt]] = {}
    for attempt in match.mode.attempts_of(change, seat) if match else ():
        by_word.setdefault(attempt.item, []).append(attempt)
    entries = {each.word: each for each in match.mode.asked(change)} if match and by_word else {}
    return [
        {
            "word": word,
            "clue": entries[word].clue,
            "note": entries[word].note,
            "first": attempts[0].result,
            "last": attempts[-1].result,
            "tries": len(attempts),
            "wrong": list(dict.fromkeys(typed for each in attempts for typed in each.wrong)),
        }
        for word, attempts in by_word.items()
    ]


def weak_words(of: Report) -> list[Entry]:
    met: Counter[str] = Counter()
    knew: Counter[str] = Counter()
    for student in of.sittings:
        for word, result in _first_results(student.attempts).items():
            met[word] += 1
            knew[word] += result == "knew"
    return [each for each in of.words if is_weak(knew[each.word], met[each.word])]


def count_known(attempts: list[Attempt]) -> int:
    return list(_first_results(attempts).values()).count("knew")


def deliver_in(change: Change, seconds: float) -> None:
    """The report has grown. The room remembers that until the desk has it."""
    match = change.match
    if match.desk and match.desk.class_id:
        match.deliver_at = min(change.now + seconds, match.deliver_at or float("inf"))


def deliver(change: Change) -> None:
    """Safe to repeat: if this change is never stored, the desk just gets the report again."""
    match = change.room.match
    if match and match.desk and (match.deliver_at is not None or change.room.running):
        change.facilities.desks.deliver(match.desk, report(change))
        match.deliver_at = None


def _first_results(attempts: list[Attempt]) -> dict[str, Result]:
    return {attempt.item: attempt.result for attempt in reversed(attempts)}
