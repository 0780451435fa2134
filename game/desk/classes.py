"""A desk's classes, and filing reports in them."""

from typing import Any

from msgspec import Raw

from game.desk import roster, sheets
from game.desk.desk_store import OpenDesk, register_part, sheet_part
from game.desk.model import (
    DAY,
    MOST_CLASSES,
    MOST_REPORTS,
    ClassCard,
    Erasure,
    Register,
    ReportCard,
    Sheet,
    new_id,
    over_limit,
)
from game.phrases import phrase
from game.storage import format


def add(opened: OpenDesk, name: str, *, roster_only: bool, class_id: str | None = None) -> str:
    if len(opened.desk.classes) >= MOST_CLASSES:
        raise over_limit(phrase("A desk holds at most {limit} classes.", limit=MOST_CLASSES))
    class_id = class_id or new_id()
    opened.desk.classes[class_id] = ClassCard(name, opened.now, roster_only)
    return class_id


def use(opened: OpenDesk, class_id: str) -> Register:
    """Open a class to change it, which starts its days of keeping afresh."""
    opened.class_card(class_id).used_at = opened.desk.used_at = opened.now
    return opened.register(class_id)


def expires_at(card: ClassCard, keep_days: int) -> float:
    return card.used_at + keep_days * DAY


def describe(class_id: str, card: ClassCard, keep_days: int) -> dict[str, Any]:
    shown = ("name", "students", "reports", "roster_only", "used_at")
    fields = {name: getattr(card, name) for name in shown}
    return {"id": class_id, **fields, "expires_at": expires_at(card, keep_days)}


def delete(opened: OpenDesk, class_id: str) -> None:
    opened.class_card(class_id)
    del opened.desk.classes[class_id]
    opened.write(register_part(class_id), None)
    opened.desk.erasures.append(Erasure(class_id))


def delete_student(opened: OpenDesk, class_id: str, student_id: str) -> None:
    ids = roster.delete(use(opened, class_id), student_id)
    opened.desk.erasures.append(Erasure(class_id, ids))


def require_space_for_report(register: Register) -> None:
    if len(register.reports) >= MOST_REPORTS:
        why = phrase("A class keeps at most {limit} reports. Make a new class.", limit=MOST_REPORTS)
        raise over_limit(why)


def file_report(
    opened: OpenDesk, class_id: str, report_id: str, card: ReportCard, sheet: Sheet[Raw]
) -> bool:
    """In place of any with the same id, and without students who have been deleted since."""
    register = use(opened, class_id)
    sheet = sheets.only(sheet, roster.current_ids(register))
    if sheet.rows:
        register.reports[report_id] = card
        opened.write(sheet_part(class_id, report_id), format.encode(sheet))
    return bool(sheet.rows)
