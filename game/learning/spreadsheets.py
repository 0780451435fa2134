"""A summary as an Excel workbook: the grid, then the totals for each word and each student."""

import io
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import json

from game.learning.attempts import LETTERS, RESULTS
from game.learning.summary import Cell, Summary, tried
from game.phrases import Phrase, english, phrase

if TYPE_CHECKING:
    from openpyxl import Workbook
    from openpyxl.cell import Cell as SheetCell

MIMETYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

_MARKS = {"knew": "✓", "helped": "~", "missed": "✕"}
_FILLS = {"knew": "C8EFD9", "helped": "FFEBAD", "missed": "FFCCD5"}
_MOST_SPELLINGS = 5
_MOST_COLUMNS = 16_000  # Excel stops a little further on
_LONGEST_TEXT = 32_767
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Tab(NamedTuple):
    title: Phrase
    widths: Sequence[int]
    heading: Sequence[str | Phrase]
    rows: Iterable[list[Any]]  # of text, counts, shares (floats), phrases and marks


class Number(NamedTuple):
    """A float that is no share."""

    value: float


class _Mark(NamedTuple):
    first: str
    last: str


@dataclass(slots=True)
class _Tally:
    """Of the grid's cells for one word, for one student, or for all."""

    cells: int = 0
    knew_first: int = 0
    knew_last: int = 0

    def add(self, cell: Cell) -> None:
        self.cells += 1
        self.knew_first += cell.first == "knew"
        self.knew_last += cell.last == "knew"

    @property
    def shares(self) -> list[float | None]:
        """Known at the first try, and now."""
        counts = self.knew_first, self.knew_last
        return [count / self.cells if self.cells else None for count in counts]


class _Labels(NamedTuple):
    """As static/js/report/figures.js has them, so that a heading means one thing everywhere."""

    results: list[Phrase]
    first: Phrase  # the share of words that were `knew` at the first try
    last: Phrase  # and that are now


_KNOWING = _Labels(
    [phrase("Knew it"), phrase("Learning"), phrase("Missed")],
    phrase("Known at the first try"),
    phrase("Known now"),
)
_SOLVING = _Labels(
    [phrase("Solved cleanly"), phrase("Solved with help"), phrase("Missed")],
    phrase("Solved cleanly at the first try"),
    phrase("Solved cleanly at the latest try"),
)


def workbook(summary: Summary, translate: Callable[[Phrase], str] = english) -> bytes:
    labels = _SOLVING if summary["solving"] else _KNOWING
    tabs = [make(summary, labels) for make in (_grid, _words, _students)]
    is_test = any("mark" in student for student in summary["students"])
    return workbook_of([_marks(summary), *tabs] if is_test else tabs, translate)


def workbook_of(tabs: Iterable[Tab], translate: Callable[[Phrase], str]) -> bytes:
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    for tab in tabs:
        _write(book, tab, translate)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _marks(summary: Summary) -> Tab:
    rows = (
        [each["name"], None if each["mark"] is None else Number(each["mark"]), each["out_of"]]
        for each in _by_name(summary)
    )
    heading = [phrase("Student"), phrase("Mark"), phrase("Out of")]
    return Tab(phrase("Marks"), [26, 12, 12], heading, rows)


def _grid(summary: Summary, labels: _Labels) -> Tab:
    words = [word["word"] for word in summary["words"] if tried(word)][:_MOST_COLUMNS]

    def rows() -> Iterable[list[Any]]:
        whole, by_word = _Tally(), defaultdict[str, _Tally](_Tally)
        for student in _by_name(summary):
            cells = _cells(student)
            for word, cell in cells.items():
                whole.add(cell)
                by_word[word].add(cell)
            marks = [each and _Mark(each.first, each.last) for each in map(cells.get, words)]
            yield [student["name"], *_shares(cells.values()), *marks]
        (first, last), shares = whole.shares, [by_word[word].shares for word in words]
        yield [labels.first, first, None, *(each[0] for each in shares)]
        yield [labels.last, None, last, *(each[1] for each in shares)]
        yield []
        for result, label in zip(RESULTS, labels.results, strict=True):
            yield [label, _Mark(result, result)]
        yield [phrase("First try, then now"), _Mark("missed", "knew")]

    widths = [26, 12, 12, *(max(7, min(len(word) + 2, 16)) for word in words)]
    heading = [phrase("Student"), labels.first, labels.last, *words]
    return Tab(phrase("Grid"), widths, heading, rows())


