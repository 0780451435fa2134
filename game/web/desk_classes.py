"""The routes of a desk's classes: making, changing and deleting them."""

from flask import Blueprint, Response
from msgspec import Struct

from game.desk import classes, roster
from game.desk.desk_store import OpenDesk
from game.desk.lists import read_title
from game.desk.model import later
from game.service.commands.fields import Text
from game.web.desk_requests import desks, edit, ok, own_desk, sent
from game.web.desk_students import Roster, followed_by_rooms, shown_class, with_latest_players

class_api = Blueprint("classes", __name__, url_prefix="/api/desk/classes")


class NewClass(Roster):
    name: Text
    roster_only: bool = False

    def __post_init__(self) -> None:
        self.name = read_title(self.name, "name")
        super().__post_init__()


class ClassChanges(Struct):
    name: Text | None = None
    roster_only: bool | None = None
    young: bool | None = None


@class_api.post("")
def add_class() -> Response:
    desk_id, new = own_desk().id, sent(NewClass)

    def add(opened: OpenDesk) -> str:
        class_id = classes.add(opened, new.name, roster_only=new.roster_only)
        roster.add_missing(opened.register(class_id), new.names())
        return class_id

    return ok(id=edit(desk_id, add))


@class_api.get("/<class_id>")
def show_class(class_id: str) -> Response:
    return shown_class(with_latest_players(class_id), class_id)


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
        if changes.young is not None:
            card.young = changes.young

    edit(desk_id, change)
    return followed_by_rooms(desk_id, class_id)


@class_api.delete("/<class_id>")
def delete_class(class_id: str) -> Response:
    desks().housekeeper.delete(own_desk().id, lambda opened: classes.delete(opened, class_id))
    return ok()
