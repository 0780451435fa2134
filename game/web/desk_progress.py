"""The routes of a class's progress: its trends, its grid and its workbook."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from flask import Blueprint, Response, request

from game.desk import progress, roster
from game.desk.history import Cards, ClassHistory
from game.learning.spreadsheets import MIMETYPE, workbook
from game.learning.summary import Summary
from game.web.bodies import download
from game.web.desk_requests import Lane, desks, ok, ok_in_pieces, own_desk
from game.web.translation import translator

progress_api = Blueprint("progress", __name__, url_prefix="/api/desk/classes/<class_id>")


@progress_api.get("/progress")
def show_progress(class_id: str) -> Response:
    lane, unit = desks().pages, request.args.get("unit") or None
    with _reading(lane, class_id) as (history, open_ids):
        totals = history.totals(_chosen(history), unit, lane.offload)
        trends = lane.offload(partial(progress.trends, totals, open_ids, in_unit=bool(unit)))
        return ok(lists=history.lists_played(), **trends)


@progress_api.get("/report.json")
def show_report(class_id: str) -> Response:
    with _reading(desks().pages, class_id) as (history, _):
        summary = _summary(desks().pages, history)
        return ok_in_pieces("students", summary.pop("students"), **summary)


@progress_api.get("/report.xlsx")
def download_report(class_id: str) -> Response:
    lane, translate = desks().files, translator().word
    with _reading(lane, class_id) as (history, _):
        summary = _summary(lane, history)
        book = lane.offload(lambda: workbook(progress.decoded(summary), translate))
    return download(book, "wordroom-class.xlsx", MIMETYPE)


@contextmanager
def _reading(lane: Lane, class_id: str) -> Iterator[tuple[ClassHistory, set[str]]]:
    """With the ids of the matches that are still being played."""
    opened, desk_store = own_desk(), desks().desk_store
    opened.class_card(class_id)
    with lane.turn_of(opened.id):
        open_ids = desks().housekeeper.collect_reports(opened.id, class_id)
        yield ClassHistory(desk_store, desk_store.read(opened.id), class_id), open_ids


def _chosen(history: ClassHistory) -> Cards:
    return history.chosen(request.args.get("list") or None, request.args.get("match") or None)


def _summary(lane: Lane, history: ClassHistory) -> Summary:
    cards, unit = _chosen(history), request.args.get("unit") or None
    kept = next(history.reports(cards), None) if request.args.get("match") else None
    if not kept:
        return lane.offload(partial(progress.grid, history.totals(cards, unit, lane.offload)))
    entries = history.spelled_now([(kept.report.list_id, entry) for entry in kept.report.words])
    wanted = {item: entry for item, entry in entries.items() if unit in (None, entry.unit)}
    students = roster.in_order(history.register)
    return lane.offload(partial(progress.match_report, kept, students, history.members, wanted))
