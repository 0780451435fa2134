"""The routes of a class's progress: its trends, its grid and its workbook."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from flask import Blueprint, Response
from msgspec import Struct

from game.desk import progress, roster
from game.desk.history import ClassHistory
from game.learning.spreadsheets import MIMETYPE, workbook
from game.learning.summary import Summary
from game.service.commands.fields import Text
from game.web.bodies import download, read_query
from game.web.desk_requests import Lane, desks, ok, ok_in_pieces, own_desk
from game.web.translation import translator

progress_api = Blueprint("progress", __name__, url_prefix="/api/desk/classes/<class_id>")


class Chosen(Struct):
    """Which of the class's work to show. With nothing, all of it."""

    list: Text | None = None
    match: Text | None = None
    unit: Text | None = None


@progress_api.get("/progress")
def show_progress(class_id: str) -> Response:
    lane, chosen = desks().pages, read_query(Chosen)
    with _reading(lane, class_id) as (history, open_ids):
        cards, in_unit = history.chosen(chosen.list, chosen.match), bool(chosen.unit)
        totals = history.totals(cards, chosen.unit, lane.offload)
        trends = lane.offload(partial(progress.trends, totals, open_ids, in_unit=in_unit))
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
        book = lane.offload(partial(workbook, summary, translate))
    return download(book, "wordroom-class.xlsx", MIMETYPE)


@contextmanager
def _reading(lane: Lane, class_id: str) -> Iterator[tuple[ClassHistory, set[str]]]:
    """With the ids of the matches that are still being played."""
    opened, desk_store = own_desk(), desks().desk_store
    opened.class_card(class_id)
    with lane.turn_of(opened.id):
        open_ids = desks().housekeeper.collect_reports(opened.id, class_id)
        yield ClassHistory(desk_store, desk_store.read(opened.id), class_id), open_ids


def _summary(lane: Lane, history: ClassHistory) -> Summary:
    chosen = read_query(Chosen)
    cards, unit = history.chosen(chosen.list, chosen.match), chosen.unit
    kept = next(history.reports(cards), None) if chosen.match else None
    if not kept:
        return lane.offload(partial(progress.grid, history.totals(cards, unit, lane.offload)))
    entries = history.spelled_now([(kept.report.list_id, entry) for entry in kept.report.words])
    wanted = {item: entry for item, entry in entries.items() if unit in (None, entry.unit)}
    students = roster.in_order(history.register)
    return lane.offload(partial(progress.match_report, kept, students, history.members, wanted))
