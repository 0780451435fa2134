"""The routes of a class's students: the roster, their PINs and their sign-in cards."""

from collections.abc import Callable, Iterator
from typing import Annotated, Any, TypeVar

import segno
from flask import Blueprint, Response, request
from msgspec import Meta, Struct
from msgspec.structs import asdict

from game.desk import cards, classes, roster, sign_ins
from game.desk.desk_store import OpenDesk
from game.desk.model import MOST_STUDENTS, Register
from game.learning.support import Support
from game.phrases import phrase
from game.refusals import RefusalError, excerpt, invalid
from game.room import names
from game.service.commands.fields import Text
from game.web.addresses import reachable_roots
from game.web.bodies import read_body
from game.web.desk_requests import desks, edit, ok, own_desk, sent
from game.web.running import running
from game.words.reader import UnreadableError
from game.words.reader.model import Reading
from game.words.text import tidy

Value = TypeVar("Value")
Names = Annotated[list[Text], Meta(max_length=4 * MOST_STUDENTS)]  # with blanks and repeats
Ids = Annotated[list[Text], Meta(min_length=1, max_length=MOST_STUDENTS)]

student_api = Blueprint("students", __name__, url_prefix="/api/desk")


class Roster(Struct, kw_only=True):
    """Names one by one, or as a school's system exports them."""

    students: Names | None = None
    text: str | None = None  # its reader refuses one that is too long

    def names(self) -> list[str]:
        return self.students or []

    def __post_init__(self) -> None:
        if self.students is not None or self.text is not None:
            self.students = [*_listed(self.students or []), *_found_in(self.text or "")]


class Students(Roster):
    def __post_init__(self) -> None:
        super().__post_init__()
        if self.students is None:
            raise invalid("students", phrase("This field is required."))


class Name(Struct):
    name: Text


class Merge(Struct):
    into: Text


class Chosen(Struct):
    ids: Ids


class ChosenOrAll(Struct):
    ids: Ids | None = None


@student_api.post("/roster")
def preview_roster() -> Response:
    """The names in a paste, or with `?file=NAME` in the body. Nothing is kept."""
    own_desk()
    reading = Reading()
    if (file_name := request.args.get("file")) is None:
        found = sent(Students).names()
    else:
        body = read_body()
        found = running().worker.run(lambda: _found_in(body, file_name, reading))
    rows: dict[str, dict[str, Any]] = {}
    for name in found:
        rows.setdefault(names.exact(name), {"name": name, "times": 0})["times"] += 1
    return ok(names=[*rows.values()], unsure=any(remark.unsure for remark in reading.remarks))


@student_api.post("/classes/<class_id>/students")
def add_students(class_id: str) -> Response:
    desk_id, new = own_desk().id, sent(Students).names()
    added = _edit(desk_id, class_id, lambda register, _: roster.add_missing(register, new))
    return shown_class(desk_id, class_id, added=added)


@student_api.put("/classes/<class_id>/students/<student_id>")
def rename_student(class_id: str, student_id: str) -> Response:
    desk_id, name = own_desk().id, names.read_roster_name(sent(Name).name)
    _edit(desk_id, class_id, lambda register, now: roster.rename(register, student_id, name, now))
    return followed_by_rooms(desk_id, class_id)


@student_api.put("/classes/<class_id>/students/<student_id>/support")
def give_support(class_id: str, student_id: str) -> Response:
    def give(register: Register, now: float) -> None:
        roster.give_support(register, student_id, support, now)

    desk_id, support = own_desk().id, sent(Support)
    _edit(desk_id, class_id, give)
    return shown_class(desk_id, class_id)


@student_api.post("/classes/<class_id>/students/<student_id>/merge")
def merge_students(class_id: str, student_id: str) -> Response:
    desk_id, into = own_desk().id, sent(Merge).into
    _edit(desk_id, class_id, lambda register, now: roster.merge(register, student_id, into, now))
    return followed_by_rooms(desk_id, class_id)


@student_api.delete("/classes/<class_id>/students/<student_id>")
def delete_student(class_id: str, student_id: str) -> Response:
    return _delete(own_desk().id, class_id, [student_id])


@student_api.delete("/classes/<class_id>/students")
def delete_students(class_id: str) -> Response:
    return _delete(own_desk().id, class_id, sent(Chosen).ids)


