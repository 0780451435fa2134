"""A desk's classes: adding, using and deleting them."""

from typing import Any

from game.desk import roster
from game.desk.desk_store import OpenDesk, index_part, register_part
from game.desk.model import (
    DAY,
    MOST_CLASSES,
    MOST_DELETED_IDS,
    ClassCard,
    Erasure,
    Register,
    later,
    new_id,
    over_limit,
)
from game.phrases import phrase


def add(opened: OpenDesk, name: str, *, roster_only: bool, class_id: str | None = None) -> str:
    if len(opened.desk.classes) >= MOST_CLASSES:
        raise over_limit(phrase("A desk holds at most {limit} classes.", limit=MOST_CLASSES))
    class_id = class_id or new_id()
    opened.desk.classes[class_id] = ClassCard(name, opened.now, roster_only, active_at=opened.now)
    return class_id


def use(opened: OpenDesk, class_id: str) -> Register:
    """Open a class to change it, which starts its days of keeping afresh."""
    card = opened.class_card(class_id)
    card.used_at = opened.desk.used_at = opened.now
    card.active_at = later(card.active_at, opened.now)
    return opened.register(class_id)


def expires_at(card: ClassCard, keep_days: int) -> float:
    return card.used_at + keep_days * DAY


def describe(class_id: str, card: ClassCard, keep_days: int) -> dict[str, Any]:
    shown = ("name", "students", "reports", "waiting", "roster_only", "young", "used_at")
    fields = {name: getattr(card, name) for name in shown}
    return {"id": class_id, **fields, "expires_at": expires_at(card, keep_days)}


def delete(opened: OpenDesk, class_id: str) -> None:
    note_deletion(opened, class_id, opened.class_card(class_id).active_at)
    expire(opened, class_id)


def expire(opened: OpenDesk, class_id: str) -> None:
    """Unlike a deletion, this is nobody's wish: an exported file can bring the class back."""
    del opened.desk.classes[class_id]
    opened.write(register_part(class_id), None)
    opened.write(index_part(class_id), None)
    opened.desk.erasures.append(Erasure(class_id))


def note_deletion(opened: OpenDesk, class_id: str, active_at: float) -> None:
    deleted = opened.desk.deleted_classes
    deleted[class_id] = max(active_at, deleted.get(class_id, 0))
    if len(deleted) > MOST_DELETED_IDS:
        del deleted[next(iter(deleted))]


def delete_students(opened: OpenDesk, class_id: str, student_ids: list[str]) -> None:
    register = use(opened, class_id)
    ids = tuple(id_ for student_id in student_ids for id_ in roster.delete(register, student_id))
    opened.desk.erasures.append(Erasure(class_id, ids))


def room_codes(opened: OpenDesk, class_id: str | None) -> list[str]:
    return [code for code, card in opened.desk.rooms.items() if card.class_id == class_id]
