"""Rows of cells: the one shape that text and workbooks are both turned into."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple, TypeVar

from msgspec import Struct, field

from game.words.entries import LONGEST_LIST
from game.words.reader.results import TooManyWordsError

# Leaves room for titles and repeats around the longest list, and bounds the work on a huge file.
MOST_ROWS = 4 * LONGEST_LIST
MOST_COLUMNS = 64
LONGEST_LINE = 10_000
# Every guess about a list is made from this many of its first rows.
SAMPLE = 100

_Item = TypeVar("_Item")


class Line(NamedTuple):
    number: int
    text: str


class Row(Struct):
    line: int
    text: str
    cells: list[str]
    starts: list[int] = field(default_factory=list)  # Where each cell begins in `text`.
    listed: bool = False  # It had a bullet or a number in front.

    def cell(self, column: int | None) -> str:
        return self.cells[column].strip() if column is not None and column < len(self.cells) else ""

    def filled(self) -> list[str]:
        return [text for cell in self.cells if (text := cell.strip())]


class Table(Struct):
    rows: list[Row]
    separator: str
    notes: list[str] = field(default_factory=list)
    clues_run_on: bool = False  # A clue may hold the separator, unquoted.
    width: int = 0  # How many columns it is known to have; a clue runs on only from the last.


def within_limit(rows: Iterable[_Item]) -> list[_Item]:
    """Gather rows, giving up as soon as there are more than any list could have."""
    gathered = list(islice(rows, MOST_ROWS + 1))
    if len(gathered) > MOST_ROWS:
        raise TooManyWordsError
    return gathered


def most(facts: Iterable[object], share: float = 0.5) -> bool:
    """Whether more than this share of the facts are true."""
    truths = [bool(fact) for fact in facts]
    return sum(truths) > share * len(truths)
