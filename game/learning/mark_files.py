"""A gradebook as a workbook or as CSV: a row for each student, and a column for each test."""

import csv
import io
from collections.abc import Callable
from typing import Any

from game.learning import days, spreadsheets
from game.learning.spreadsheets import Number, Tab
from game.phrases import Phrase, phrase

Translate = Callable[[Phrase], str]
Writer = Callable[[dict[str, Any], str, Translate], bytes]

_STARTS_A_FORMULA = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def workbook(book: dict[str, Any], zone: str, translate: Translate) -> bytes:
    tests = book["tests"]
    rows: list[list[Any]] = [
        [student["name"], *map(_number, _marks(student, tests)), student["average"]]
        for student in book["students"]
    ]
    averages = [phrase("Class average"), *(_number(test["average"]) for test in tests)]
    heading = [phrase("Student"), *(_title(test, zone) for test in tests), phrase("Average")]
    tab = Tab(phrase("Marks"), [26, *[16] * len(tests), 12], heading, [*rows, averages])
    return spreadsheets.workbook_of([tab], translate)


def csv_file(book: dict[str, Any], zone: str, translate: Translate) -> bytes:
    tests, text = book["tests"], io.StringIO()
    heading = [phrase("Student"), *(_title(test, zone) for test in tests), phrase("Average (%)")]
    # Text is always quoted: where Excel splits on semicolons, `a;=1` would otherwise be a formula.
    rows = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    rows.writerow(_as_text(translate(each)) for each in heading)
    for student in book["students"]:
        average = None if student["average"] is None else round(student["average"] * 100)
        rows.writerow([_as_text(student["name"]), *_marks(student, tests), average])
    # Excel reads UTF-8 only after a byte order mark.
    return text.getvalue().encode("utf-8-sig")


def _marks(student: dict[str, Any], tests: list[dict[str, Any]]) -> list[float | None]:
    return [student["marks"].get(test["id"]) for test in tests]


def _number(mark: float | None) -> Number | None:
    return None if mark is None else Number(round(mark, 1))


def _title(test: dict[str, Any], zone: str) -> Phrase:
    return phrase(
        "{title}, {date} (out of {total})",
        title=test["title"] or phrase("Test"),
        date=days.moment(test["at"], zone).date().isoformat(),
        total=test["out_of"],
    )


def _as_text(text: str) -> str:
    return f"'{text}" if text.startswith(_STARTS_A_FORMULA) else text
