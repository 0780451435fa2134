"""The routes of a class's sittings: listing them, and confirming, moving and discarding."""

from collections.abc import Callable
from functools import partial
from typing import Any

from flask import Blueprint, Response
from msgspec import Struct

from game.desk import classes, sign_ins, sittings
from game.desk.desk_store import OpenDesk
from game.desk.history import ClassHistory
from game.desk.sittings import Filed
from game.service.commands.fields import Text
from game.web.bodies import read_query
from game.web.desk_requests import desks, ok, sent
from game.web.desk_students import with_latest_players

MOST_LISTED = 500
Ruling = tuple[Filed, str | None]  # a sitting as it was, and whose it is now, if it is kept

sitting_api = Blueprint("sittings", __name__, url_prefix="/api/desk/classes/<class_id>")
_ONE = "/matches/<match_id>/sittings/<client_id>"


class Wanted(Struct):
    student: Text | None = None
    match: Text | None = None
    waiting: bool = False


class Move(Struct):
    student_id: Text


@sitting_api.get("/sittings")
def list_sittings(class_id: str) -> Response:
    """The latest first. With `waiting`, those that a waiting one is to be compared with too."""
    history, rows = _history(with_latest_players(class_id), class_id), list[dict[str, Any]]()
    wanted = read_query(Wanted)
    student_id, only_waiting = wanted.student, wanted.waiting
    cards = reversed(history.chosen(None, wanted.match).items())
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
        desks().desk_store.pause()
    return ok(sittings=rows)


@sitting_api.post("/sittings/confirm")
def confirm_all(class_id: str) -> Response:
    def all_clear(report_id: str, opened: OpenDesk) -> list[Ruling]:
        return [
            (each, each.student_id) for each in sittings.confirm_all(opened, class_id, report_id)
        ]

    desk_id, confirmed = with_latest_players(class_id), 0
    for report_id, card in _history(desk_id, class_id).cards.items():
        if card.waiting:
            confirmed += _decide(desk_id, class_id, partial(all_clear, report_id))
    waiting = sum(card.waiting for card in _history(desk_id, class_id).cards.values())
    return ok(confirmed=confirmed, waiting=waiting)


@sitting_api.post(f"{_ONE}/confirm")
def confirm(class_id: str, match_id: str, client_id: str) -> Response:
    def as_it_is(opened: OpenDesk) -> list[Ruling]:
        filed = sittings.confirm(opened, class_id, match_id, client_id)
        return [(filed, filed.student_id)]

    _decide(with_latest_players(class_id), class_id, as_it_is)
    return ok()


@sitting_api.post(f"{_ONE}/move")
def move(class_id: str, match_id: str, client_id: str) -> Response:
    def to_student(opened: OpenDesk) -> list[Ruling]:
        return [(sittings.move(opened, class_id, match_id, client_id, student_id), student_id)]

    desk_id, student_id = with_latest_players(class_id), sent(Move).student_id
    _decide(desk_id, class_id, to_student)
    return ok()


@sitting_api.delete(_ONE)
def discard(class_id: str, match_id: str, client_id: str) -> Response:
    def to_nobody(opened: OpenDesk) -> list[Ruling]:
        return [(sittings.discard(opened, class_id, match_id, client_id), None)]

    _decide(with_latest_players(class_id), class_id, to_nobody)
    desks().desk_store.store.scrub()
    return ok()


def _history(desk_id: str, class_id: str) -> ClassHistory:
    return ClassHistory(desks().desk_store, desks().desk_store.read(desk_id), class_id)


def _decide(desk_id: str, class_id: str, rule: Callable[[OpenDesk], list[Ruling]]) -> int:
    """Rule on one match, and carry them to sign-ins and open rooms. Returns on how many."""

    def with_sign_ins(opened: OpenDesk) -> tuple[list[Ruling], list[str], list[str]]:
        rulings = rule(opened)
        reset = filter(None, (_follow_in_sign_ins(opened, class_id, *each) for each in rulings))
        return rulings, [*reset], classes.room_codes(opened, class_id)

    rooms = desks().rooms
    rulings, reset, codes = desks().desk_store.edit(desk_id, with_sign_ins, within_limits=False)
    owners = {filed.sitting.client_id: student_id for filed, student_id in rulings}
    for code in codes if rulings else ():
        rooms.settle_sittings(desk_id, code, rulings[0][0].kept.report.id, owners)
        for student_id in reset:
            rooms.sign_out(desk_id, code, student_id, spare_vouched=True)
    return len(rulings)


def _follow_in_sign_ins(
    opened: OpenDesk, class_id: str, filed: Filed, student_id: str | None
) -> str | None:
    """Returns the id of a student whose PIN this has reset."""
    register, sitting = opened.register(class_id), filed.sitting
    if student_id:
        sign_ins.admit(register.students[student_id], sitting.device, opened.now, vouched=True)
    if filed.student_id is None or filed.student_id == student_id:
        return None
    was = register.students[filed.student_id]
    claimed = sitting.claimed and sitting.student_id in (filed.student_id, *was.merged_ids)
    is_reset = sign_ins.disown(was, sitting.device, opened.now, claimed=claimed)
    return filed.student_id if is_reset else None
