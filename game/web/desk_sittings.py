"""The routes of a class's sittings: listing them, and confirming, moving and discarding."""

from collections.abc import Callable
from functools import partial
from typing import Any

from flask import Blueprint, Response, request
from msgspec import Struct

from game.desk import sittings
from game.desk.desk_store import OpenDesk
from game.desk.history import ClassHistory
from game.desk.sittings import Filed
from game.service.commands.fields import Text
from game.web.desk_requests import desks, ok, own_desk, sent

MOST_LISTED = 500

sitting_api = Blueprint("sittings", __name__, url_prefix="/api/desk/classes/<class_id>")
_ONE = "/matches/<match_id>/sittings/<client_id>"


class Move(Struct):
    student_id: Text


@sitting_api.get("/sittings")
def list_sittings(class_id: str) -> Response:
    """The latest first. With `waiting`, those that a waiting one is to be compared with too."""
    history, rows = _history(_collected(class_id), class_id), list[dict[str, Any]]()
    student_id, only_waiting = request.args.get("student"), bool(request.args.get("waiting"))
    cards = reversed(history.chosen(None, request.args.get("match") or None).items())
    names = {id_: student.name for id_, student in history.register.students.items()}
    for kept in history.reports([id_ for id_, card in cards if card.waiting or not only_waiting]):
        filed = list(sittings.filed_in(kept, history.members))
        in_doubt = {each.student_id for each in filed if each.waiting and each.student_id}
        rows += [
            sittings.describe(each, names)
            for each in filed
            if student_id in (None, each.student_id)
            and (each.waiting or each.student_id in in_doubt or not only_waiting)
        ]
        if len(rows) >= MOST_LISTED:
            break
    return ok(sittings=rows)


@sitting_api.post("/sittings/confirm")
def confirm_all(class_id: str) -> Response:
    desk_id, confirmed = _collected(class_id), list[Filed]()
    for report_id, card in _history(desk_id, class_id).cards.items():
        if card.waiting:
            confirm = partial(sittings.confirm_all, class_id=class_id, report_id=report_id)
            confirmed += desks().desk_store.edit(desk_id, confirm, within_limits=False)
    waiting = sum(card.waiting for card in _history(desk_id, class_id).cards.values())
    return ok(confirmed=len(confirmed), waiting=waiting)


@sitting_api.post(f"{_ONE}/confirm")
def confirm(class_id: str, match_id: str, client_id: str) -> Response:
    _decide(class_id, lambda opened: sittings.confirm(opened, class_id, match_id, client_id))
    return ok()


@sitting_api.post(f"{_ONE}/move")
def move(class_id: str, match_id: str, client_id: str) -> Response:
    def to_student(opened: OpenDesk) -> Filed:
        return sittings.move(opened, class_id, match_id, client_id, student_id)

    own_desk()
    student_id = sent(Move).student_id
    _decide(class_id, to_student)
    return ok()


@sitting_api.delete(_ONE)
def discard(class_id: str, match_id: str, client_id: str) -> Response:
    _decide(class_id, lambda opened: sittings.discard(opened, class_id, match_id, client_id))
    desks().desk_store.store.scrub()
    return ok()


def _collected(class_id: str) -> str:
    """The desk's id, once it has all that the class's open rooms have."""
    opened = own_desk()
    opened.class_card(class_id)
    desks().housekeeper.collect_reports(opened.id, class_id)
    return opened.id


def _history(desk_id: str, class_id: str) -> ClassHistory:
    return ClassHistory(desks().desk_store, desks().desk_store.read(desk_id), class_id)


def _decide(class_id: str, decision: Callable[[OpenDesk], Filed]) -> Filed:
    return desks().desk_store.edit(_collected(class_id), decision, within_limits=False)
