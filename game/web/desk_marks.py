"""The routes of a class's tests: the gradebook, and marking one after its room has moved on."""

from collections.abc import Callable
from functools import partial

from flask import Blueprint, Response, request

from game.desk import gradebook, roster
from game.desk.history import ClassHistory
from game.learning import days, mark_files, mark_sheet, marks
from game.learning.report import Report
from game.learning.spreadsheets import MIMETYPE
from game.phrases import phrase
from game.refusals import RefusalError, invalid
from game.web.bodies import download
from game.web.desk_requests import Lane, desks, ok, own_desk, sent
from game.web.translation import translator

marks_api = Blueprint("marks", __name__, url_prefix="/api/desk/classes/<class_id>")


@marks_api.get("/marks")
@marks_api.get("/marks.json")
def show_marks(class_id: str) -> Response:
    return ok(**_gradebook(desks().pages, class_id))


@marks_api.get("/marks.xlsx")
def download_workbook(class_id: str) -> Response:
    return download(_file(class_id, mark_files.workbook), "wordroom-marks.xlsx", MIMETYPE)


@marks_api.get("/marks.csv")
def download_csv(class_id: str) -> Response:
    return download(_file(class_id, mark_files.csv_file), "wordroom-marks.csv", "text/csv")


@marks_api.get("/tests/<test_id>")
def show_test(class_id: str, test_id: str) -> Response:
    desk_id, going_on = _collected(class_id)
    test = gradebook.whole_test(desks().desk_store.read(desk_id), class_id, test_id)
    return _reply(test, is_open=test_id in going_on)


@marks_api.post("/tests/<test_id>/accept")
def accept(class_id: str, test_id: str) -> Response:
    desk_id, going_on = _collected(class_id)
    ruling, now = sent(mark_sheet.Acceptance), desks().desk_store.clock()
    test = _mark(desk_id, class_id, test_id, partial(mark_sheet.accept, sent=ruling, now=now))
    return _reply(test, is_open=test_id in going_on)


@marks_api.post("/tests/<test_id>/release")
def release(class_id: str, test_id: str) -> Response:
    desk_id, going_on = _collected(class_id)
    if test_id in going_on:
        raise RefusalError("wrong_phase", phrase("The test is still being sat."))
    now = desks().desk_store.clock()
    return _reply(_mark(desk_id, class_id, test_id, partial(marks.release, now=now)), is_open=False)


def _collected(class_id: str) -> tuple[str, set[str]]:
    """The desk's id, once it has all that the class's rooms have, and the matches that go on."""
    opened = own_desk()
    opened.class_card(class_id)
    return opened.id, desks().housekeeper.collect_reports(opened.id, class_id)


def _gradebook(lane: Lane, class_id: str) -> gradebook.Gradebook:
    desk_id, going_on = _collected(class_id)
    with lane.turn_of(desk_id):
        history = ClassHistory(desks().desk_store, desks().desk_store.read(desk_id), class_id)
        tests, students = gradebook.kept_tests(history), roster.in_order(history.register)
        book: gradebook.Gradebook = lane.offload(
            partial(gradebook.gradebook, tests, students, history.members)
        )
    for column in book["tests"]:
        column["open"] = column["id"] in going_on
    return book


def _file(class_id: str, write: mark_files.Writer) -> bytes:
    book, zone = _gradebook(desks().files, class_id), request.args.get("zone", days.HERE)
    if not days.is_zone(zone):
        raise invalid("zone", phrase("That is not a value that it can have."))
    file: bytes = desks().files.offload(partial(write, book, zone, translator().word))
    return file


def _mark(desk_id: str, class_id: str, test_id: str, how: Callable[[Report], None]) -> Report:
    """The rooms that still have the test hear of it, since that is where students see marks."""
    marked = partial(gradebook.mark, class_id=class_id, test_id=test_id, how=how)
    test = desks().desk_store.edit(desk_id, marked, within_limits=False)
    for code, room in desks().desk_store.read(desk_id).desk.rooms.items():
        if room.class_id == class_id and test.marking:
            desks().rooms.take_marking(desk_id, code, test.marking)
    return test


def _reply(test: Report, *, is_open: bool) -> Response:
    return ok(marking=desks().pages.offload(partial(mark_sheet.sheet, test)) | {"open": is_open})
