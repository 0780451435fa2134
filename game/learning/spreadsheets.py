"""A summary as an Excel workbook: the grid, then the totals for each word and each student."""

import io
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from game.learning.attempts import RESULTS
from game.learning.summary import Summary, tried
from game.phrases import Phrase, english, phrase

if TYPE_CHECKING:
    from openpyxl import Workbook
    from openpyxl.cell import Cell

MIMETYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

_MARKS = {"knew": "✓", "helped": "~", "missed": "✕"}
_FILLS = {"knew": "C8EFD9", "helped": "FFEBAD", "missed": "FFCCD5"}
_MOST_SPELLINGS = 5
_MOST_COLUMNS = 16_000  # Excel stops a little further on
_LONGEST_TEXT = 32_767


class _Sheet(NamedTuple):
    title: Phrase
    widths: Sequence[int]
    heading: list[str | Phrase]
    rows: Iterable[list[Any]]  # of text, counts, shares (floats), phrases and marks


class _Mark(NamedTuple):
    first: str
    last: str


def workbook(summary: Summary, translate: Callable[[Phrase], str] = english) -> bytes:
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    has_clues = summary.get("clues", True) and any(word["clue"] for word in summary["words"])
    labels = _result_labels(has_clues)
    for make in (_grid, _words, _students):
        _write(book, make(summary, labels), translate)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _result_labels(has_clues: bool) -> list[Phrase]:
    """With no clue there is nothing to know, only a word to solve."""
    if has_clues:
        return [phrase("Knew it"), phrase("Needed help"), phrase("Missed")]
    return [phrase("Solved cleanly"), phrase("Solved with help"), phrase("Missed")]


def _grid(summary: Summary, labels: list[Phrase]) -> _Sheet:
    words = [word for word in summary["words"] if tried(word)][:_MOST_COLUMNS]

    def rows() -> Iterable[list[Any]]:
        for student in _by_name(summary):
            cells = [student["attempts"].get(word["word"]) for word in words]
            marks = [cell and _Mark(cell["first"], cell["last"]) for cell in cells]
            yield [student["name"], _share(_totals(student, "first")), *marks]
        yield [phrase("Everyone"), None, *(_share(word) for word in words)]
        yield []
        for result, label in zip(RESULTS, labels, strict=True):
            yield [label, _Mark(result, result)]
        yield [phrase("First try, then latest try"), _Mark("missed", "knew")]

    widths = [26, 12, *(max(7, min(len(word["word"]) + 2, 16)) for word in words)]
    heading = [phrase("Student"), labels[0], *(word["word"] for word in words)]
    return _Sheet(phrase("Grid"), widths, heading, rows())


def _words(summary: Summary, labels: list[Phrase]) -> _Sheet:
    wrong: dict[str, Counter[str]] = {word["word"]: Counter() for word in summary["words"]}
    for student in summary["students"]:
        for word, cell in student["attempts"].items():
            if cell["wrong"] and word in wrong:
                wrong[word].update(cell["wrong"])

    def row(word: dict[str, Any]) -> list[Any]:
        common = wrong[word["word"]].most_common(_MOST_SPELLINGS)
        spellings = ", ".join(f"{text} ×{count}" for text, count in common)
        counts = [word[result] for result in (*RESULTS, "unseen")]
        return [word["word"], word["clue"], *counts, _share(word), spellings]

    heading: list[str | Phrase] = [phrase("Word"), phrase("Clue"), *labels, phrase("Not seen")]
    heading += [phrase("Right first time"), phrase("Wrong spellings")]
    return _Sheet(phrase("Words"), [22, 36, *[12] * 5, 48], heading, map(row, summary["words"]))


def _students(summary: Summary, labels: list[Phrase]) -> _Sheet:
    def row(student: dict[str, Any]) -> list[Any]:
        first, last = _totals(student, "first"), _totals(student, "last")
        to_learn = [word for word, cell in student["attempts"].items() if cell["last"] != "knew"]
        counts = [*(first[result] for result in RESULTS), len(summary["words"]) - tried(first)]
        shares = [_share(first), _share(last)]
        return [student["name"], student["points"], *counts, *shares, ", ".join(to_learn)]

    heading: list[str | Phrase] = [phrase("Student"), phrase("Points"), *labels, phrase("Not seen")]
    heading += [phrase("Right first time"), phrase("Right at the latest try")]
    heading += [phrase("Words to learn")]
    return _Sheet(phrase("Students"), [26, *[12] * 7, 60], heading, map(row, _by_name(summary)))


def _by_name(summary: Summary) -> list[dict[str, Any]]:
    return sorted(summary["students"], key=lambda student: student["name"].casefold())


def _totals(student: dict[str, Any], which: str) -> Counter[str]:
    return Counter(cell[which] for cell in student["attempts"].values())


def _share(counts: dict[str, Any]) -> float | None:
    return counts["knew"] / met if (met := tried(counts)) else None


def _write(book: "Workbook", content: _Sheet, translate: Callable[[Phrase], str]) -> None:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.utils import get_column_letter

    sheet = book.create_sheet(translate(content.title))
    sheet.freeze_panes = "B2"
    sheet.print_title_rows, sheet.print_title_cols = "1:1", "A:A"
    sheet.page_setup.orientation = "landscape"
    for column, width in enumerate(content.widths, 1):
        sheet.column_dimensions[get_column_letter(column)].width = width
    marks: dict[_Mark, Cell] = {}  # styling a cell is slow, and a grid has nine kinds at most

    def cell_of(value: Any) -> "Cell":
        if isinstance(value, _Mark):
            if value not in marks:
                marks[value] = cell_of("→".join(_MARKS[each] for each in dict.fromkeys(value)))
                marks[value].fill = PatternFill("solid", start_color=_FILLS[value.first])
                marks[value].alignment = Alignment(horizontal="center")
            return marks[value]
        if isinstance(value, Phrase):
            value = translate(value)
        if not isinstance(value, str):
            cell = WriteOnlyCell(sheet, value)
            cell.number_format = "0%" if isinstance(value, float) else "General"
            return cell
        cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub("", value)[:_LONGEST_TEXT])
        cell.data_type = "s"  # or openpyxl would store "=1+1" as a formula
        cell.quotePrefix = True  # and Excel would make it one as soon as the cell was edited
        return cell

    heading = [cell_of(value) for value in content.heading]
    for cell in heading:
        cell.font, cell.alignment = Font(bold=True), Alignment(wrap_text=True, vertical="bottom")
    sheet.append(heading)
    for row in content.rows:
        sheet.append([None if value is None else cell_of(value) for value in row])
