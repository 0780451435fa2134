"""What follows a test, in its own room or days later in another."""

from typing import Any

from game.learning import marks
from game.learning.report import Report
from game.payloads import notice
from game.phrases import phrase
from game.refusals import RefusalError, invalid
from game.room import access, choices, matches, reporting
from game.room.change import Change
from game.room.model import ListLabel
from game.room.modes.exam import Exam
from game.room.modes.practice import Practice
from game.room.people import Seat
from game.rules.setting import Settings


def last_test(change: Change) -> Exam | None:
    mode = change.room.match and change.room.match.mode
    return mode if isinstance(mode, Exam) else None


def late_sitting(change: Change, host: Seat, test_id: str | None) -> None:
    """It opens at once. Each student's time runs from when they arrive."""
    room = change.room
    access.require_waiting(room)
    exam = last_test(change)
    if exam and test_id is None:
        test_id = exam.marking.test
    is_as_it_was = exam and change.match.desk == room.desk and not change.match.is_filed
    if exam and test_id == exam.marking.test and is_as_it_was:
        room.settings, room.results, room.replay = change.match.settings, None, []
        room.phase, room.locked = "playing", True
        exam.reopen(change)
        change.tell(notice("match_start", phrase("The test is open for those who missed it")))
        return
    test = _kept_test(change, test_id)
    assert test.marking, "it is a test's"
    _begin_on(change, host, test, {"mode": Exam.key, **test.marking.settings})
    Exam.of(change).marking = test.marking


def practise(change: Change, host: Seat, test_id: str | None) -> None:
    """On the test's words, each student beginning with those that they got wrong."""
    access.require_waiting(change.room)
    is_own = test_id is None and last_test(change)
    test = reporting.detached(reporting.report(change)) if is_own else _kept_test(change, test_id)
    if not marks.is_released(test):
        why = phrase("Release the marks first: a practice would show what each student got wrong.")
        raise RefusalError("wrong_phase", why)
    seats = change.room.seats
    sat_here = {id_ for id_, seat in seats.items() if is_own and seat.board and not seat.borrowed}
    _begin_on(change, host, test, {"mode": Practice.key, "ask": "mixed"})
    practice = Practice.of(change)
    places = {entry.item: place for place, entry in enumerate(change.words("deck"))}
    for sitting in marks.told(test).sittings:
        wrong = [places[each.item] for each in sitting.attempts if each.result == "missed"]
        whose = sitting.client_id if sitting.client_id in sat_here else sitting.student_id
        if whose and wrong:
            practice.owed[whose] = wrong


def earlier_marks(change: Change, seat: Seat) -> list[dict[str, Any]]:
    """For marks that are released once their room has moved on."""
    room = change.room
    if not room.mode.traits.is_homework:
        access.require_waiting(room)
    if not (room.desk and seat.student_id and seat.signed_in):
        return []
    tests = change.facilities.desks.marks_of(room.desk, seat.student_id)
    # In a practice, a correction could be copied into the question beside it.
    return [each | {"corrections": []} for each in tests] if room.running else tests


def _kept_test(change: Change, test_id: str | None) -> Report:
    desk = change.room.desk
    if test_id is None:
        raise RefusalError("wrong_phase", phrase("The last match in this room was not a test."))
    if not desk or not desk.class_id:
        raise invalid("test", phrase("This room has no class."))
    reporting.deliver(change)
    return change.facilities.desks.kept_test(desk, test_id)


def _begin_on(change: Change, host: Seat, test: Report, settings: Settings) -> None:
    """The room's own list stays if it has the test's words, since it has their synonyms too."""
    room, label = change.room, change.list_label()
    is_same_list = (label.id, label.title) == (test.list_id, test.title)
    if not is_same_list or not set(test.words) <= set(change.listed()):
        language = {"language": test.language or "auto"}
        own = ListLabel(len(test.words), test.title, test.list_id, language, is_excerpt=True)
        choices.use_own_list(change, host, test.words, own)
    game = Exam.traits.games[0]
    choices.change_settings(change, host, {"game": game, **settings})
    room.replay = test.words
    matches.begin(change, [])