def _words(summary: Summary, labels: _Labels) -> Tab:
    tallies, wrong = defaultdict[str, _Tally](_Tally), defaultdict[str, list[str]](list)
    for student in summary["students"]:
        for word, cell in _cells(student).items():
            tallies[word].add(cell)
            wrong[word] += cell.wrong

    def row(word: dict[str, Any]) -> list[Any]:
        common = Counter(wrong[word["word"]]).most_common(_MOST_SPELLINGS)
        spellings = ", ".join(f"{text} ×{times}" for text, times in common)
        counts = [word[result] for result in (*RESULTS, "unseen")]
        return [word["word"], word["clue"], *counts, *tallies[word["word"]].shares, spellings]

    heading = [phrase("Word"), phrase("Clue"), *_figures(labels), phrase("Wrong spellings")]
    return Tab(phrase("Words"), [22, 36, *[12] * 6, 48], heading, map(row, summary["words"]))


def _students(summary: Summary, labels: _Labels) -> Tab:
    def row(student: dict[str, Any]) -> list[Any]:
        cells = _cells(student)
        firsts = Counter(cell.first for cell in cells.values())
        counts = [*(firsts[result] for result in RESULTS), len(summary["words"]) - len(cells)]
        to_learn = [
            word for word, cell in cells.items() if cell.last != "knew" and cell.only != LETTERS
        ]
        figures = [student["points"], *counts, *_shares(cells.values())]
        return [student["name"], *figures, ", ".join(to_learn)]

    heading = [phrase("Student"), phrase("Points"), *_figures(labels), phrase("Words to learn")]
    return Tab(phrase("Students"), [26, *[12] * 7, 60], heading, map(row, _by_name(summary)))


def _figures(labels: _Labels) -> list[Phrase]:
    counts = [phrase("First try: {result}", result=label) for label in labels.results]
    return [*counts, phrase("Not seen"), labels.first, labels.last]


def _cells(student: dict[str, Any]) -> dict[str, Cell]:
    """A class's grid has them as JSON. All at once, they would take hundreds of megabytes."""
    return json.decode(json.encode(student["attempts"]), type=dict[str, Cell])


def _by_name(summary: Summary) -> list[dict[str, Any]]:
    return sorted(summary["students"], key=lambda student: student["name"].casefold())


def _shares(cells: Iterable[Cell]) -> list[float | None]:
    tally = _Tally()
    for cell in cells:
        tally.add(cell)
    return tally.shares


def _write(book: "Workbook", content: Tab, translate: Callable[[Phrase], str]) -> None:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.utils import get_column_letter

    sheet = book.create_sheet(translate(content.title))
    sheet.freeze_panes = "B2"
    sheet.print_title_rows, sheet.print_title_cols = "1:1", "A:A"
    sheet.page_setup.orientation = "landscape"
    for column, width in enumerate(content.widths, 1):
        sheet.column_dimensions[get_column_letter(column)].width = width
    marks: dict[_Mark, SheetCell] = {}  # styling a cell is slow, and a grid has only nine kinds

    def cell_of(value: Any) -> "SheetCell":
        if isinstance(value, _Mark):
            if value not in marks:
                marks[value] = cell_of("→".join(_MARKS[each] for each in dict.fromkeys(value)))
                marks[value].fill = PatternFill("solid", start_color=_FILLS[value.last])
                marks[value].alignment = Alignment(horizontal="center")
            return marks[value]
        if isinstance(value, Number):
            return WriteOnlyCell(sheet, value.value)
        if isinstance(value, Phrase):
            value = translate(value)
        if not isinstance(value, str):
            cell = WriteOnlyCell(sheet, value)
            cell.number_format = "0%" if isinstance(value, float) else "General"
            return cell
        cell = WriteOnlyCell(sheet, _NOT_IN_XML.sub("", value)[:_LONGEST_TEXT])
        cell.data_type = "s"  # or openpyxl would store "=1+1" as a formula
        cell.quotePrefix = True  # and Excel would make it one as soon as the cell was edited
        return cell

    heading = [cell_of(value) for value in content.heading]
    for cell in heading:
        cell.font, cell.alignment = Font(bold=True), Alignment(wrap_text=True, vertical="bottom")
    sheet.append(heading)
    for row in content.rows:
        sheet.append([None if value is None else cell_of(value) for value in row])
