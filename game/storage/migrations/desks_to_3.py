"""Desks and their files, from format 2 to 3: a report's sheet becomes sittings of attempts."""

import zlib
from collections.abc import Callable, Sequence
from typing import Any, Protocol

from msgspec import DecodeError, msgpack

Fields = dict[str, Any]

WHOLE_STUDENT = "student-"  # starts the id of a sitting that holds all of one student's seats
FIRST_KEY = "first"  # the id of the one key that a desk had
_RESULTS = ("knew", "helped", "missed")
_WORDS_IN_A_GROUP = 100
_SHEETS_AT_ONCE = 4


class Parts(Protocol):
    """A desk's other records, by name. What one piece writes is saved together."""

    growth: int  # in bytes, by what has been written

    def read(self, part: str) -> bytes | None: ...

    def write(self, part: str, data: bytes | None) -> None: ...


def desk(own: Fields, parts: Parts, named: Callable[[str], list[str]]) -> bool:
    """Do one small piece, and say whether it was the last. `named` lists parts by their prefix."""
    for class_id, card in own.get("classes", {}).items():
        register = _read(parts, f"class/{class_id}")
        if "reports" in register:
            _move_some_reports(class_id, register, parts)
            return False
        card["active_at"] = card["used_at"]
    if of_deleted_classes := named("sheet/")[:_SHEETS_AT_ONCE]:
        for part in of_deleted_classes:
            parts.write(part, None)
        return False
    for list_id, card in own.get("lists", {}).items():
        _move_edits(list_id, card)
    key = {"hash": own.pop("key_hash"), "made_at": own["created_at"], "used_at": own["used_at"]}
    own["keys"] = {FIRST_KEY: key} if key["hash"] else {}
    return True


def line(fields: Fields) -> None:
    """Of an exported file."""
    if fields["type"] == "list":
        fields["edits"] = {"": fields["updated_at"]}
    elif fields["type"] == "report":
        card = [fields.pop(name) for name in ("at", "mode", "list_id", "title", "language")]
        report = _report(fields.pop("id"), card, fields.pop("sheet"))
        fields |= {"report": report, "revised_at": _revised_at(report)}


def _move_some_reports(class_id: str, register: Fields, parts: Parts) -> None:
    index: Fields = {"reports": {}, "items": []} | _read(parts, f"index/{class_id}")
    for report_id in list(register["reports"])[:_SHEETS_AT_ONCE]:
        card, old_part = register["reports"].pop(report_id), f"sheet/{class_id}/{report_id}"
        try:
            report = _report(report_id, card, msgpack.decode(parts.read(old_part) or b""))
        except (DecodeError, LookupError, TypeError, ValueError):
            report = None  # damaged, so that format 2 left it out too
        parts.write(old_part, None)
        if report and report["sittings"]:
            kept = _kept(report)
            data = msgpack.encode(kept)
            parts.write(f"report/{class_id}/{report_id}", data)
            index["reports"][report_id] = _card(kept, index["items"], zlib.crc32(data))
    if not register["reports"]:
        del register["reports"]
    parts.write(f"class/{class_id}", msgpack.encode(register))
    parts.write(f"index/{class_id}", msgpack.encode(index))


def _report(report_id: str, card: Sequence[Any], sheet: Fields) -> Fields:
    began, words = card[0], {at: entry["word"] for at, entry in enumerate(sheet["words"])}
    results = dict(enumerate(_RESULTS))
    sittings = [
        {
            "client_id": WHOLE_STUDENT + student_id,
            "name": "",
            "student_id": student_id,
            "points": points,
            "attempts": [
                [words[word], results[result], float(began + seconds), wrong]
                for word, result, seconds, wrong in tries
            ],
        }
        for student_id, (points, tries) in sorted(sheet["rows"].items())
    ]
    about = dict(zip(("at", "mode", "list_id", "title", "language"), card, strict=False))
    return {"id": report_id, **about, "words": sheet["words"], "sittings": sittings}


def _revised_at(report: Fields) -> float:
    """Of two copies of a practice, the later has the later attempt."""
    times = (attempt[2] for sitting in report["sittings"] for attempt in sitting["attempts"])
    return float(max(times, default=report["at"]))


def _kept(report: Fields) -> Fields:
    revised_at, work = _revised_at(report), {}
    for sitting in report["sittings"]:
        attempts = sitting.pop("attempts")
        data = zlib.compress(msgpack.encode({"attempts": attempts}), 1)
        work[sitting["client_id"]] = [len(attempts), len(attempts), data]
    return {"report": report, "revised_at": revised_at, "work": work}


def _card(kept: Fields, items: list[str], checksum: int) -> Fields:
    report, known = kept["report"], set(items)
    words = dict.fromkeys(entry["word"] for entry in report["words"])
    items += [word for word in words if word not in known]
    groups = {at // _WORDS_IN_A_GROUP for at, item in enumerate(items) if item in words}
    attempts = sum(work[0] for work in kept["work"].values())
    return {name: report[name] for name in ("at", "mode", "list_id", "title", "language")} | {
        "sittings": len(kept["work"]),
        "attempts": attempts,
        "counting": attempts,
        "groups": sorted(groups) or [0],
        "checksum": checksum,
    }


def _move_edits(list_id: str, card: Fields) -> None:
    """Old files do not say where a list was edited, so all their edits are under one name."""
    imported_edit = card.pop("imported_edit", None)
    card["edits"] = {"": card["updated_at"] if imported_edit is None else imported_edit}
    if card["revision"] != (card.pop("imported_revision", None) or 1):
        card["edits"][f"{list_id}@{card['updated_at']}"] = card["updated_at"]


def _read(parts: Parts, part: str) -> Fields:
    data = parts.read(part)
    return dict(msgpack.decode(data)) if data else {}