@student_api.get("/classes/<class_id>/pins")
def show_pins(class_id: str) -> Response:
    def look_up(register: Register, now: float) -> list[dict[str, Any]]:
        return [
            {"id": student_id, "name": student.name, "pin": sign_ins.of(student, now).pins[0]}
            for student_id, student in roster.in_order(register).items()
        ]

    return ok(pins=_edit(with_latest_players(class_id), class_id, look_up))


@student_api.post("/classes/<class_id>/students/<student_id>/pin")
def reset_pin(class_id: str, student_id: str) -> Response:
    def reset(register: Register, now: float) -> str:
        return sign_ins.reset(roster.student(register, student_id), now).pins[0]

    desk_id = own_desk().id
    pin = _edit(desk_id, class_id, reset)
    for code in rooms_of(desk_id, class_id):
        desks().rooms.sign_out(desk_id, code, student_id, spare_vouched=False)
    return ok(pin=pin)


@student_api.post("/classes/<class_id>/cards")
def print_cards(class_id: str) -> Response:
    desk_id = with_latest_players(class_id)
    wanted, root = sent(ChosenOrAll).ids, reachable_roots()[0]

    def give_out(register: Register, now: float) -> list[dict[str, Any]]:
        rows = []
        for student_id in wanted or roster.in_order(register):
            student = roster.student(register, student_id)
            sign_in = sign_ins.admit(student, None, now)
            link = f"{root}/card#{cards.write(desk_id, class_id, sign_in)}"
            rows.append({"name": student.name, "pin": sign_in.pins[0], "link": link})
        return rows

    rows, lane = _edit(desk_id, class_id, give_out), desks().files
    with lane.turn_of(desk_id):
        return ok(cards=lane.offload(lambda: [row | {"qr": _qr(row["link"])} for row in rows]))


def shown_class(desk_id: str, class_id: str, **more: object) -> Response:
    opened = desks().desk_store.read(desk_id)
    card = classes.describe(class_id, opened.class_card(class_id), desks().housekeeper.keep_days)
    students = roster.in_order(opened.register(class_id)).items()
    rows = [{"id": student_id, "name": student.name} for student_id, student in students]
    support = {id_: asdict(who.support) for id_, who in students if who.support != Support()}
    return ok(**card | {"students": rows}, support=support, **more)


def with_latest_players(class_id: str) -> str:
    """The desk's id, once it has all that the class's open rooms have."""
    opened = own_desk()
    opened.class_card(class_id)
    desks().housekeeper.collect_reports(opened.id, class_id)
    return opened.id


def rooms_of(desk_id: str, class_id: str) -> list[str]:
    return classes.room_codes(desks().desk_store.read(desk_id), class_id)


def followed_by_rooms(desk_id: str, class_id: str) -> Response:
    for code in rooms_of(desk_id, class_id):
        desks().rooms.follow_roster(desk_id, code)
    return shown_class(desk_id, class_id)


def _delete(desk_id: str, class_id: str, student_ids: list[str]) -> Response:
    def delete(opened: OpenDesk) -> None:
        classes.delete_students(opened, class_id, [*dict.fromkeys(student_ids)])

    desks().housekeeper.delete(desk_id, delete)
    return shown_class(desk_id, class_id)


def _edit(desk_id: str, class_id: str, change: Callable[[Register, float], Value]) -> Value:
    return edit(desk_id, lambda opened: change(classes.use(opened, class_id), opened.now))


def _listed(typed: list[str]) -> Iterator[str]:
    for position, name in enumerate(typed):
        try:
            if tidy(name):
                yield names.read_roster_name(name)
        except RefusalError as refusal:
            raise invalid(f"students[{position}]", refusal.phrase) from None


def _found_in(
    source: str | bytes, file_name: str = "", reading: Reading | None = None
) -> list[str]:
    from game.words.rosters import names_in_file, names_in_text  # slow to import

    try:
        if isinstance(source, bytes):
            return names_in_file(source, excerpt(file_name), reading)
        return names_in_text(source) if source else []
    except UnreadableError as error:
        raise invalid("file" if isinstance(source, bytes) else "text", error.phrase) from None


def _qr(link: str) -> str:
    return str(segno.make_qr(link, error="m", mask=0).svg_data_uri(border=2, light="#fff"))
