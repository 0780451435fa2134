"""A gradebook as a workbook or as CSV: a row for each student, and a column for each test."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from game.learning import days, spreadsheets
from game.learning.spreadsheets import Number, Tab
from game.phrases import Phrase, phrase

Translate = Callable[[Phrase], str]
Writer = Callable[[dict[str, Any], str, Translate], bytes]

STARTS_A_FORMULA = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def workbook(book: dict[str, Any], zone: str, translate: Translate) -> bytes:
    tests = book["tests"]
    rows: list[list[Any]] = [
        [student["name"], *map(_number, _marks(student, tests, translate)), student["average"]]
        for student in book["students"]
    ]
    averages = [phrase("Class average"), *(_number(test["average"]) for test in tests)]
    heading = [phrase("Student"), *(_title(test, zone) for test in tests), phrase("Average")]
    tab = Tab(phrase("Marks"), [26, *[16] * len(tests), 12], heading, [*rows, averages])
    return spreadsheets.workbook_of([tab], translate)


def csv_file(book: dict[str, Any], zone: str, translate: Translate) -> bytes:
    tests = book["tests"]
    heading = [phrase("Student"), *(_title(test, zone) for test in tests), phrase("Average (%)")]
    rows = [
        [each["name"], *_marks(each, tests, translate), _percent(each["average"])]
        for each in book["students"]
    ]
    return as_csv([[*map(translate, heading)], *rows])


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    # Text is always quoted: where Excel splits on semicolons, `a;=1` would otherwise be a formula.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(_never_a_formula, row) for row in rows)
    # Excel reads UTF-8 only after a byte order mark.
    return text.getvalue().encode("utf-8-sig")


def _marks(
    student: dict[str, Any], tests: list[dict[str, Any]], translate: Translate
) -> Iterator[float | str | None]:
    """One that is out of fewer words than its column says so. Excel would take 7/10 for a date."""
    for test in tests:
        mark, total = student["marks"].get(test["id"]), student["out_of"].get(test["id"])
        is_plain = total in (None, test["out_of"])
        yield (
            mark if is_plain else translate(phrase("{mark} out of {total}", mark=mark, total=total))
        )


def _number(mark: float | str | None) -> Number | str | None:
    return mark if mark is None or isinstance(mark, str) else Number(round(mark, 1))


def _percent(share: float | None) -> int | None:
    return None if share is None else round(share * 100)


def _title(test: dict[str, Any], zone: str) -> Phrase:
    return phrase(
        "{title}, {date} (out of {total})",
        title=test["title"] or phrase("Test"),
        date=days.moment(test["at"], zone).date().isoformat(),
        total=test["out_of"],
    )


def _never_a_formula(value: object) -> object:
    is_formula = isinstance(value, str) and value.startswith(STARTS_A_FORMULA)
    return f"'{value}" if is_formula else value
