"""Whose PIN an import has replaced, so that open rooms can sign their seats out."""

from collections.abc import Iterator

from game.desk import classes, roster
from game.desk.desk_store import OpenDesk
from game.room.desk_link import OpenRooms

InUse = dict[str, dict[str, tuple[str, str]]]  # each PIN and card, by class and then by student


def in_use(opened: OpenDesk) -> InUse:
    with_rooms = {card.class_id for card in opened.desk.rooms.values()}
    return {id_: dict(_given_out(opened, id_)) for id_ in opened.desk.classes if id_ in with_rooms}


def sign_out(rooms: OpenRooms, opened: OpenDesk, before: InUse) -> None:
    """As on the desk where it was reset: only a new card ends what the instructor vouched for."""
    for class_id in before.keys() & opened.desk.classes.keys():
        found = roster.known_as(opened.register(class_id), before[class_id])
        for earlier_id, (student_id, student) in found.items():
            (pin, card), sign_in = before[class_id][earlier_id], student.sign_in
            if sign_in and pin not in sign_in.pins:
                for code in classes.room_codes(opened, class_id):
                    rooms.sign_out(opened.id, code, student_id, spare_vouched=card == sign_in.card)


def _given_out(opened: OpenDesk, class_id: str) -> Iterator[tuple[str, tuple[str, str]]]:
    for student_id, student in roster.everyone(opened.register(class_id)).items():
        if student.sign_in and student.sign_in.given_out:
            yield student_id, (student.sign_in.pins[0], student.sign_in.card)
