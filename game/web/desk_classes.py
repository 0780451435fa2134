"""The routes of a desk's classes: their names and rosters."""

from collections.abc import Callable
from typing import Annotated, TypeVar

from flask import Blueprint, Response
from msgspec import Meta, Struct

from game.desk import classes, roster
from game.desk.desk_store import OpenDesk
from game.desk.lists import read_title
from game.desk.model import MOST_STUDENTS, Register, later
from game.refusals import RefusalError, invalid
from game.room.names import read_name
from game.service.commands.fields import Text
from game.web.desk_requests import desks, edit, ok, own_desk, sent
from game.words.text import tidy

Value = TypeVar("Value")
Names = Annotated[list[Text], Meta(max_length=4 * MOST_STUDENTS)]  # with blanks and repeats

class_api = Blueprint("classes", __name__, url_prefix="/api/desk/classes")


class NewClass(Struct):
    name: Text
    students: Names | None = None
    roster_only: bool = False

    def __post_init__(self) -> None:
        self.name, self.students = read_title(self.name, "name"), _read_names(self.students or [])


class ClassChanges(Struct):
    name: Text | None = None
    roster_only: bool | None = None


class Students(Struct):
    students: Names

    def __post_init__(self) -> None:
        self.students = _read_names(self.students)


class Name(Struct):
    name: Text


class Merge(Struct):
    into: Text


@class_api.post("")
def add_class() -> Response:
    desk_id, new = own_desk().id, sent(NewClass)

    def add(opened: OpenDesk) -> str:
        class_id = classes.add(opened, new.name, roster_only=new.roster_only)
        roster.add_missing(opened.register(class_id), new.students or [])
        return class_id

    return ok(id=edit(desk_id, add))


@class_api.get("/<class_id>")
def show_class(class_id: str) -> Response:
    return _shown(own_desk().id, class_id)


@class_api.put("/<class_id>")
def change_class(class_id: str) -> Response:
    desk_id, changes = own_desk().id, sent(ClassChanges)

    def change(opened: OpenDesk) -> None:
        classes.use(opened, class_id)
        card = opened.class_card(class_id)
        card.changed_at = later(card.changed_at, opened.now)
        if changes.name is not None:
            card.name = read_title(changes.name, "name")
        if changes.roster_only is not None:
            card.roster_only = changes.roster_only

    edit(desk_id, change)
    return _shown(desk_id, class_id)


@class_api.delete("/<class_id>")
def delete_class(class_id: str) -> Response:
    desks().housekeeper.delete(own_desk().id, lambda opened: classes.delete(opened, class_id))
    return ok()


@class_api.post("/<class_id>/students")
def add_students(class_id: str) -> Response:
    desk_id, names = own_desk().id, sent(Students).students
    added = _edit_roster(desk_id, class_id, lambda register: roster.add_missing(register, names))
    return _shown(desk_id, class_id, added=added)


@class_api.put("/<class_id>/students/<student_id>")
def rename_student(class_id: str, student_id: str) -> Response:
    desk_id, name = own_desk().id, read_name(sent(Name).name)
    _edit_roster(
        desk_id, class_id, lambda register: roster.rename(register, student_id, name), student_id
    )
    return _shown(desk_id, class_id)


@class_api.post("/<class_id>/students/<student_id>/merge")
def merge_students(class_id: str, student_id: str) -> Response:
    desk_id, into = own_desk().id, sent(Merge).into
    _edit_roster(desk_id, class_id, lambda register: roster.merge(register, student_id, into), into)
    return _shown(desk_id, class_id)


@class_api.delete("/<class_id>/students/<student_id>")
def delete_student(class_id: str, student_id: str) -> Response:
    desk_id = own_desk().id
    desks().housekeeper.delete(
        desk_id, lambda opened: classes.delete_student(opened, class_id, student_id)
    )
    return _shown(desk_id, class_id)


def _edit_roster(
    desk_id: str, class_id: str, change: Callable[[Register], Value], changed: str | None = None
) -> Value:
    def stamped(opened: OpenDesk) -> Value:
        register = classes.use(opened, class_id)
        result = change(register)
        if student := register.students.get(changed or ""):
            student.changed_at = later(student.changed_at, opened.now)
        return result

    return edit(desk_id, stamped)


def _shown(desk_id: str, class_id: str, **more: object) -> Response:
    opened = desks().desk_store.read(desk_id)
    card = classes.describe(class_id, opened.class_card(class_id), desks().housekeeper.keep_days)
    students = roster.in_order(opened.register(class_id)).items()
    rows = [{"id": student_id, "name": student.name} for student_id, student in students]
    return ok(**card | {"students": rows}, **more)


def _read_names(typed: list[str]) -> list[str]:
    names = []
    for position, name in enumerate(typed):
        try:
            if tidy(name):
                names.append(read_name(name))
        except RefusalError as refusal:
            raise invalid(f"students[{position}]", refusal.phrase) from None
    return names
